#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Angle& angle, const KindContext& context, Rows& rows) {
    rows.hold(gearedAngle(context.frame, angle.ratio), Measure::Angle, angle.min.value_or(0),
              angle.max.value_or(0));
}

void fillDefaults(Angle& angle, const KindContext& context) {
    fillRange(angle.min, angle.max, gearedAngle(context.frame, angle.ratio).value);
}

} // namespace fulcrum::detail
