#include "joints/pin.hpp"

namespace fulcrum::detail {
namespace {

/// For an open bound. Float can still multiply it by a rate.
constexpr double endless = 1e25;

float bounded(double x) { return static_cast<float>(std::clamp(x, -endless, endless)); }

void describePivot(const Pivot& pivot, Pin& pin) {
    pin.reference = pivot.referenceAngle.value_or(0);
    pin.min = bounded(pivot.limit ? pivot.min : -infinity);
    pin.max = bounded(pivot.limit ? pivot.max : infinity);
    pin.maxTorque = bounded(pivot.motor ? pivot.maxMotorTorque : 0);
    pin.motorSpeed = bounded(pivot.motor ? pivot.motorSpeed : 0);
    pin.springRate = bounded(std::min(2 * pi * pivot.springFrequency, 1e8));
    pin.springDamping = bounded(std::min(pivot.springDamping, 1e8));
    pin.angular = pivot.limit || pivot.motor || pivot.springFrequency > 0;
    // Iteration has no end for a motor of any strength against a stop.
    pin.suits = !(pivot.limit && pivot.motor && pivot.maxMotorTorque == infinity);
}

} // namespace

void updatePin(State& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    const JointDef& def = joint.def;
    Pin& pin = state.pins[index];
    state.replan |= pin.suits;
    pin.bodies = joint.bodies;
    pin.anchors = {
        Short2::of(def.anchorA.value_or(Vec2{}) - state.infos[joint.bodies[0]].localCentre),
        Short2::of(def.anchorB.value_or(Vec2{}) - state.infos[joint.bodies[1]].localCentre)};
    pin.suits = false;
    if (const auto* pivot = std::get_if<Pivot>(&def.kind)) {
        describePivot(*pivot, pin);
    } else if (const auto* weld = std::get_if<Weld>(&def.kind)) {
        describePivot({weld->referenceAngle, true, 0, 0}, pin);
    }
    // Float holds an anchor to a twentieth of a millimetre at this distance from its centre.
    const bool near = length(pin.anchors[0].wide()) + length(pin.anchors[1].wide()) < 500;
    pin.suits = pin.suits && near && def.stiff && !def.breakUnderForce && !def.breakUnderError;
    state.replan |= pin.suits;
}

void setWide(State& state, std::uint32_t index, bool wide) {
    Pin& pin = state.pins[index];
    if (pin.wide == wide) {
        return;
    }
    Joint& joint = state.joints[index];
    if (wide) {
        pin.force = Short2::of({joint.rowForces[0], joint.rowForces[1]});
        pin.limitTorque = pin.motorTorque = pin.springTorque = pin.strainTime = 0;
    } else if (pin.suits) {
        joint.rowForces = {pin.force.x, pin.force.y};
    } else {
        joint.rowForces = {};
    }
    joint.curvatures = {};
    joint.surplus = 0;
    joint.conflicting = false;
    pin.wide = joint.iterative = wide;
}

Reaction reactionOf(const State& state, std::uint32_t index) {
    const Pin& pin = state.pins[index];
    if (!pin.wide) {
        return state.joints[index].reaction;
    }
    Reaction reaction{.torque = pin.meanTorque, .motorEffort = pin.meanMotorTorque};
    for (std::size_t side = 0; side < 2; ++side) {
        const double sign = side == 0 ? -1 : 1;
        reaction.loads[side].torque = sign * pin.meanTorque;
        reaction.loads[side].add(
            sign * pin.meanForce.wide(),
            rotate(state.bodies[pin.bodies[side]].rotation, pin.anchors[side].wide()));
    }
    return reaction;
}

bool isTurning(const State& state, std::uint32_t index) {
    const Pin& pin = state.pins[index];
    if (!pin.wide) {
        return state.joints[index].turning;
    }
    const double spin = state.bodies[pin.bodies[1]].spin - state.bodies[pin.bodies[0]].spin;
    return pin.motorSpeed != 0 && std::abs(spin) > 1e-3 * std::abs(pin.motorSpeed);
}

} // namespace fulcrum::detail
