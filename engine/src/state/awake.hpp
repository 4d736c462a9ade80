// Keeps the lists of what is awake.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Wakes a body and all that it touches or is joined to. A kinematic body is awake exactly while
/// it moves, and a static one never.
void wakeBody(State& state, std::uint32_t body);
/// Also wakes what rests on it or hangs from it, if it is not dynamic.
void wakeAround(State& state, std::uint32_t body);
void wakeAll(State& state);
/// Takes one body out of the step, and leaves its velocity alone.
void stillBody(State& state, std::uint32_t body);

/// Each puts a record in the lists that it now belongs in.
void relistPair(State& state, std::uint32_t index);
void relistJoint(State& state, std::uint32_t index);

/// Whether a joint holds anything: it is active, and so is all that it needs.
bool isWorking(const State& state, const Joint& joint);

/// Calls visit(body) for each that it touches or is joined to.
template <class Visit> void eachNeighbour(const State& state, std::uint32_t body, Visit visit) {
    state.eachPair(body, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        if (pair.pointCount > 0) {
            visit(pair.bodies[1 - pair.sideOf(body)]);
        }
    });
    for (const std::uint32_t id : state.infos[body].joints) {
        if (isWorking(state, state.joints[id])) {
            std::ranges::for_each(state.joints[id].bodies, visit);
        }
    }
}

/// Stops a dynamic body and takes it out of the step, with its event.
void sleepBody(State& state, std::uint32_t body);

} // namespace fulcrum::detail
