#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Prismatic& prismatic, const KindContext& context, Rows& rows) {
    const Coordinate along = translation(context.frame, prismatic.axis);
    rows.hold(translation(context.frame, perp(prismatic.axis)), Measure::Length);
    rows.hold(relativeAngle(context.frame, prismatic.referenceAngle), Measure::Angle);
    if (prismatic.limit) {
        rows.hold(along, Measure::Length, prismatic.min, prismatic.max);
    }
    if (prismatic.motor) {
        rows.motor(along, Measure::Length, prismatic.motorSpeed, prismatic.maxMotorForce);
    }
}

void fillDefaults(Prismatic& prismatic, const KindContext& context) {
    prismatic.referenceAngle =
        prismatic.referenceAngle.value_or(relativeAngle(context.frame).value);
}

} // namespace fulcrum::detail
