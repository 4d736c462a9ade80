#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void motorFields(TableBuilder& t) {
    t.group("Motor");
    t.stored<&Motor::rate>("rate", Dimension::Spin, "Holds ratio × B's spin − A's spin = rate.")
        .slider(-30, 30)
        .mirrored();
    t.stored<&Motor::ratio>("ratio", "Multiplies B's spin.").slider(-5, 5);
    addCarrier<Motor>(t);
    addSpinReading(t);
}

void motorRows(const KindContext& context, Rows& rows) {
    const auto& motor = context.as<Motor>();
    rows.follow(gearedAngle(context.frame, motor.ratio), Measure::Angle, motor.rate);
}

void readMotor(const KindContext& context, const Reaction& /*reaction*/, JointState& out) {
    out.speed = context.rateOf(gearedAngle(context.frame, context.as<Motor>().ratio));
}

} // namespace

const KindRecord motorKind{
    .traits = {.name = "motor", .anchors = Anchors::None, .angular = true, .setsSpeed = true},
    .fields = motorFields,
    .rows = motorRows,
    .read = readMotor,
    .moreEnds = carrierEnd<Motor>};

} // namespace fulcrum::detail::kinds
