// What the edits need to know of bodies and joints.
#pragma once

#include <fulcrum/edit.hpp>

namespace fulcrum::editing {

/// Calls `visit(body, point)` for each body that a joint names, with the joint's point in that
/// body's frame, or null if it has none there. A gear has no bodies of its own.
template <class Visit> void visitEnds(JointDef& def, const Visit& visit) {
    if (std::holds_alternative<Gear>(def.kind)) {
        return;
    }
    auto* angle = std::get_if<Angle>(&def.kind);
    auto* motor = std::get_if<Motor>(&def.kind);
    visit(def.bodyA, def.anchorA ? &*def.anchorA : nullptr);
    visit(def.bodyB, def.anchorB ? &*def.anchorB : nullptr);
    if (angle != nullptr || motor != nullptr) {
        visit(angle != nullptr ? angle->carrier : motor->carrier, nullptr);
    } else if (auto* pulley = std::get_if<Pulley>(&def.kind)) {
        visit(pulley->groundBodyA, &pulley->groundA);
        visit(pulley->groundBodyB, &pulley->groundB);
    } else if (auto* custom = std::get_if<Custom>(&def.kind)) {
        visit(custom->bodyC, nullptr);
        visit(custom->bodyD, nullptr);
    }
}

inline void requireNotGround(BodyId body, const std::string& verb) {
    if (body == ground) {
        throw Error("the body \"world\" cannot be " + verb);
    }
}

} // namespace fulcrum::editing
