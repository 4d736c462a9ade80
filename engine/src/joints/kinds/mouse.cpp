#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void mouseFields(TableBuilder& t) {
    t.group("Mouse");
    t.stored<&Mouse::target>("target", Dimension::Length, "The point that draws anchor B.")
        .slider(-20, 20);
}

void mouseRows(const KindContext& context, Rows& rows) {
    const auto& mouse = context.as<Mouse>();
    const BodyPoint held = context.frame.anchorB();
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
        Coordinate gap{.value = dot(held.position - mouse.target.value_or(Vec2{}), axis)};
        gap.gradient[1] = {axis, cross(held.arm, axis)};
        rows.hold(gap, Measure::Length);
    }
}

void fillMouse(JointKind& kind, const KindContext& context) {
    auto& mouse = std::get<Mouse>(kind);
    mouse.target = mouse.target.value_or(context.frame.anchorB().position);
}

void readMouse(const KindContext& context, const Reaction& /*reaction*/, JointState& out) {
    out.anchorA = context.as<Mouse>().target.value_or(Vec2{});
}

void displaceMouse(JointDef& def, const RigidMotion& motion) {
    auto& mouse = std::get<Mouse>(def.kind);
    mouse.target = motion.moved(*mouse.target);
}

} // namespace

const KindRecord mouseKind{.traits = {.name = "mouse",
                                      .anchors = Anchors::OnlyB,
                                      .alwaysSoft = true,
                                      .carriesTorque = false},
                           .fields = mouseFields,
                           .rows = mouseRows,
                           .fillDefaults = fillMouse,
                           .read = readMouse,
                           .displace = displaceMouse,
                           .stiffnessRow = 1};

} // namespace fulcrum::detail::kinds
