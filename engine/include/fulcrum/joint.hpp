// The joint kinds. docs/joints.md explains them, and docs/reference.md lists units and ranges.
// An optional left unset takes the value that the scene has when the joint is made or edited, so
// a def read back from a world has them all set.
#pragma once

#include <fulcrum/handles.hpp>
#include <fulcrum/math.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fulcrum {

/// Holds the anchors together.
struct Pivot {
    std::optional<double> referenceAngle{};
    bool limit = false;
    double min = -infinity;
    double max = infinity;
    bool motor = false;
    double motorSpeed = 0;
    double maxMotorTorque = infinity;
    /// A spring that turns the joint toward angle 0, in Hz. 0 is none.
    double springFrequency = 0;
    double springDamping = 0.7;
    friend bool operator==(const Pivot&, const Pivot&) = default;
};

/// min <= anchor distance <= max.
struct Distance {
    std::optional<double> min{};
    std::optional<double> max{};
    friend bool operator==(const Distance&, const Distance&) = default;
};

/// Anchor distance <= max.
struct Rope {
    std::optional<double> max{};
    friend bool operator==(const Rope&, const Rope&) = default;
};

/// Anchor B stays on A's axis, with min <= translation <= max.
struct Line {
    Vec2 axis{1, 0};
    double min = -infinity;
    double max = infinity;
    friend bool operator==(const Line&, const Line&) = default;
};

/// A line that also holds the relative angle.
struct Prismatic {
    Vec2 axis{1, 0};
    std::optional<double> referenceAngle{};
    bool limit = false;
    double min = -infinity;
    double max = infinity;
    bool motor = false;
    double motorSpeed = 0;
    double maxMotorForce = infinity;
    friend bool operator==(const Prismatic&, const Prismatic&) = default;
};

/// A line that is sprung along its axis, with a motor that turns B.
struct Wheel {
    Vec2 axis{0, 1};
    double suspensionFrequency = 4; ///< 0 is no spring
    double suspensionDamping = 0.7;
    bool limit = false;
    double min = -infinity;
    double max = infinity;
    bool motor = false;
    double motorSpeed = 0;
    double maxMotorTorque = infinity;
    friend bool operator==(const Wheel&, const Wheel&) = default;
};

/// Holds the anchors and the relative angle.
struct Weld {
    std::optional<double> referenceAngle{};
    friend bool operator==(const Weld&, const Weld&) = default;
};

/// min <= ratio * angleB - angleA <= max, with angles measured against the carrier.
struct Angle {
    double ratio = 1;
    std::optional<double> min{};
    std::optional<double> max{};
    BodyId carrier = ground;
    friend bool operator==(const Angle&, const Angle&) = default;
};

/// ratio * spinB - spinA = rate, with spins measured against the carrier.
struct Motor {
    double ratio = 1;
    double rate = 0;
    BodyId carrier = ground;
    friend bool operator==(const Motor&, const Motor&) = default;
};

/// min <= lengthA + ratio * lengthB <= max.
struct Pulley {
    Vec2 groundA{}; ///< A's wheel, in the frame of groundBodyA
    Vec2 groundB{};
    BodyId groundBodyA = ground;
    BodyId groundBodyB = ground;
    double ratio = 1;
    double min = 0;
    std::optional<double> max{};
    friend bool operator==(const Pulley&, const Pulley&) = default;
};

/// ratio * B - A = phase, over the angles or translations of two pivot or prismatic joints.
/// It takes its bodies from them. An edit of the ratio alone moves the phase, so nothing jumps.
struct Gear {
    JointId jointA{};
    JointId jointB{};
    double ratio = 1;
    std::optional<double> phase{};
    friend bool operator==(const Gear&, const Gear&) = default;
};

/// Draws anchor B to a point of the world. Always soft.
struct Mouse {
    std::optional<Vec2> target{};
    friend bool operator==(const Mouse&, const Mouse&) = default;
};

/// Resists relative motion, up to maxForce and maxTorque.
struct Friction {
    friend bool operator==(const Friction&, const Friction&) = default;
};

/// Drives anchor B to an offset from anchor A, in A's frame, up to maxForce and maxTorque.
struct Servo {
    std::optional<Vec2> offset{};
    std::optional<double> offsetAngle{};
    double correction = 0.3; ///< the share of the error that is removed in 1/60 s
    friend bool operator==(const Servo&, const Servo&) = default;
};

