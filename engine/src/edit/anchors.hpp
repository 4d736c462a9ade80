// What the edits need to know of bodies and joints.
#pragma once

#include "joints/kinds/record.hpp"

namespace fulcrum::editing {

/// Calls `visit(body, point)` for each body that a joint names, with the joint's point in that
/// body's frame, or null if it has none there. A gear has no bodies of its own.
template <class Visit> void visitEnds(JointDef& def, const Visit& visit) {
    if (std::holds_alternative<Gear>(def.kind)) {
        return;
    }
    for (const detail::JointEnd& end : detail::endsOf(def)) {
        if (end.body != nullptr) {
            visit(*end.body, end.point);
        }
    }
}

inline void requireNotGround(BodyId body, const std::string& verb) {
    if (body == ground) {
        throw Error("the body \"world\" cannot be " + verb);
    }
}

} // namespace fulcrum::editing
