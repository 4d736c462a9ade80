#include "joints/hinge.hpp"

#include "joints/evaluate.hpp"

namespace fulcrum::detail {
namespace {

void describePivot(const Pivot& pivot, double h, Hinge& hinge) {
    hinge.reference = pivot.referenceAngle.value_or(0);
    hinge.min = pivot.limit ? pivot.min : -infinity;
    hinge.max = pivot.limit ? pivot.max : infinity;
    hinge.maxTorque = pivot.motor ? pivot.maxMotorTorque : 0;
    hinge.motorSpeed = pivot.motor ? pivot.motorSpeed : 0;
    const bool limited = hinge.min > -infinity || hinge.max < infinity;
    const bool sprung = pivot.springFrequency > 0;
    hinge.spring =
        sprung ? springTerms(pivot.springFrequency, pivot.springDamping, h) : SpringTerms<double>{};
    hinge.shape = (limited ? Hinge::Limit : 0) | (pivot.motor ? Hinge::Motor : 0) |
                  (sprung ? Hinge::Spring : 0);
    // The wide solver has no end for a motor of any strength against a stop.
    if (hinge.min == hinge.max || (limited && hinge.maxTorque == infinity)) {
        hinge.shape = Hinge::Other;
    }
}

bool isInternal(const State& state, const Joint& joint) {
    Rows rows;
    evaluate(state, joint, frameOf(state, joint), rows);
    return std::ranges::all_of(rows.all(), [](const Row& row) {
        const auto& gradient = row.coordinate.gradient;
        return length(gradient[0].linear + gradient[1].linear) <= 1e-9 * length(gradient[1].linear);
    });
}

} // namespace

void updateHinge(State& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    const JointDef& def = joint.def;
    Hinge& hinge = state.hinges[index];
    const Hinge old = hinge;
    hinge.bodies = joint.bodies;
    hinge.anchors = {def.anchorA.value_or(Vec2{}) - state.infos[joint.bodies[0]].localCentre,
                     def.anchorB.value_or(Vec2{}) - state.infos[joint.bodies[1]].localCentre};
    hinge.shape = Hinge::Other;
    if (def.stiff && !def.breakUnderForce && !def.breakUnderError) {
        if (const auto* pivot = std::get_if<Pivot>(&def.kind)) {
            describePivot(*pivot, state.substep(), hinge);
        } else if (const auto* weld = std::get_if<Weld>(&def.kind)) {
            describePivot({weld->referenceAngle, true, 0, 0}, state.substep(), hinge);
            hinge.shape = Hinge::Locked;
        }
    }
    hinge.internal = hinge.shape != Hinge::Other || isInternal(state, joint);
    hinge.passive = hinge.shape != Hinge::Other && hinge.motorSpeed == 0;
    // Float holds an anchor to a twentieth of a millimetre at this distance from its centre.
    hinge.suitsWide =
        hinge.shape != Hinge::Other && length(hinge.anchors[0]) + length(hinge.anchors[1]) < 500;
    if (hinge.shape != old.shape) {
        hinge.limitTorque = hinge.motorTorque = hinge.springTorque = 0;
    }
    state.replan |= hinge.shape != old.shape || hinge.passive != old.passive ||
                    hinge.suitsWide != old.suitsWide || hinge.internal != old.internal;
}

void useHinge(State& state, std::uint32_t index, bool used) {
    Hinge& hinge = state.hinges[index];
    if (hinge.used == used) {
        return;
    }
    Joint& joint = state.joints[index];
    hinge.force = {joint.rowForces[0], joint.rowForces[1]};
    hinge.limitTorque = hinge.motorTorque = hinge.springTorque = 0;
    joint.rowForces = joint.curvatures = {};
    hinge.used = used;
}

Reaction reactionOf(const State& state, std::uint32_t index) {
    const Hinge& hinge = state.hinges[index];
    if (!hinge.used) {
        return state.joints[index].reaction;
    }
    Reaction reaction{.torque = hinge.meanTorque, .motorEffort = hinge.meanMotorTorque};
    if (state.bodies[hinge.bodies[0]].halvings + state.bodies[hinge.bodies[1]].halvings > 0) {
        reaction.size = state.joints[index].reaction.size;
    }
    for (std::size_t side = 0; side < 2; ++side) {
        const double sign = side == 0 ? -1 : 1;
        reaction.loads[side].torque = sign * hinge.meanTorque;
        reaction.loads[side].add(
            sign * hinge.meanForce,
            rotate(state.bodies[hinge.bodies[side]].rotation, hinge.anchors[side]));
    }
    return reaction;
}

bool isTurning(const State& state, std::uint32_t index) {
    const Hinge& hinge = state.hinges[index];
    if (!hinge.used) {
        return state.joints[index].turning;
    }
    const double spin = state.bodies[hinge.bodies[1]].spin - state.bodies[hinge.bodies[0]].spin;
    return hinge.motorSpeed != 0 && std::abs(spin) > stalledSpeedShare * std::abs(hinge.motorSpeed);
}

} // namespace fulcrum::detail
