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
inline constexpr auto touchingGap = static_cast<float>(touchDistance);
/// They go on touching until they are this far apart.
inline constexpr float partingGap = 2.5F * touchingGap;
/// Slower slip than this, in m/s, is held by static friction.
inline constexpr double stickingSpeed = 0.01;

/// A bounce with more restitution than this is followed to the pairs that it disturbs.
inline constexpr float livelyRestitution = 0.2F;

/// Touching parts keep their points while they move on each other by this share of their thickness
/// for each point, and at most this far.
inline constexpr float leewayShare = 0.01F;
inline constexpr float mostLeeway = 0.01F;

/// A mechanism leaves a crowd when a joint has been open by more than this many metres or radians
/// for this many seconds.
inline constexpr float crowdGap = 0.005F;
inline constexpr float crowdAngle = 0.05F;
inline constexpr float crowdPatience = 0.25F;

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

/// What the step reads and writes, a cache line for each kind of use. The rest is in BodyInfo.
struct alignas(64) Body {
    // The kernels read these as two groups of four.
    Vec2 centre{};
    Rotation rotation{};
    Vec2 velocity{};
    double spin = 0;
    double angle = 0;

    double invMass = 0;
    double invInertia = 0;
    double gravityScale = 1;
    double linearDamping = 0;
    double angularDamping = 0;
    /// Its place in State::awake and in the solver's arrays. All that do not move share slot 0.
    std::uint32_t slot = 0;
    std::uint32_t firstPart = none;
    std::uint32_t firstContact = none;
    std::uint32_t generation = 0; ///< as in BodyInfo
    float slack = 0;              ///< how far it can go before its padded bounds need a look
    BodyType type = BodyType::Static;
    bool bullet : 1 = false;
    bool canSleep : 1 = true;
    bool jointed : 1 = false;
    bool pressed = false; ///< it is deep in something that is not dynamic, in this step
    bool pushed = false;  ///< BodyInfo holds a force for it

    double reach = 0;     ///< of its shapes, from its centre
    double sweep = 0;     ///< the fastest that turning at 1 rad/s can close a gap
    double thickness = 0; ///< half that of its thinnest part
    double quietTime = 0;
    double slowSpin = 0; ///< its spin without the fast vibration; see steady.cpp
    Vec2 acceleration{};
    double angularAcceleration = 0;

    /// Asks for its motion and its mass.
    void prefetch() const {
        __builtin_prefetch(&centre);
        __builtin_prefetch(&invMass);
    }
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

/// What a shape's surface does, or what two do together.
struct Surface {
    float friction = 0;
    float staticFriction = 0;
    float restitution = 0;
    float speed = 0;
};

/// A convex part of a shape.
struct alignas(64) Part {
    std::uint32_t body = none;
    std::uint32_t shape = 0;
    std::uint32_t next = none; ///< of its body
    std::uint32_t lead = none; ///< the first of its shape
    std::uint32_t layers = 0;
    std::uint32_t masks = 0;
    std::int32_t group = 0;
    bool solid = true; ///< neither sensor nor fluid
    bool oneWay = false;
    bool alone = true; ///< its shape has no other part
    bool fluid = false;
    std::uint32_t hull = 0;
    Surface surface{};
    float rollingFriction = 0;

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

/// What a contact does to B.
struct Impulses {
    std::array<float, 2> points{};
    float friction = 0; ///< along perp(normal)
    float rolling = 0;

    [[nodiscard]] float normal() const { return points[0] + points[1]; }
};

/// Who finds a pair's points.
enum class Route : std::uint8_t {
    Wide,     ///< the wide kernel
    Screened, ///< the scalar code, once the kernel has seen that the parts are near
    Wary,     ///< as Screened, for a body that joints may throw at a fixed one within the step
    Scalar,   ///< the scalar code alone: the parts are too large for float
};

/// Two parts whose padded bounds overlap. For a sensor or a fluid, that part is first; else one
/// that is not dynamic is. The kernels read and write the first eight groups, of 16 bytes each,
/// whole.
struct alignas(64) Pair {
    std::array<Short2, 2> armsA{};

    std::array<Short2, 2> armsB{};

    Surface surface{};

    std::array<std::uint32_t, 2> bodies{};
    std::array<std::uint32_t, 2> hulls{};

    Short2 normal{};
    std::array<float, 2> separations{}; ///< at the start of the step under way, or of the next

    Impulses impulses{}; ///< of one substep

