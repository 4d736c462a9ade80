#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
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

/// ratio * B - A, before the phase.
Coordinate gearCoordinate(const Gear& gear, const KindContext& context) {
    const auto& joints = context.state.joints;
    return gear.ratio * drivenCoordinate(joints[gear.jointB.index].def, context.frame, 1) -
           drivenCoordinate(joints[gear.jointA.index].def, context.frame, 0);
}

void gearFields(TableBuilder& t) {
    t.group("Gear");
    t.stored<&Gear::jointA>("jointA", "A pivot or prismatic joint.").required();
    t.stored<&Gear::jointB>("jointB", "Another.").required();
    t.stored<&Gear::ratio>("ratio", "A moves this many times as far as B. Below 0 they are "
                                    "opposed.")
        .slider(-5, 5);
    t.stored<&Gear::phase>("phase", Dimension::Angle,
                           "ratio × B − A. An edit of the ratio moves it, so that nothing jumps.")
        .mirrored();
}

void gearRows(const KindContext& context, Rows& rows) {
    const auto& gear = context.as<Gear>();
    const bool turns =
        std::holds_alternative<Pivot>(context.state.joints[gear.jointA.index].def.kind);
    rows.hold(gearCoordinate(gear, context) - gear.phase.value_or(0),
              turns ? Measure::Angle : Measure::Length);
}

void fillGear(JointKind& kind, const KindContext& context) {
    auto& gear = std::get<Gear>(kind);
    gear.phase = gear.phase.value_or(gearCoordinate(gear, context).value);
}

void displaceGear(JointDef& def, const RigidMotion& motion) {
    if (motion.by.angle != 0) {
        std::get<Gear>(def.kind).phase.reset(); // the world finds it anew
    }
}

/// A gear's coordinate is in the unit of its first joint, and its ratio in that over the second's.
void rescaleGear(JointDef& def, const State& state, double f) {
    auto& gear = std::get<Gear>(def.kind);
    const auto factorOf = [&](JointId joint) {
        return std::holds_alternative<Prismatic>(state.joints[joint.index].def.kind) ? f : 1;
    };
    const double first = factorOf(gear.jointA);
    gear.ratio *= first / factorOf(gear.jointB);
    gear.phase = gear.phase.value_or(0) * first;
    def.maxError *= first;
}

} // namespace

const KindRecord gearKind{.traits = {.name = "gear", .anchors = Anchors::None, .angular = true},
                          .fields = gearFields,
                          .rows = gearRows,
                          .fillDefaults = fillGear,
                          .displace = displaceGear,
                          .rescale = rescaleGear};

} // namespace fulcrum::detail::kinds
