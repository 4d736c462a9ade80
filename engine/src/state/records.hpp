// What a world stores for each body, part, contact and joint. Records refer to each other by index.
#pragma once

#include "base/prefetch.hpp"
#include "base/spring.hpp"
#include "base/tolerances.hpp"
#include "geometry/manifold.hpp"
#include "state/grid.hpp"

#include <fulcrum/world.hpp>

namespace fulcrum::detail {

/// How much stronger gravity is than the Earth's, and at least 1.
inline double paceOf(const WorldDef& def) {
    return std::max(length(def.gravity) / earthGravity, 1.0);
}

/// The contact margin of a part.
inline double marginOf(const Hull& hull, double pace) {
    return std::clamp(marginShare * (hull.sweep + hull.convex.radius), pace * touchDistance,
                      pace * contactMargin);
}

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

/// What a body asks of its island's contacts. A later one overrules an earlier.
enum class ContactMode : std::uint8_t {
    Calm,
    Timed, ///< nothing yet, but its Strain is running
    Rigid,
    Soft
};

/// How a body's contacts have fared lately. Times are in seconds.
struct Strain {
    float sunkFor = 0;
    float rigidFor = 0; ///< still to go
    float wedgedFor = 0;
    float depth = 0; ///< when it was wedged
};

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
    double thickness = 0; ///< half that of its thinnest part
    /// Its place in State::awake and in the solver's arrays. All that do not move share slot 0.
    std::uint32_t slot = 0;
    std::uint32_t firstContact = none;
    std::uint32_t generation = 0; ///< as in BodyInfo
    BodyType type = BodyType::Static;
    bool bullet : 1 = false;
    bool canSleep : 1 = true;
    bool jointed : 1 = false;
    bool emerging : 1 = false; ///< it has been put where it is, maybe inside another body
    ContactMode mode : 2 = ContactMode::Calm;
    bool pressed = false;          ///< it is deep in something that is not dynamic, in this step
    bool pushed : 1 = false;       ///< BodyInfo holds a force for it
    bool buried : 1 = false;       ///< it lacks some of its pairs, in this step: see burial.hpp
    std::uint8_t halvings : 3 = 0; ///< of its last substep: see refinement.hpp

    double reach = 0; ///< of its shapes, from its centre
    double sweep = 0; ///< the fastest that turning at 1 rad/s can close a gap
    std::uint32_t firstPart = none;
    float slack = 0; ///< how far it can go before its padded bounds need a look
    float quietTime = 0;
    float quietTravel = 0; ///< how far it has gone in that time, other than by trembling
    double slowSpin = 0;   ///< its spin without the fast vibration; see geometric_stiffness.hpp
    Vec2 acceleration{};
    double angularAcceleration = 0;

    /// Asks for its motion and its mass.
    void prefetch() const {
        fetchLine(&centre);
        fetchLine(&invMass);
    }
    [[nodiscard]] bool dynamic() const { return type == BodyType::Dynamic; }
    /// Whether others are put back from it. Only that keeps them out of an edge that moves.
    [[nodiscard]] bool isWall() const { return !dynamic() || thickness == 0; }
    [[nodiscard]] bool awake() const { return slot != 0; }
    /// The frame that its parts are given in.
    [[nodiscard]] Pose frame() const { return {centre, rotation}; }
    [[nodiscard]] Vec2 velocityAt(Vec2 arm) const { return velocity + spin * perp(arm); }
};

/// A body's list of parts holds its shapes last first, each as a run that ends in its lead.
struct ShapeSlot {
    std::uint32_t serial = 0;
    std::uint32_t lead = none;
};

