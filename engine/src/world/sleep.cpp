#include "world/sleep.hpp"

namespace fulcrum::detail {
namespace {

constexpr double timeToSleep = 0.5 - 1e-9;

void relistAround(State& state, std::uint32_t body) {
    state.eachPair(body, [&](std::uint32_t pair) { relistPair(state, pair); });
    for (const std::uint32_t joint : state.infos[body].joints) {
        relistJoint(state, joint);
    }
    state.replan = true;
}

void giveSlot(State& state, std::uint32_t index) {
    Body& body = state.bodies[index];
    body.quietTime = 0;
    if (!body.awake() && state.infos[index].def.enabled) {
        body.slot = static_cast<std::uint32_t>(state.awake.size());
        state.awake.push_back(index);
        if (body.dynamic()) {
            state.coming.wakes.push_back(state.bodyId(index));
        }
    }
}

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

bool movesByItself(const Body& body) {
    return body.type == BodyType::Kinematic && (body.velocity != Vec2{} || body.spin != 0);
}

/// Marks the islands that something keeps awake.
void markRestless(const State& state, std::span<const std::uint32_t> islands,
                  std::span<const std::uint32_t> conveyorPairs, std::span<std::uint32_t> restless) {
    const auto mark = [&](std::uint32_t body) { restless[islands[state.bodies[body].slot]] = 1; };
    for (const std::uint32_t index : std::span(state.awake).subspan(1)) {
        const Body& body = state.bodies[index];
        if (!body.dynamic()) {
            eachNeighbour(state, index, mark);
        }
        if (!body.dynamic() || body.quietTime < timeToSleep) {
            mark(index);
        }
    }
    for (const std::uint32_t id : conveyorPairs) {
        std::ranges::for_each(state.pairs[id].bodies, mark);
    }
    for (const std::uint32_t id : state.awakeJoints) {
        if (state.joints[id].turning) {
            std::ranges::for_each(state.joints[id].bodies, mark);
        }
    }
}

} // namespace

bool isWorking(const State& state, const Joint& joint) {
    return joint.def.active && !joint.removed &&
           std::ranges::all_of(joint.bodies,
                               [&](std::uint32_t body) { return state.infos[body].def.enabled; });
}

void relistPair(State& state, std::uint32_t index) {
    const Pair& pair = state.pairs[index];
    const bool live = pair.parts[0] != none && (state.bodies[pair.bodies[0]].awake() ||
                                                state.bodies[pair.bodies[1]].awake());
    setListed(state.livePairs, state.pairs, &Pair::liveSlot, index, live);
    const bool solid = live && pair.pointCount > 0;
    state.replan |= setListed(state.solidPairs, state.pairs, &Pair::solidSlot, index, solid);
}

void relistJoint(State& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    const bool awake = joint.alive && isWorking(state, joint) &&
                       std::ranges::any_of(joint.bodies, [&](std::uint32_t body) {
                           return state.bodies[body].dynamic() && state.bodies[body].awake();
                       });
    state.replan |= setListed(state.awakeJoints, state.joints, &Joint::awakeSlot, index, awake);
}

void wakeBody(State& state, std::uint32_t body) {
    if (!state.bodies[body].dynamic() && !movesByItself(state.bodies[body])) {
        stillBody(state, body);
        return;
    }
    // The end of the awake list serves as the queue of a flood fill.
    const std::size_t first = state.awake.size();
    giveSlot(state, body);
    for (std::size_t slot = first; slot < state.awake.size(); ++slot) {
        const std::uint32_t woken = state.awake[slot];
        eachNeighbour(state, woken, [&](std::uint32_t other) {
            if (state.bodies[other].dynamic()) {
                giveSlot(state, other);
            }
        });
        relistAround(state, woken);
    }
}

void wakeAround(State& state, std::uint32_t body) {
    wakeBody(state, body);
    eachNeighbour(state, body, [&](std::uint32_t other) { wakeBody(state, other); });
    state.eachPair(body, [&](std::uint32_t id) {
        if (state.pairs[id].fluid) {
            wakeBody(state, state.pairs[id].bodies[1]);
        }
    });
}

void wakeAll(State& state) {
    for (std::uint32_t body = 0; body < state.bodies.size(); ++body) {
        if (state.infos[body].alive) {
            wakeBody(state, body);
        }
    }
}

void stillBody(State& state, std::uint32_t body) {
    const std::uint32_t slot = state.bodies[body].slot;
    if (slot == 0) {
        return;
    }
    state.bodies[state.awake.back()].slot = slot;
    state.awake[slot] = state.awake.back();
    state.awake.pop_back();
    state.bodies[body].slot = 0;
    state.bodies[body].acceleration = {};
    state.bodies[body].angularAcceleration = 0;
    relistAround(state, body);
}

void sleepIslands(State& state, std::span<const std::uint32_t> islands,
                  std::span<const std::uint32_t> conveyorPairs,
                  std::vector<std::uint32_t>& scratch) {
    scratch.assign(state.awake.size(), 0);
    markRestless(state, islands, conveyorPairs, scratch);
    // From the back, so that the body which fills a freed slot has been seen already.
    for (std::size_t slot = state.awake.size() - 1; slot > 0; --slot) {
        if (scratch[islands[slot]] == 0) {
            const std::uint32_t index = state.awake[slot];
            Body& body = state.bodies[index];
            body.velocity = {};
            body.spin = 0;
            body.slowSpin = 0;
            state.coming.sleeps.push_back(state.bodyId(index));
            stillBody(state, index);
        }
    }
}

} // namespace fulcrum::detail
