#include "joints/kinds.hpp"

namespace fulcrum::detail {

namespace {

/// The angle or translation of one of a gear's joints, whose body B is `side` in the gear's frame
/// and whose body A is `side` + 2.
Coordinate drivenCoordinate(const JointDef& def, const JointFrame& frame, std::size_t side) {
    if (const auto* prismatic = std::get_if<Prismatic>(&def.kind)) {
        return frame.slide(frame.point(side + 2, def.anchorA.value_or(Vec2{})),
                           frame.point(side, def.anchorB.value_or(Vec2{})),
                           normalised(prismatic->axis));
    }
    return frame.angle(side) - frame.angle(side + 2);
}

} // namespace

Coordinate gearCoordinate(const Gear& gear, const KindContext& context) {
    const auto& joints = context.state.joints;
    return gear.ratio * drivenCoordinate(joints[gear.jointB.index].def, context.frame, 1) -
           drivenCoordinate(joints[gear.jointA.index].def, context.frame, 0);
}

void addRows(const Gear& gear, const KindContext& context, Rows& rows) {
    const bool turns =
        std::holds_alternative<Pivot>(context.state.joints[gear.jointA.index].def.kind);
    rows.hold(gearCoordinate(gear, context) - gear.phase.value_or(0),
              turns ? Measure::Angle : Measure::Length);
}

void fillDefaults(Gear& gear, const KindContext& context) {
    gear.phase = gear.phase.value_or(gearCoordinate(gear, context).value);
}

} // namespace fulcrum::detail
