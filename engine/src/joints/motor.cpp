#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Motor& motor, const KindContext& context, Rows& rows) {
    rows.follow(gearedAngle(context.frame, motor.ratio), Measure::Angle, motor.rate);
}

} // namespace fulcrum::detail
