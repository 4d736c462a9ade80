#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void pivotFields(TableBuilder& t) {
    addAngleReading(t);
    t.group("Pivot");
    addReferenceAngle<Pivot>(t);
    t.stored<&Pivot::springFrequency>("springFrequency", Dimension::Frequency,
                                      "A spring that turns it toward angle 0. 0 is none.")
        .range(notNegative);
    t.stored<&Pivot::springDamping>("springDamping", "That spring's damping ratio.")
        .range(notNegative)
        .slider(0, 2)
        .idle([](Owner owner) {
            return reasonIf(partOf<Pivot>(owner).springFrequency == 0, "springFrequency is 0.");
        });
    addLimit<Pivot>(t, Dimension::Angle);
    addTurningMotor<Pivot>(t);
}

void pivotRows(const KindContext& context, Rows& rows) {
    const auto& pivot = context.as<Pivot>();
    holdAnchorsTogether(context.frame, rows);
    if (!pivot.limit && !pivot.motor && pivot.springFrequency == 0) {
        return;
    }
    const Coordinate angle = relativeAngle(context.frame, pivot.referenceAngle);
    if (pivot.limit) {
        rows.hold(angle, Measure::Angle, pivot.min, pivot.max);
    }
    if (pivot.motor) {
        rows.motor(angle, Measure::Angle, pivot.motorSpeed, pivot.maxMotorTorque);
    }
    if (pivot.springFrequency > 0) {
        rows.spring(angle, Measure::Angle, pivot.springFrequency, pivot.springDamping);
    }
}

void readPivot(const KindContext& context, const Reaction& reaction, JointState& out) {
    out.angle = relativeAngle(context.frame, context.as<Pivot>().referenceAngle).value;
    out.speed = context.rateOf(relativeAngle(context.frame));
    out.motorTorque = reaction.motorEffort;
}

} // namespace

const KindRecord pivotKind{.traits = {.name = "pivot",
                                      .anchors = Anchors::Together,
                                      .hasLimits = true,
                                      .hasMotor = true,
                                      .axle = true,
                                      .swings = true,
                                      .gearable = true},
                           .fields = pivotFields,
                           .rows = pivotRows,
                           .fillDefaults = fillReferenceAngle<Pivot>,
                           .read = readPivot,
                           .stiffnessRow = 1};

} // namespace fulcrum::detail::kinds
