#include "collision/narrow_phase.hpp"

#include "collision/continuous.hpp"
#include "collision/pairs.hpp"
#include "collision/seams.hpp"
#include "world/sleep.hpp"

namespace fulcrum::detail {
namespace {

/// Slower slip than this, in m/s, is held by static friction.
constexpr double stickingSpeed = 0.01;

/// A manifold, with the poses that it holds for: `time` into the step, and with A's centre at the
/// start as zero.
struct Meeting {
    Manifold manifold{};
    Pose a{};
    Pose b{};
    double time = 0;
};

Manifold collideAt(const State& state, const Pair& pair, const Pose& a, const Pose& b,
                   double margin) {
    return collide(state.parts[pair.parts[0]].hull, state.parts[pair.parts[1]].hull,
                   {a.toLocal(b.position), inverse(a.rotation) * b.rotation}, margin);
}

/// The most that the gap between two bodies can close in a step.
double closingBound(const Body& a, const Body& b, double timeStep) {
    return timeStep * (length(b.velocity - a.velocity) + std::abs(a.spin) * a.sweep +
                       std::abs(b.spin) * b.sweep);
}

/// The contact that the pair will have when it meets, if it does so in this step.
Meeting meetingAhead(const State& state, const Pair& pair, const Meeting& now, double margin) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Flight flightA{&state.parts[pair.parts[0]].hull.convex, now.a, a.velocity, a.spin};
    const Flight flightB{&state.parts[pair.parts[1]].hull.convex, now.b, b.velocity, b.spin};
    const std::optional<double> time = timeOfImpact(flightA, flightB, state.def.timeStep);
    if (!time) {
        return {};
    }
    const Pose poseA = flightA.at(*time);
    const Pose poseB = flightB.at(*time);
    return {collideAt(state, pair, poseA, poseB, margin), poseA, poseB, *time};
}

/// Replaces a meeting that is still some way off by the one to come, or by none.
void lookAhead(const State& state, const Pair& pair, Meeting& meeting, double travel) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Vec2 normal = rotate(a.rotation, meeting.manifold.normal);
    const double closing =
        state.def.timeStep * (dot(a.velocity - b.velocity, normal) + std::abs(a.spin) * a.sweep +
                              std::abs(b.spin) * b.sweep);
    if (closing < meeting.manifold.gap()) {
        meeting.manifold.count = 0;
        return;
    }
    // Between loose bodies a short way apart, the contact of now is as good, and far cheaper.
    if (!a.dynamic() || travel > 0.25 * std::min(a.thickness, b.thickness) ||
        pair.restitution > 0) {
        meeting = meetingAhead(state, pair, meeting, contactMargin + travel);
    }
}

/// A one-way shape holds what comes from its +y side, and has not already got into it.
bool passesOneWay(const State& state, const Pair& pair, const Meeting& meeting) {
    const Vec2 normal = rotate(meeting.a.rotation, meeting.manifold.normal);
    for (std::size_t side = 0; side < 2; ++side) {
        if (state.parts[pair.parts[side]].oneWay) {
            const Rotation facing = state.bodies[pair.bodies[side]].rotation *
                                    rotation(state.shapeOf(pair.parts[side]).angle);
            const double above = dot(rotate(facing, {0, 1}), side == 0 ? normal : -normal);
            if (above < 0.5 || (pair.pointCount == 0 && meeting.manifold.gap() < -contactMargin)) {
                return true;
            }
        }
    }
    return false;
}

/// Points are ordered along the tangent, so they match by place, and a load is never lost when
/// their number changes.
std::array<float, 2> carriedImpulses(const Pair& pair, const std::array<Pair::Point, 2>& points,
                                     std::size_t count) {
    if (pair.pointCount == count) {
        return {pair.points[0].impulse, pair.points[1].impulse};
    }
    if (count == 1) {
        return {pair.points[0].impulse + pair.points[1].impulse, 0};
    }
    const auto offset = [&](std::size_t i) {
        return length(points[i].armB.wide() - pair.points[0].armB.wide());
    };
    const float impulse = pair.points[0].impulse;
    return offset(0) < offset(1) ? std::array{impulse, 0.0F} : std::array{0.0F, impulse};
}

