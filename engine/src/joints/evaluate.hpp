// What holds for joints of every kind.
#pragma once

#include "joints/kinds/record.hpp"

namespace fulcrum::detail {

JointFrame frameOf(const State& state, const Joint& joint);
/// Replaces `rows` with the joint's, for bodies placed as in `frame`.
void evaluate(const State& state, const Joint& joint, const JointFrame& frame, Rows& rows);

inline bool isAlwaysSoft(const JointDef& def) { return recordOf(def.kind).traits.alwaysSoft; }
inline bool isSoft(const JointDef& def) { return !def.stiff || isAlwaysSoft(def); }
inline bool isGeared(const JointDef& def) { return recordOf(def.kind).traits.angular; }

/// How far a value is outside its range, with its sign.
inline double excess(double value, double min, double max) {
    return value - std::min(std::max(value, min), max);
}

struct JointError {
    double size = 0;
    Measure measure = Measure::Length;
};

/// Over the rows that hold a length or, if there are none, an angle.
JointError errorOf(const JointDef& def, const Rows& rows);

JointState readJoint(const State& state, std::uint32_t index);

} // namespace fulcrum::detail
