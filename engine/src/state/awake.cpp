#include "state/awake.hpp"

namespace fulcrum::detail {
namespace {

void relistAround(State& state, std::uint32_t body) {
    state.eachPair(body, [&](std::uint32_t pair) { relistPair(state, pair); });
    for (const std::uint32_t joint : state.infos[body].joints) {
        relistJoint(state, joint);
    }
    state.replan = true;
}

void giveSlot(State& state, std::uint32_t index) {
    Body& body = state.bodies[index];
    body.quietTime = body.quietTravel = 0;
    if (!body.awake() && state.infos[index].def.enabled) {
        body.slot = static_cast<std::uint32_t>(state.awake.size());
        state.awake.push_back(index);
        if (body.dynamic()) {
            state.coming.wakes.push_back(state.bodyId(index));
        }
    }
}

bool movesByItself(const Body& body) {
    return body.type == BodyType::Kinematic && (body.velocity != Vec2{} || body.spin != 0);
}

Edge solidEdge(const State& state, std::uint32_t id) {
    const Pair& pair = state.pairs[id];
    const bool loose = state.bodies[pair.bodies[0]].dynamic();
    const bool lively = loose && pair.surface.restitution > livelyRestitution;
    const Hull::Gauge& rim = state.hulls[pair.hulls[1]].gauge;
    const bool lopsided = rim.count == 1 && rim.sweep > leewayShare * rim.radius;
    const Body& b = state.bodies[pair.bodies[1]];
    const bool slams = b.jointed && !loose && state.hulls[pair.hulls[0]].thickness < b.thickness &&
                       pair.approach * state.def.timeStep > b.thickness;
    const auto flag = [](bool set, Edge::Flag which) { return set ? int{which} : 0; };
    const int flags = Edge::MovesB | flag(loose, Edge::MovesA) |
                      flag(pair.rollingFriction > 0 || pair.surface.speed != 0, Edge::Special) |
                      flag(pair.surface.restitution > 0, Edge::Bouncy) |
                      flag(lively || lopsided || slams || pair.steers, Edge::Delicate) |
                      flag(pair.surface.speed != 0, Edge::Conveys) |
                      flag(pair.excuse > 0, Edge::Excused);
    return {id, pair.bodies[0], pair.bodies[1], static_cast<std::uint8_t>(flags)};
}

} // namespace

bool isWorking(const State& state, const Joint& joint) {
    return joint.def.active && !joint.removed &&
           std::ranges::all_of(joint.bodies,
                               [&](std::uint32_t body) { return state.infos[body].def.enabled; });
}

void relistPair(State& state, std::uint32_t index) {
    Pair& pair = state.pairs[index];
    const bool live = pair.parts[0] != none && (state.bodies[pair.bodies[0]].awake() ||
                                                state.bodies[pair.bodies[1]].awake());
    if (live) {
        enlist(state.livePairs, pair.liveSlot, {index, pair.bodies});
    } else if (pair.liveSlot != none) {
        unlist(state.livePairs, state.pairs, &Pair::liveSlot, index);
    }
    const bool solid = live && pair.pointCount > 0;
    if (solid || pair.solid) {
        state.solidChanges.push_back({pair.key, solid ? solidEdge(state, index) : Edge{none}});
    }
    pair.solid = solid;
}

void relistJoint(State& state, std::uint32_t index) {
    Joint& joint = state.joints[index];
    const bool awake = joint.alive && isWorking(state, joint) &&
                       std::ranges::any_of(joint.bodies, [&](std::uint32_t body) {
                           return state.bodies[body].dynamic() && state.bodies[body].awake();
                       });
    state.replan |= awake != (joint.awakeSlot != none);
    if (awake) {
        enlist(state.awakeJoints, joint.awakeSlot, index);
    } else if (joint.awakeSlot != none) {
        unlist(state.awakeJoints, state.joints, &Joint::awakeSlot, index);
    }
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
    state.movements[body] = {};
    state.bodies[body].acceleration = {};
    state.bodies[body].angularAcceleration = 0;
    relistAround(state, body);
}

void sleepBody(State& state, std::uint32_t body) {
    state.bodies[body].velocity = {};
    state.bodies[body].spin = state.bodies[body].slowSpin = 0;
    state.coming.sleeps.push_back(state.bodyId(body));
    stillBody(state, body);
}

} // namespace fulcrum::detail
