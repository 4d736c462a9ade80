// What a world stores for each body, part, contact and joint. Records refer to each other by index.
#pragma once

#include "collision/grid.hpp"
#include "collision/manifold.hpp"

#include <fulcrum/world.hpp>

namespace fulcrum::detail {

/// Shapes this near get a contact point, so that it is ready before they touch.
inline constexpr double contactMargin = 0.02;
/// Shapes this near are said to touch.
inline constexpr double touchDistance = 0.002;

/// A force, and a torque about the centre of mass.
struct Wrench {
    Vec2 force{};
    double torque = 0;

    void add(Vec2 more, Vec2 arm) {
        force += more;
        torque += cross(arm, more);
    }
    void add(const Wrench& more) {
        force += more.force;
        torque += more.torque;
    }
};

/// What a row's force or impulse does to one body.
inline Wrench wrenchOf(const Gradient& gradient, double amount) {
    return {amount * gradient.linear, amount * gradient.angular};
}

/// What the step reads and writes. The rest is in BodyInfo.
struct Body {
    Vec2 centre{};
    Rotation rotation{};
    Vec2 velocity{};
    double spin = 0;
    double angle = 0;
    double invMass = 0;
    double invInertia = 0;
    double reach = 0;     ///< of its shapes, from its centre
    double sweep = 0;     ///< the fastest that turning at 1 rad/s can close a gap
    double thickness = 0; ///< half that of its thinnest part
    /// Its place in State::awake and in the solver's arrays. All that do not move share slot 0.
    std::uint32_t slot = 0;
    std::uint32_t firstPart = none;
    std::uint32_t firstContact = none;
    BodyType type = BodyType::Static;
    bool bullet = false;
    bool canSleep = true;
    bool pushed = false; ///< BodyInfo holds a force for it

    double gravityScale = 1;
    double linearDamping = 0;
    double angularDamping = 0;
    double quietTime = 0;
    double slowSpin = 0; ///< its spin without the fast vibration; see steady.cpp
    Vec2 acceleration{};
    double angularAcceleration = 0;

    [[nodiscard]] bool dynamic() const { return type == BodyType::Dynamic; }
    [[nodiscard]] bool awake() const { return slot != 0; }
    /// The frame that its parts are given in.
    [[nodiscard]] Pose frame() const { return {centre, rotation}; }
    [[nodiscard]] Vec2 velocityAt(Vec2 arm) const { return velocity + spin * perp(arm); }
};

struct BodyInfo {
    BodyDef def{}; ///< its motion is that of the last edit
    std::vector<std::uint32_t> joints{};
    Vec2 localCentre{};
    double mass = 0;
    double inertia = 0;
    Wrench pending{}; ///< for the next step only
    Wrench applied{}; ///< what `pending` was in the last step
    std::uint64_t serial = 0;
    std::uint32_t generation = 0;
    bool alive = false;
    bool massless = false; ///< it was given 1 kg for want of any
};

/// A convex part of a shape.
struct Part {
    std::uint32_t body = none;
    std::uint32_t shape = 0;
    std::uint32_t next = none; ///< of its body
    std::uint32_t layers = 0;
    std::uint32_t masks = 0;
    std::int32_t group = 0;
    bool solid = true; ///< neither sensor nor fluid
    bool oneWay = false;
    bool alone = true;  ///< its shape has no other part
    bool moved = false; ///< it is in State::movedParts
    Hull hull{};        ///< about the body's centre of mass

    [[nodiscard]] bool meetsNothing() const { return (masks == 0 || layers == 0) && group <= 0; }
};

inline bool filtersMeet(const Part& a, const Part& b) {
    if (a.group != 0 && a.group == b.group) {
        return a.group > 0;
    }
    return (a.layers & b.masks) != 0 && (b.layers & a.masks) != 0;
}

/// A vector relative to a body, for which float is enough.
struct Short2 {
    float x = 0;
    float y = 0;

    static Short2 of(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
    [[nodiscard]] Vec2 wide() const { return {x, y}; }
};

/// Two parts whose padded bounds overlap. Impulses act on B, and are those of one substep.
struct Pair {
    struct Point {
        Short2 armA{};
        Short2 armB{};
        float separation = 0; ///< at the start of the step
        float impulse = 0;
        float total = 0;   ///< over the step
        float rebound = 0; ///< the parting speed that a bounce in this substep asks for
    };

    /// For a sensor or a fluid, that part is first.
    std::array<std::uint32_t, 2> parts{none, none};
    std::array<std::uint32_t, 2> bodies{};
    std::uint32_t liveSlot = none;
    std::uint32_t solidSlot = none;
    std::uint8_t pointCount = 0;
    bool sensing = false;
    bool fluid = false;
    bool touching = false; ///< as the events have it
    bool justHit = false;

    Short2 normal{};
    std::array<Point, 2> points{};
    float frictionImpulse = 0; ///< along perp(normal)
    float frictionTotal = 0;
    float rollingImpulse = 0;
    float rollingTotal = 0;
    float approach = 0; ///< speed at the start of the step
    float endGap = 0;   ///< after the step

    float grip = 0; ///< the friction in force: static or sliding
    float friction = 0;
    float staticFriction = 0;
    float rollingFriction = 0;
    float restitution = 0;
    float surfaceSpeed = 0;

    /// How the bodies stood when the points were found, so that a resting pair can keep them.
    struct Stance {
        Vec2 offset{}; ///< of B's centre from A's
        std::array<double, 2> angles{};
        std::array<float, 2> separations{};
        float leeway = 0; ///< how far they may drift from that
    };
    Stance stance{};

    /// Each body's pairs form a list.
    std::array<std::uint32_t, 2> next{none, none};
    std::array<std::uint32_t, 2> previous{none, none};

    [[nodiscard]] std::size_t sideOf(std::uint32_t body) const { return bodies[0] == body ? 0 : 1; }
    [[nodiscard]] std::span<Point> active() { return {points.data(), pointCount}; }
    [[nodiscard]] std::span<const Point> active() const { return {points.data(), pointCount}; }
    /// Both points lie on one tangent, so one row between them carries all the friction.
    [[nodiscard]] Vec2 frictionArm(std::size_t side) const {
        const Point& last = points[pointCount == 2 ? 1 : 0];
        return side == 0 ? 0.5 * (points[0].armA.wide() + last.armA.wide())
                         : 0.5 * (points[0].armB.wide() + last.armB.wide());
    }
};

/// A joint's reaction impulses in the substeps of the last 1/60 s.
struct BreakWindow {
    std::vector<Wrench> impulses{};
    std::size_t next = 0;
};

struct Joint {
    JointDef def{};
    std::array<std::uint32_t, maxJointBodies> bodies{};
    std::vector<double> values{}; ///< of a custom kind
    std::uint32_t rowCount = 0;
    std::uint32_t awakeSlot = none;
    std::uint32_t generation = 0;
    std::uint64_t serial = 0;
    bool alive = false;
    bool broken = false;
    bool removed = false;
    bool conflicting = false;
    bool iterative = false;
    bool turning = false; ///< its motor is

    std::array<double, maxJointRows> rowForces{}; ///< in the last substep
    std::array<double, maxJointRows> slowRates{}; ///< of its Sway rows
    double surplus = 0; ///< its share of the energy that its mechanism has wrongly gained
    std::array<double, maxJointRows> curvatures{}; ///< the first guess for the next substep
    BreakWindow window{};

    // Means over the last step.
    std::array<Wrench, maxJointBodies> loads{};
    double torque = 0; ///< on B, about anchor B
    double motorEffort = 0;
    double firstRowForce = 0;
};

} // namespace fulcrum::detail
