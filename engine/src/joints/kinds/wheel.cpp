#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void wheelFields(TableBuilder& t) {
    t.group("Suspension");
    addAxis<Wheel>(t);
    t.stored<&Wheel::suspensionFrequency>("suspensionFrequency", Dimension::Frequency,
                                          "Of the spring along the axis. 0 is none.")
        .range(notNegative)
        .slider(0, 15);
    t.stored<&Wheel::suspensionDamping>("suspensionDamping", "That spring's damping ratio.")
        .range(notNegative)
        .slider(0, 2)
        .idle([](Owner owner) {
            return reasonIf(partOf<Wheel>(owner).suspensionFrequency == 0,
                            "suspensionFrequency is 0.");
        });
    addLimit<Wheel>(t, Dimension::Length);
    addTurningMotor<Wheel>(t);
}

void wheelRows(const KindContext& context, Rows& rows) {
    const auto& wheel = context.as<Wheel>();
    const Coordinate along = translation(context.frame, wheel.axis);
    rows.hold(translation(context.frame, perp(wheel.axis)), Measure::Length);
    if (wheel.suspensionFrequency > 0) {
        rows.spring(along, Measure::Length, wheel.suspensionFrequency, wheel.suspensionDamping);
    }
    if (wheel.limit) {
        rows.hold(along, Measure::Length, wheel.min, wheel.max);
    }
    if (wheel.motor) {
        rows.motor(relativeAngle(context.frame), Measure::Angle, wheel.motorSpeed,
                   wheel.maxMotorTorque);
    }
}

void readWheel(const KindContext& context, const Reaction& reaction, JointState& out) {
    const auto& wheel = context.as<Wheel>();
    const Coordinate along = translation(context.frame, wheel.axis);
    out.translation = along.value;
    out.speed = context.rateOf(relativeAngle(context.frame));
    out.motorTorque = reaction.motorEffort;
    if (wheel.suspensionFrequency > 0) {
        out.effectiveMass = context.massAlong(along);
    }
}

} // namespace

const KindRecord wheelKind{.traits = {.name = "wheel",
                                      .anchors = Anchors::Together,
                                      .hasAxis = true,
                                      .hasLimits = true,
                                      .hasMotor = true,
                                      .axle = true},
                           .fields = wheelFields,
                           .rows = wheelRows,
                           .read = readWheel};

} // namespace fulcrum::detail::kinds
