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
bool sameParts(const BodyDef& a, const BodyDef& b);

void createParts(State& state, std::uint32_t index, const std::vector<std::vector<Convex>>& parts);
void destroyParts(State& state, std::uint32_t index);
void copyFilters(State& state, std::uint32_t body);

} // namespace fulcrum::detail
