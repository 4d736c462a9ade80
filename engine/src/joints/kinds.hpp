// Each kind states its rows, in a file of its own. Where it has values that default to the scene's,
// it fills them in too.
#pragma once

#include "world/state.hpp"

namespace fulcrum::detail {

struct KindContext {
    const JointFrame& frame;
    const State& state;
    const Joint& joint;
};

void addRows(const Pivot& pivot, const KindContext& context, Rows& rows);
void addRows(const Distance& distance, const KindContext& context, Rows& rows);
void addRows(const Rope& rope, const KindContext& context, Rows& rows);
void addRows(const Line& line, const KindContext& context, Rows& rows);
void addRows(const Prismatic& prismatic, const KindContext& context, Rows& rows);
void addRows(const Wheel& wheel, const KindContext& context, Rows& rows);
void addRows(const Weld& weld, const KindContext& context, Rows& rows);
void addRows(const Angle& angle, const KindContext& context, Rows& rows);
void addRows(const Motor& motor, const KindContext& context, Rows& rows);
void addRows(const Pulley& pulley, const KindContext& context, Rows& rows);
void addRows(const Gear& gear, const KindContext& context, Rows& rows);
void addRows(const Mouse& mouse, const KindContext& context, Rows& rows);
void addRows(const Friction& friction, const KindContext& context, Rows& rows);
void addRows(const Servo& servo, const KindContext& context, Rows& rows);
void addRows(const Custom& custom, const KindContext& context, Rows& rows);

template <class Kind> void fillDefaults(Kind& /*kind*/, const KindContext& /*context*/) {}
void fillDefaults(Pivot& pivot, const KindContext& context);
void fillDefaults(Distance& distance, const KindContext& context);
void fillDefaults(Rope& rope, const KindContext& context);
void fillDefaults(Prismatic& prismatic, const KindContext& context);
void fillDefaults(Weld& weld, const KindContext& context);
void fillDefaults(Angle& angle, const KindContext& context);
void fillDefaults(Pulley& pulley, const KindContext& context);
void fillDefaults(Gear& gear, const KindContext& context);
void fillDefaults(Mouse& mouse, const KindContext& context);
void fillDefaults(Servo& servo, const KindContext& context);
void fillDefaults(Custom& custom, const KindContext& context);

// Coordinates that several kinds share.

inline Coordinate relativeAngle(const JointFrame& frame, std::optional<double> reference = {}) {
    Coordinate angle{.value =
                         frame.bodies[1].angle - frame.bodies[0].angle - reference.value_or(0)};
    angle.gradient[0].angular = -1;
    angle.gradient[1].angular = 1;
    return angle;
}

/// Of anchor B from anchor A, along an axis in A's frame.
inline Coordinate translation(const JointFrame& frame, Vec2 axis) {
    return frame.slide(frame.anchorA(), frame.anchorB(), normalised(axis));
}

/// ratio * B - A, with both angles measured against body 2.
inline Coordinate gearedAngle(const JointFrame& frame, double ratio) {
    return ratio * (frame.angle(1) - frame.angle(2)) - (frame.angle(0) - frame.angle(2));
}

inline void holdAnchorsTogether(const JointFrame& frame, Rows& rows) {
    rows.pin(frame, frame.anchorA(), frame.anchorB());
}

/// A pulley's two sides.
std::array<Coordinate, 2> pulleyLengths(const Pulley& pulley, const JointFrame& frame);
/// ratio * B - A, before the phase.
Coordinate gearCoordinate(const Gear& gear, const KindContext& context);

/// Sets unset bounds to the present value, as far as the other bound allows.
inline void fillRange(std::optional<double>& min, std::optional<double>& max, double present) {
    min = min.value_or(std::min(present, max.value_or(infinity)));
    max = max.value_or(std::max(present, *min));
}

} // namespace fulcrum::detail