struct BodyInfo {
    BodyDef def{}; ///< its motion is that of the last edit
    std::vector<ShapeSlot> shapes{};
    std::vector<std::uint32_t> joints{};
    Vec2 localCentre{};
    double mass = 0;
    double inertia = 0;
    Wrench pending{}; ///< for the next step only
    Wrench applied{}; ///< what `pending` was in the last step
    Strain strain{};
    float emergingFor = 0;
    float peakTurn = 0; ///< of its assembly, if it is the first: see refinement.hpp
    std::uint64_t serial = 0;
    std::uint32_t generation = 0;
    std::uint32_t shapeSerial = 0; ///< the last that was given out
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
    bool fluid : 1 = false;
    bool seamed : 1 = false; ///< its surface may run on into a neighbour's: see seams.hpp
    std::uint32_t hull = 0;
    Surface surface{};
    float rollingFriction = 0;
    std::uint32_t serial = 0;
    std::uint32_t shapeSerial = 0;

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
    void scale(float factor) {
        *this = {{factor * points[0], factor * points[1]}, factor * friction, factor * rolling};
    }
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
    /// Each body's pairs form a list. A link is twice the pair's index, plus the body's side.
    std::array<std::uint32_t, 2> next{none, none};
    std::array<std::uint32_t, 2> previous{none, none};
    std::array<float, 2> rebounds{}; ///< the parting speeds that a bounce in this substep asks for
    float rollingFriction = 0;
    std::uint64_t key = 0; ///< its parts' serials, the older first
    /// If its contact was rigid in the last step: by how much `impulses` have been scaled down, to
    /// what a soft contact could start from.
    float excess = 1;
    float excuse = 0;             ///< the overlap that counts as touching: see excuses.hpp
    std::uint32_t rigidUntil = 0; ///< that step's number, plus 1
    bool solid = false;           ///< it is in State::solidPairs, or about to be
    bool sensing = false;
    bool fluid = false;
    bool steers = false; ///< its points are on a face ahead, in a hollow

    void prefetch() const {
        fetchLine(&armsA);
        fetchLine(&normal);
        fetchLine(&parts);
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
        Special = 4, ///< as in BlockHeader
        Bouncy = 8,
        Delicate = 16, ///< it is one that a soft contact would get wrong
        Conveys = 32,
        Excused = 64,
        Linked = 128 ///< B has a joint, and A is not dynamic
    };

    std::uint32_t id = 0;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint8_t flags = 0;

    [[nodiscard]] bool has(unsigned wanted) const { return (flags & wanted) == wanted; }
};

struct SolidPair {
    std::uint64_t key = 0; ///< as in Pair
    Edge edge{};           ///< between bodies. As a change, one with no id takes the pair out.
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
struct alignas(32) Movement {
    Short2 made{}; ///< in the last step
    Short2 coming{};
    float turnMade = 0;
    float turnComing = 0;
    Short2 unused{}; ///< each half is read whole
};

/// A joint's reaction impulses in the substeps of the last 1/60 s.
struct BreakWindow {
    std::vector<Wrench> impulses{};
    std::uint32_t next = 0;
};

/// What a joint did, as means over the last step.
struct Reaction {
    std::array<Wrench, maxJointBodies> loads{};
    double torque = 0; ///< on B, about anchor B
    double motorEffort = 0;
    double firstRowForce = 0;
    double size = 0; ///< of the force on B, if it turns so fast that its mean falls short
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
    bool turning = false; ///< its motor is
    bool changed = false; ///< it is in State::changedJoints

    std::array<double, maxJointRows> rowForces{};  ///< in the last substep
    std::array<double, maxJointRows> slowRates{};  ///< of its Sway rows
    std::array<double, maxJointRows> curvatures{}; ///< the first guess for the next substep
    BreakWindow window{};
    Reaction reaction{};
};

/// Any joint as the plan sees it, and all that the solvers need of a stiff pivot or weld. The wide
/// kernels read and write it in groups of four doubles.
struct alignas(64) Hinge {
    /// What it has beside its pin.
    enum Shape : std::uint8_t {
        Limit = 1,
        Motor = 2,
        Spring = 4,
        Locked = 8, ///< it is a weld
        Other = 16  ///< it is no hinge
    };

    double reference = 0;
    std::array<std::uint32_t, maxJointBodies> bodies{};
    float surplus = 0; ///< of its mechanism, if it is the first: see geometric_stiffness.hpp
    std::uint8_t shape = Other;
    bool passive : 1 = false; ///< it is a hinge, and no motor drives it
    bool suitsWide : 1 = false;
    bool used : 1 = false; ///< its loads are here, and not in Joint
    bool iterative : 1 = false;
    bool internal : 1 = true; ///< its forces on A and B are equal and opposite
    bool conflicting = false;

    std::array<Vec2, 2> anchors{}; ///< from each body's centre, in its frame

    Vec2 force{}; ///< this and the next two: in the last substep
    double limitTorque = 0;
    double motorTorque = 0;

    Vec2 meanForce{}; ///< this and the next two: over the last step
    double meanTorque = 0;
    double meanMotorTorque = 0;

    double min = 0;
    double max = 0;
    double motorSpeed = 0;
    double maxTorque = 0; ///< of its motor

    SpringTerms<double> spring{};
    double springTorque = 0; ///< in the last substep
};

} // namespace fulcrum::detail
