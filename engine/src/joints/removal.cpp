#include "joints/removal.hpp"

#include "collision/pairs.hpp"
#include "joints/hinge.hpp"
#include "state/awake.hpp"

namespace fulcrum::detail {

std::vector<std::uint32_t> gearsOn(const State& state, std::uint32_t index) {
    std::vector<std::uint32_t> gears;
    const JointBodies& bodies = state.joints[index].bodies;
    for (const std::uint32_t other : state.infos[std::max(bodies[0], bodies[1])].joints) {
        const auto* gear = std::get_if<Gear>(&state.joints[other].def.kind);
        if (gear != nullptr && (gear->jointA.index == index || gear->jointB.index == index)) {
            gears.push_back(other);
        }
    }
    return gears;
}

void wakeBodiesOf(State& state, const JointBodies& bodies) {
    for (const std::uint32_t body : bodies) {
        wakeBody(state, body);
    }
}

void reviewBetween(State& state, const JointBodies& bodies) {
    if (bodies[0] != 0 && bodies[1] != 0) {
        reviewPairs(state, bodies[state.bodies[bodies[0]].dynamic() ? 0 : 1]);
    }
}

void setRemoved(State& state, std::uint32_t index, bool removed) {
    Joint& joint = state.joints[index];
    if (joint.removed != removed) {
        joint.removed = removed;
        state.jointCount = removed ? state.jointCount - 1 : state.jointCount + 1;
        ++state.revision;
        forgetLoads(state, index);
        if (joint.def.ignore) {
            reviewBetween(state, joint.bodies);
        }
    }
    wakeBodiesOf(state, joint.bodies);
    relistJoint(state, index);
}

bool lacksAJoint(const State& state, const Joint& joint) {
    const auto* gear = std::get_if<Gear>(&joint.def.kind);
    return gear != nullptr &&
           (state.joints[gear->jointA.index].removed || state.joints[gear->jointB.index].removed);
}

void updateGears(State& state, std::uint32_t index) {
    for (const std::uint32_t id : gearsOn(state, index)) {
        const Joint& gear = state.joints[id];
        setRemoved(state, id, lacksAJoint(state, gear) || (gear.broken && gear.def.removeOnBreak));
    }
}

void forgetLoads(State& state, std::uint32_t index) {
    Joint& joint = state.joints[index];
    joint.rowForces = {};
    joint.slowRates = {};
    joint.curvatures = {};
    joint.window = {};
    joint.reaction = {};
    joint.turning = false;
    Hinge& hinge = state.hinges[index];
    hinge = {.shape = hinge.shape, .used = hinge.used, .iterative = hinge.iterative};
    updateHinge(state, index);
}

void breakOff(State& state, std::uint32_t index) {
    Joint& joint = state.joints[index];
    joint.broken = true;
    joint.def.active = false;
    forgetLoads(state, index);
    setRemoved(state, index, joint.removed || joint.def.removeOnBreak);
    updateGears(state, index);
}

} // namespace fulcrum::detail
