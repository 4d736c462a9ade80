#pragma once

#include "world/state.hpp"

namespace fulcrum::detail {

/// Drops the points that lie on a seam of fixed ground: where a neighbouring part, of any static
/// body or of the same kinematic one, covers the pair's first part. The manifold is in that part's
/// frame, and so is the pose of the other body, the `visitor`. If none is left, gives the points
/// within `margin` that an uncut floor would have.
void dropCoveredPoints(const State& state, const Pair& pair, const Pose& visitor, double margin,
                       Manifold& manifold);

} // namespace fulcrum::detail
