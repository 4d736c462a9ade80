#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Friction& /*friction*/, const KindContext& context, Rows& rows) {
    rows.follow(translation(context.frame, {1, 0}), Measure::Length, 0);
    rows.follow(translation(context.frame, {0, 1}), Measure::Length, 0);
    rows.follow(relativeAngle(context.frame), Measure::Angle, 0);
}

} // namespace fulcrum::detail