/// Readies a pair's points for the step.
void startStep(const State& state, Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Vec2 normal = pair.normal.wide();
    double approach = 0;
    double slip = 0;
    for (Pair::Point& point : pair.active()) {
        const Vec2 velocity = b.velocityAt(point.armB.wide()) - a.velocityAt(point.armA.wide());
        const double speed = -dot(velocity, normal);
        if (point.separation < speed * state.def.timeStep + touchDistance) {
            approach = std::max(approach, speed);
        }
        slip = cross(normal, velocity) + pair.surfaceSpeed;
        point.total = point.rebound = 0;
    }
    pair.frictionTotal = pair.rollingTotal = 0;
    pair.approach = static_cast<float>(approach);
    pair.grip = std::abs(slip) < stickingSpeed ? pair.staticFriction : pair.friction;
}

/// Faces that have barely moved on each other keep their points, and only the gaps are updated.
/// The idea is Erin Catto's contact recycling, in Box2D.
bool keepPoints(const State& state, Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Pair::Stance& then = pair.stance;
    const Vec2 shift = b.centre - a.centre - then.offset;
    const double turnA = a.angle - then.angles[0];
    const double turnB = b.angle - then.angles[1];
    const double drift = std::abs(shift.x) + std::abs(shift.y) + std::abs(turnA) * a.reach +
                         std::abs(turnB) * b.reach;
    if (pair.pointCount != 2 || drift >= then.leeway) {
        return false;
    }
    const Vec2 normal = pair.normal.wide();
    for (std::size_t i = 0; i < 2; ++i) {
        Pair::Point& point = pair.points[i];
        const Vec2 moved = shift + perp(turnB * point.armB.wide() - turnA * point.armA.wide());
        point.separation = then.separations[i] + static_cast<float>(dot(moved, normal));
    }
    startStep(state, pair);
    return true;
}

void storePoints(const State& state, Pair& pair, const Meeting& meeting) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Manifold& manifold = meeting.manifold;
    const Vec2 normal = rotate(meeting.a.rotation, manifold.normal);
    std::array<Pair::Point, 2> points{};
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const Manifold::Point& point = manifold.points[i];
        const Vec2 armA = rotate(meeting.a.rotation, point.onA);
        const Vec2 armB =
            armA + point.separation * normal + (meeting.a.position - meeting.b.position);
        const double closed = meeting.time * dot(a.velocityAt(armA) - b.velocityAt(armB), normal);
        points[i] = {Short2::of(armA), Short2::of(armB),
                     static_cast<float>(point.separation + closed)};
    }
    if (pair.pointCount > 0 && manifold.count > 0 && dot(normal, pair.normal.wide()) > 0.7) {
        const std::array<float, 2> impulses = carriedImpulses(pair, points, manifold.count);
        points[0].impulse = impulses[0];
        points[1].impulse = impulses[1];
    } else {
        pair.frictionImpulse = 0;
        pair.rollingImpulse = 0;
    }
    pair.points = points;
    pair.pointCount = static_cast<std::uint8_t>(manifold.count);
    pair.normal = Short2::of(normal);
    const double leeway = 0.01 * std::min({a.dynamic() ? a.thickness : infinity, b.thickness, 0.5});
    pair.stance = {b.centre - a.centre,
                   {a.angle, b.angle},
                   {points[0].separation, points[1].separation},
                   meeting.time == 0 && pair.touching ? static_cast<float>(leeway) : 0};
    startStep(state, pair);
}

