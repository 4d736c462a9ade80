#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Pivot& pivot, const KindContext& context, Rows& rows) {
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

void fillDefaults(Pivot& pivot, const KindContext& context) {
    pivot.referenceAngle = pivot.referenceAngle.value_or(relativeAngle(context.frame).value);
}

} // namespace fulcrum::detail
