// From a body's def to its mass and its parts.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

struct MassData {
    double mass = 0;
    double inertia = 0;
    Vec2 centre{};
    bool massless = false;
};

/// Throws Error if the solver could not work with the result.
MassData massOf(const BodyDef& def);
/// The convex parts of each shape. Throws Error, naming the shape, for a bad outline.
std::vector<std::vector<Convex>> partsOf(const BodyDef& def);
/// Whether two defs give the same parts, and the same kinds of pair.
bool sameParts(const ShapeDef& a, const ShapeDef& b);
bool sameParts(const BodyDef& a, const BodyDef& b);

/// Copies a def's own fields and its mass into the records.
void adopt(State& state, std::uint32_t index, const BodyDef& def, const MassData& mass);
void adoptMass(State& state, std::uint32_t index, const MassData& mass);

/// The parts of one shape, which go after the part `before`, or first. They are in no broad phase.
void createShapeParts(State& state, std::uint32_t index, std::uint32_t shape,
                      std::span<const Convex> convexes, std::uint32_t before);
void createParts(State& state, std::uint32_t index, const std::vector<std::vector<Convex>>& parts);
/// Gives the parts new hulls, about the centre of mass as it now is.
void recentreParts(State& state, std::uint32_t index);
/// It must have no pairs, and stays in its body's list.
void releasePart(State& state, std::uint32_t part);
void destroyParts(State& state, std::uint32_t index);
void copyFilter(State& state, std::uint32_t id);

} // namespace fulcrum::detail
