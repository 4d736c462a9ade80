// Linkages, a bar at a time.
#pragma once

#include "host/document/editor.hpp"
#include "host/sketch/shapes.hpp"

namespace fulcrum::sketch {

struct BarPlan {
    Vec2 start{};
    Vec2 end{};
    BodyId atStart = ground; ///< what that end is pinned to; `ground` leaves it free
    BodyId atEnd = ground;
    double radius = 0.05;
    /// If it is not the distance between the ends, the mechanism moves to close.
    std::optional<double> length{};
    BodyOptions options{};
};

/// A capsule along its own x, so that its angle is its direction.
BodyDef barBetween(const BarPlan& plan);
/// Adds it with its pins, as one edit. The bars of a linkage pass through each other.
BodyId addBar(host::Editor& editor, const BarPlan& plan);
/// Null unless the body is one capsule.
const Capsule* barOf(const World& world, BodyId body);

/// Gives their shapes one group below zero. Those that share such a group with one of them join it.
void keepFromColliding(host::Editor& editor, const std::vector<BodyId>& bodies);
void letCollide(host::Editor& editor, const std::vector<BodyId>& bodies);

} // namespace fulcrum::sketch
