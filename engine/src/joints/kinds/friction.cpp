#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void frictionRows(const KindContext& context, Rows& rows) {
    rows.follow(translation(context.frame, {1, 0}), Measure::Length, 0);
    rows.follow(translation(context.frame, {0, 1}), Measure::Length, 0);
    rows.follow(relativeAngle(context.frame), Measure::Angle, 0);
}

} // namespace

const KindRecord frictionKind{
    .traits = {.name = "friction", .anchors = Anchors::Together, .setsSpeed = true},
    .rows = frictionRows};

} // namespace fulcrum::detail::kinds
