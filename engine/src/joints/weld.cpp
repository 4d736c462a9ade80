#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Weld& weld, const KindContext& context, Rows& rows) {
    holdAnchorsTogether(context.frame, rows);
    rows.hold(relativeAngle(context.frame, weld.referenceAngle), Measure::Angle);
}

void fillDefaults(Weld& weld, const KindContext& context) {
    weld.referenceAngle = weld.referenceAngle.value_or(relativeAngle(context.frame).value);
}

} // namespace fulcrum::detail
