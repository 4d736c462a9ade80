#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Marks the parts of a body whose surface may run on into a neighbour's. That is any part which is
/// not dynamic, since static bodies abut each other, and any of a body with many.
void markSeams(State& state, std::uint32_t body);

inline bool hasSeams(const State& state, const Pair& pair) {
    return state.parts[pair.parts[0]].seamed || state.parts[pair.parts[1]].seamed;
}

/// Drops the points that lie on a seam, where a neighbour covers one of the pair's parts. The
/// manifold is in the first part's frame, and so is the pose of the other body, the `visitor`. If
/// none is left, gives the points within `margin` that an uncut surface would have.
void dropCoveredPoints(const State& state, const Pair& pair, const Pose& visitor, double margin,
                       Manifold& manifold);

/// In a hollow, a straight `travel` sinks past the first part's covered corner, while the true one
/// is steered on to its face. Gives the points on that face's plane, if there is such a face.
Manifold faceAhead(const State& state, const Pair& pair, const Pose& visitor, Vec2 travel);

} // namespace fulcrum::detail
