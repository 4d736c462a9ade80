// What the queries share: the broad phase behind a filter, and a body's parts in the world.
#pragma once

#include "geometry/planar.hpp"

#include <fulcrum/query.hpp>

namespace fulcrum::search {

using Visitor = std::function<void(ShapeId shape, const Convex& part)>;

/// Visits the parts that the filter sees and that `region` may meet as it moves by `travel`.
void visit(const World& world, const Bounds& region, Vec2 travel, const QueryFilter& filter,
           const Visitor& visitor);

/// Throws Error for a bad shape or pose.
std::vector<Convex> partsAt(const ShapeDef& shape, const Pose& pose);

inline Convex pointPart(Vec2 point) { return {.vertices = {point}, .count = 1}; }

} // namespace fulcrum::search
