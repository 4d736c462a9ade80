#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Wheel& wheel, const KindContext& context, Rows& rows) {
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

} // namespace fulcrum::detail
