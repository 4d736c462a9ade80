#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void angleFields(TableBuilder& t) {
    t.group("Angle");
    t.stored<&Angle::ratio>("ratio", "Holds min ≤ ratio × B's angle − A's angle ≤ max.")
        .slider(-5, 5);
    addEndStops<Angle>(t, Dimension::Angle);
    addCarrier<Angle>(t);
    addAngleReading(t);
}

void angleRows(const KindContext& context, Rows& rows) {
    const auto& angle = context.as<Angle>();
    rows.hold(gearedAngle(context.frame, angle.ratio), Measure::Angle, angle.min.value_or(0),
              angle.max.value_or(0));
}

void fillAngle(JointKind& kind, const KindContext& context) {
    auto& angle = std::get<Angle>(kind);
    fillRange(angle.min, angle.max, gearedAngle(context.frame, angle.ratio).value);
}

void readAngle(const KindContext& context, const Reaction& /*reaction*/, JointState& out) {
    out.angle = gearedAngle(context.frame, context.as<Angle>().ratio).value;
}

void displaceAngle(JointDef& def, const RigidMotion& motion) {
    auto& angle = std::get<Angle>(def.kind);
    const double carried = motion.turnOf(angle.carrier);
    const double change =
        angle.ratio * (motion.turnOf(def.bodyB) - carried) - (motion.turnOf(def.bodyA) - carried);
    *angle.min += change;
    *angle.max += change;
}

} // namespace

const KindRecord angleKind{
    .traits = {.name = "angle", .anchors = Anchors::None, .hasLimits = true, .angular = true},
    .fields = angleFields,
    .rows = angleRows,
    .fillDefaults = fillAngle,
    .read = readAngle,
    .moreEnds = carrierEnd<Angle>,
    .displace = displaceAngle};

} // namespace fulcrum::detail::kinds
