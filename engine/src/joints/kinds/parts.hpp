// The coordinates, fields and readings that several kinds share.
#pragma once

#include "joints/kinds/record.hpp"
#include "schema/table_builder.hpp"

namespace fulcrum::detail::kinds {

using namespace tables;
using Anchors = JointTraits::Anchors;

// Coordinates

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

/// Sets unset bounds to the present value, as far as the other bound allows.
inline void fillRange(std::optional<double>& min, std::optional<double>& max, double present) {
    min = min.value_or(std::min(present, max.value_or(infinity)));
    max = max.value_or(std::max(present, *min));
}

template <class Kind> void fillReferenceAngle(JointKind& kind, const KindContext& context) {
    std::optional<double>& angle = std::get<Kind>(kind).referenceAngle;
    angle = angle.value_or(relativeAngle(context.frame).value);
}

template <class Kind> std::array<JointEnd, 2> carrierEnd(JointKind& kind) {
    return {JointEnd{"carrier", &std::get<Kind>(kind).carrier}};
}

// Readings

template <auto Member> Value jointReading(const World& world, const Subject& subject) {
    return world.state(std::get<JointId>(subject)).*Member;
}

inline void addAngleReading(TableBuilder& t) {
    t.reading("angle", Dimension::Angle, "What min and max bound.",
              jointReading<&JointState::angle>)
        .mirrored();
}

inline void addSpinReading(TableBuilder& t) {
    t.reading("speed", Dimension::Spin, "The spin that a motor sets.",
              jointReading<&JointState::speed>)
        .mirrored();
}

inline void addTensionReading(TableBuilder& t) {
    t.reading("tension", Dimension::Force, "Below 0 in compression.",
              jointReading<&JointState::tension>);
}

// Fields

template <class Kind> std::string_view idleWithoutLimit(Owner owner) {
    return reasonIf(!partOf<Kind>(owner).limit, "The limit is off.");
}

template <class Kind> std::string_view idleWithoutMotor(Owner owner) {
    return reasonIf(!partOf<Kind>(owner).motor, "The motor is off.");
}

template <class Kind> void addAxis(TableBuilder& t) {
    t.stored<&Kind::axis>("axis", "A direction in A's frame. Its length does not matter.")
        .slider(-1, 1);
    t.reading("translation", Dimension::Length, "From anchor A to anchor B, along the axis.",
              jointReading<&JointState::translation>);
}

template <class Kind> void addReferenceAngle(TableBuilder& t) {
    t.stored<&Kind::referenceAngle>("referenceAngle", Dimension::Angle,
                                    "The angle of B less that of A which counts as 0.")
        .mirrored();
}

/// The two ends of a coordinate that takes either sign.
template <class Kind> void addEndStops(TableBuilder& t, Dimension dimension, Idle idle = nullptr) {
    const auto refine = [&](double open) {
        t.range({.open = open}).idle(idle);
        if (dimension == Dimension::Angle) {
            t.mirrored();
        } else {
            t.slider(-5, 5);
        }
    };
    t.stored<&Kind::min>("min", dimension, "The lower limit.");
    refine(-infinity);
    t.stored<&Kind::max>("max", dimension, "The upper limit.");
    refine(infinity);
}

template <class Kind> void addLimit(TableBuilder& t, Dimension dimension) {
    t.group("Limit");
    t.stored<&Kind::limit>("limit", "Keeps it between min and max.");
    addEndStops<Kind>(t, dimension, idleWithoutLimit<Kind>);
}

template <class Kind> void addTurningMotor(TableBuilder& t) {
    t.group("Motor");
    t.stored<&Kind::motor>("motor", "Turns B against A.");
    t.stored<&Kind::motorSpeed>("motorSpeed", Dimension::Spin, "The spin that the motor aims at.")
        .slider(-30, 30)
        .mirrored()
        .idle(idleWithoutMotor<Kind>);
    t.stored<&Kind::maxMotorTorque>("maxMotorTorque", Dimension::Torque, "The motor's strength.")
        .range(upperBound)
        .logSlider(0.1, 1e5)
        .idle(idleWithoutMotor<Kind>);
    addSpinReading(t);
    t.reading("motorTorque", Dimension::Torque, "On B, with its sign.",
              jointReading<&JointState::motorTorque>)
        .mirrored();
}

template <class Kind> void addLongest(TableBuilder& t, std::string_view help) {
    t.stored<&Kind::max>("max", Dimension::Length, help).range(upperBound);
}

template <class Kind> void addShortest(TableBuilder& t, std::string_view help) {
    t.stored<&Kind::min>("min", Dimension::Length, help).range({.min = 0, .open = -infinity});
}

template <class Kind> void addCarrier(TableBuilder& t) {
    t.stored<&Kind::carrier>("carrier", "Both are measured against it, and it takes the reaction.");
}

} // namespace fulcrum::detail::kinds
