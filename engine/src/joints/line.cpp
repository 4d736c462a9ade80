#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Line& line, const KindContext& context, Rows& rows) {
    rows.hold(translation(context.frame, perp(line.axis)), Measure::Length);
    rows.hold(translation(context.frame, line.axis), Measure::Length, line.min, line.max);
}

} // namespace fulcrum::detail
