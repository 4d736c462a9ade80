#include "solver/plan/excuses.hpp"

#include "state/awake.hpp"

namespace fulcrum::detail {

bool excuseOverlaps(State& state, Plan& plan, std::uint32_t body) {
    const auto mechanismOf = [&](std::uint32_t index) {
        return plan.mechanisms.joined.rootOf(state.bodies[index].slot);
    };
    bool any = false;
    state.eachPair(body, [&](std::uint32_t id) {
        Pair& pair = state.pairs[id];
        if (pair.solid && mechanismOf(pair.bodies[0]) == mechanismOf(pair.bodies[1]) &&
            -pair.leastSeparation() > pair.excuse + sinkingOf(state, pair)) {
            pair.excuse = -pair.leastSeparation();
            pair.impulses = {};
            relistPair(state, id);
            any = true;
        }
    });
    return any;
}

void applyExcuses(State& state, const Plan& plan) {
    for (const std::uint32_t id : plan.excusedPairs) {
        Pair& pair = state.pairs[id];
        pair.excuse = std::min(pair.excuse, std::max(-pair.leastSeparation(), 0.0F));
        for (float& separation : pair.separations) {
            separation += pair.excuse;
        }
    }
}

void withdrawExcuses(State& state, const Plan& plan) {
    for (const std::uint32_t id : plan.excusedPairs) {
        Pair& pair = state.pairs[id];
        for (float& separation : pair.separations) {
            separation -= pair.excuse;
        }
    }
}

} // namespace fulcrum::detail