/// A joint of a kind that the user has defined: see rows.hpp.
struct Custom {
    struct Value {
        std::string name{};
        double value = 0;
        friend bool operator==(const Value&, const Value&) = default;
    };

    std::string kind{};
    /// A world puts these in the order of the kind's parameters, and adds those left out.
    std::vector<Value> values{};
    BodyId bodyC = ground;
    BodyId bodyD = ground;
    friend bool operator==(const Custom&, const Custom&) = default;
};

using JointKind = std::variant<Pivot, Distance, Rope, Line, Prismatic, Wheel, Weld, Angle, Motor,
                               Pulley, Gear, Mouse, Friction, Servo, Custom>;

/// What is true of every joint of a kind. Ask this, rather than list kinds.
struct JointTraits {
    enum class Anchors : std::uint8_t {
        None,     ///< it does not act at a point
        OnlyB,    ///< anchor A is not used
        Together, ///< they are one point when it is made
        Apart,
    };

    std::string_view name{}; ///< in a scene file, such as "pivot"
    Anchors anchors = Anchors::Apart;
    bool hasAxis = false;      ///< the field `axis`, and the reading `translation`
    bool hasLimits = false;    ///< the fields `min` and `max`
    bool hasMotor = false;     ///< the fields `motor` and `motorSpeed`
    bool angular = false;      ///< it couples turns in one row, whose torque maxForce bounds
    bool setsSpeed = false;    ///< it holds no position, and has no spring
    bool alwaysSoft = false;   ///< whatever `stiff` says
    bool carriesTorque = true; ///< about anchor B
    bool axle = false;         ///< B turns about its anchor, as a wheel does
    bool swings = false;       ///< B can hang from anchor A, as a pendulum does
    bool gearable = false;     ///< it can be one of a gear's joints

    /// Whether maxForce and maxTorque cap it even while `stiff` is on.
    [[nodiscard]] constexpr bool capped() const { return setsSpeed || alwaysSoft; }
};

const JointTraits& traitsOf(const JointKind& kind);
/// The same as traitsOf(kind).name.
std::string_view kindName(const JointKind& kind);

struct JointDef {
    std::string name{};
    JointKind kind{};
    BodyId bodyA = ground;
    BodyId bodyB{};
    std::optional<Vec2> anchor{};  ///< one world point that sets both; unset when read back
    std::optional<Vec2> anchorA{}; ///< in A's frame; its origin if unset
    std::optional<Vec2> anchorB{};
    bool active = true;  ///< setting it restores a broken joint, even a removed one
    bool ignore = false; ///< the two bodies do not collide
    bool stiff = true;
    double frequency = 10;
    double damping = 1;
    double maxForce = infinity;
    double maxTorque = infinity;
    double maxError = infinity;
    bool breakUnderForce = false;
    bool breakUnderError = false;
    bool removeOnBreak = true;
    std::uint64_t userData = 0; ///< the caller's own; not in a scene file

    friend bool operator==(const JointDef&, const JointDef&) = default;
};

enum class JointSolver : std::uint8_t { Auto, Direct, Iterative };

/// A joint now. Forces are means over the last step, and last while it sleeps.
struct JointState {
    JointId id{};
    Vec2 anchorA{}; ///< in the world; a mouse joint's target
    Vec2 anchorB{};
    Vec2 force{};      ///< on B, with limits and motor
    double torque = 0; ///< on B, about anchor B
    double error = 0;  ///< m, or rad for an angular joint
    bool broken = false;
    bool removed = false;                     ///< by breaking: it can still be read and restored
    bool conflicting = false;                 ///< other joints ask for something that it rules out
    JointSolver solver = JointSolver::Direct; ///< the one in use, never Auto
    /// Between its own bodies, in kg (kg m^2 if angular): stiffness = this * (2 pi frequency)^2.
    double effectiveMass = 0;

    // Each kind fills those that it has, and leaves the others 0.
    double angle = 0;
    double distance = 0;
    double translation = 0;
    double speed = 0;
    double motorTorque = 0;
    double motorForce = 0;
    double lengthA = 0;
    double lengthB = 0;
    double tension = 0; ///< of a distance, rope or pulley joint; below zero in compression
};

} // namespace fulcrum
