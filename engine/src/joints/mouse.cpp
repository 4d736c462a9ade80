#include "joints/kinds.hpp"

namespace fulcrum::detail {

void addRows(const Mouse& mouse, const KindContext& context, Rows& rows) {
    const BodyPoint held = context.frame.anchorB();
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
        Coordinate gap{.value = dot(held.position - mouse.target.value_or(Vec2{}), axis)};
        gap.gradient[1] = {axis, cross(held.arm, axis)};
        rows.hold(gap, Measure::Length);
    }
}

void fillDefaults(Mouse& mouse, const KindContext& context) {
    mouse.target = mouse.target.value_or(context.frame.anchorB().position);
}

} // namespace fulcrum::detail