    Impulses totals{}; ///< over the step

    float approach = 0; ///< speed, when the points were found
    float grip = 0;     ///< the friction in force: static or sliding
    float foundGap = 0; ///< the least separation then
    std::uint8_t pointCount = 0;
    bool touching = false; ///< as the events have it
    bool justHit = false;
    Route route = Route::Wide;

    std::array<std::uint32_t, 2> parts{none, none};
    std::uint32_t liveSlot = none;
    std::uint32_t solidSlot = none;
    /// Each body's pairs form a list. A link is twice the pair's index, plus the body's side.
    std::array<std::uint32_t, 2> next{none, none};
    std::array<std::uint32_t, 2> previous{none, none};
    std::array<float, 2> rebounds{}; ///< the parting speeds that a bounce in this substep asks for
    float rollingFriction = 0;
    bool sensing = false;
    bool fluid = false;

    void prefetch() const {
        __builtin_prefetch(&armsA, 1);
        __builtin_prefetch(&normal, 1);
        __builtin_prefetch(&parts, 1);
    }
    [[nodiscard]] std::size_t sideOf(std::uint32_t body) const { return bodies[0] == body ? 0 : 1; }
    [[nodiscard]] Vec2 arm(std::size_t side, std::size_t point) const {
        return (side == 0 ? armsA : armsB)[point].wide();
    }
    [[nodiscard]] float leastSeparation() const {
        return std::min(separations[0], separations[pointCount == 2 ? 1 : 0]);
    }
    /// Both points lie on one tangent, so one row between them carries all the friction.
    [[nodiscard]] Vec2 frictionArm(std::size_t side) const {
        return 0.5 * (arm(side, 0) + arm(side, pointCount == 2 ? 1 : 0));
    }
};

/// A contact or a joint between two bodies, or their slots.
struct Edge {
    enum Flag : std::uint8_t {
        MovesA = 1,
        MovesB = 2,
        Special = 4, ///< as in Seats
        Bouncy = 8,
        Lively = 16, ///< it passes a bounce on
        Conveys = 32,
        Promoted = 64
    };

    std::uint32_t id = 0;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint8_t flags = 0;

    [[nodiscard]] bool has(unsigned wanted) const { return (flags & wanted) == wanted; }
};

/// A pair with a body that is awake. Until its bodies have moved on each other by `leeway`, it
/// stays apart, or keeps its points while the solver follows their gaps. The latter is Erin Catto's
/// contact recycling, from Box2D.
struct LivePair {
    std::uint32_t id = 0;
    std::array<std::uint32_t, 2> bodies{};
    float leeway = 0;
};

/// What a body takes from its pairs' leeway. Turns are in metres, at its farthest corner.
struct alignas(32) Wander {
    Short2 made{}; ///< in the last step
    Short2 coming{};
    float turnMade = 0;
    float turnComing = 0;
};

/// A joint's reaction impulses in the substeps of the last 1/60 s.
struct BreakWindow {
    std::vector<Wrench> impulses{};
    std::size_t next = 0;
};

/// What a joint did, as means over the last step.
struct Reaction {
    std::array<Wrench, maxJointBodies> loads{};
    double torque = 0; ///< on B, about anchor B
    double motorEffort = 0;
    double firstRowForce = 0;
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
    Reaction reaction{};
};

/// A joint as the plan and the wide kernels see it. The first five groups are of 16 bytes each.
struct alignas(64) Pin {
    std::array<Short2, 2> anchors{}; ///< from each body's centre, in its frame

    float min = 0;
    float max = 0;
    float motorSpeed = 0;
    float maxTorque = 0; ///< of its motor

    float springRate = 0; ///< in rad/s
    float springDamping = 0;
    float springTorque = 0; ///< in the last substep
    float strainTime = 0;   ///< for which it has been too far open

    Short2 force{}; ///< this and the next two: in the last substep
    float limitTorque = 0;
    float motorTorque = 0;

    Short2 meanForce{}; ///< this and the next two: over the last step
    float meanTorque = 0;
    float meanMotorTorque = 0;

    double reference = 0;
    std::array<std::uint32_t, maxJointBodies> bodies{};
    bool suits = false;    ///< the wide kernels can solve it
    bool angular = false;  ///< it has a limit, a motor or a spring
    bool wide = false;     ///< they solve it now
    bool promoted = false; ///< they have let it strain, and may not have it until it has slept
};

} // namespace fulcrum::detail
