#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Marks the parts of a body whose surface may run on into a neighbour's. That is any part which is
/// not dynamic, since static bodies abut each other, and any of a body with many.
void markSeams(State& state, std::uint32_t body);

/// Whether one part of a pair is a floor to the other. Of two loose bodies, only the larger can be.
inline bool hasSeams(const State& state, const Pair& pair, std::size_t side) {
    if (!state.parts[pair.parts[side]].seamed) {
        return false;
    }
    const Body& own = state.bodies[pair.bodies[side]];
    const Body& visitor = state.bodies[pair.bodies[1 - side]];
    return !own.dynamic() || !visitor.dynamic() || visitor.reach < own.reach;
}

inline bool hasSeams(const State& state, const Pair& pair) {
    return hasSeams(state, pair, 0) || hasSeams(state, pair, 1);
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