/// A sensor also notices what would cross it whole within the step.
bool senses(const State& state, const Pair& pair, const Meeting& now, double travel) {
    if (now.manifold.count == 0) {
        return false;
    }
    if (now.manifold.gap() < 0) {
        return true;
    }
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    if (pair.touching || travel < b.thickness) {
        return false;
    }
    const double step = state.def.timeStep;
    const Manifold after =
        collideAt(state, pair, Flight{nullptr, now.a, a.velocity, a.spin}.at(step),
                  Flight{nullptr, now.b, b.velocity, b.spin}.at(step), 0);
    const Meeting ahead = meetingAhead(state, pair, now, contactMargin);
    return after.count == 0 && ahead.manifold.count > 0 && ahead.time > 0;
}

PairChange updatePair(const State& state, Pair& pair) {
    if (keepPoints(state, pair)) {
        return PairChange::None;
    }
    if (!state.grid.bounds(pair.parts[0]).overlaps(state.grid.bounds(pair.parts[1]))) {
        return PairChange::Parted;
    }
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const double travel = closingBound(a, b, state.def.timeStep);
    const Pose poseA{{}, a.rotation};
    const Pose poseB{b.centre - a.centre, b.rotation};
    Meeting meeting{collideAt(state, pair, poseA, poseB, contactMargin + travel), poseA, poseB};
    if (pair.sensing) {
        const bool changed = senses(state, pair, meeting, travel) != pair.touching;
        return changed ? PairChange::Sensed : PairChange::None;
    }
    Manifold& manifold = meeting.manifold;
    // A quick body may only be passing close by.
    const bool passing = !pair.touching && travel > 2 * contactMargin;
    if (manifold.count > 0 && manifold.gap() > (passing ? touchDistance : contactMargin)) {
        lookAhead(state, pair, meeting, travel);
    }
    if (manifold.count > 0 && !a.dynamic()) {
        dropCoveredPoints(state, pair, meeting.a.toLocal(meeting.b.position), manifold);
    }
    if (manifold.count > 0 && passesOneWay(state, pair, meeting)) {
        manifold.count = 0;
    }
    if (manifold.count == 0 && pair.pointCount == 0) {
        return PairChange::None;
    }
    const bool changed = (manifold.count == 0) != (pair.pointCount == 0);
    storePoints(state, pair, meeting);
    return changed ? PairChange::Points : PairChange::None;
}

void actOn(State& state, std::uint32_t id, PairChange change, NarrowScratch& scratch) {
    Pair& pair = state.pairs[id];
    if (change == PairChange::Parted) {
        scratch.parted.push_back(id);
        pair.pointCount = 0;
        relistPair(state, id);
        return;
    }
    if (change == PairChange::Sensed) {
        setTouching(state, pair, !pair.touching);
    } else {
        relistPair(state, id);
    }
    if (pair.pointCount > 0 || pair.fluid) {
        for (const std::uint32_t body : pair.bodies) {
            if (!state.bodies[body].awake()) {
                wakeBody(state, body);
            }
        }
    } else if (!pair.sensing && pair.touching) {
        scratch.ended.push_back(id);
    }
}

} // namespace

void updatePairs(State& state, ThreadPool& pool, NarrowScratch& scratch) {
    // Waking adds pairs to the end of the list, and they get their turn too.
    for (std::size_t first = 0; first < state.livePairs.size();) {
        const std::size_t count = state.livePairs.size() - first;
        scratch.changes.resize(count);
        pool.forEach(count, 128, [&](std::size_t i) {
            scratch.changes[i] = updatePair(state, state.pairs[state.livePairs[first + i]]);
        });
        for (std::size_t i = 0; i < count; ++i) {
            if (scratch.changes[i] != PairChange::None) {
                actOn(state, state.livePairs[first + i], scratch.changes[i], scratch);
            }
        }
        first += count;
    }
}

void endTouches(State& state, NarrowScratch& scratch) {
    for (const std::uint32_t id : scratch.ended) {
        setTouching(state, state.pairs[id], false);
    }
    for (const std::uint32_t id : scratch.parted) {
        destroyPair(state, id);
    }
    scratch.ended.clear();
    scratch.parted.clear();
}

} // namespace fulcrum::detail
