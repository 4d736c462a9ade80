#pragma once

#include "world/state.hpp"

namespace fulcrum::detail {

/// Drops the points that lie on a seam of fixed ground: where a neighbouring part, of any static
/// body or of the same kinematic one, covers the pair's first part. The manifold is in that part's
/// frame, and `visitor` is the other body's centre there.
void dropCoveredPoints(const State& state, const Pair& pair, Vec2 visitor, Manifold& manifold);

} // namespace fulcrum::detail
