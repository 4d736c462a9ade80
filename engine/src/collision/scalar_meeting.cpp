#include "collision/scalar_meeting.hpp"

#include "collision/continuous.hpp"
#include "collision/seams.hpp"

namespace fulcrum::detail {
namespace {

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
    return collide(state.hulls[pair.hulls[0]], state.hulls[pair.hulls[1]], seenFrom(a, b), margin);
}

Meeting meetingNow(const State& state, const Pair& pair, double margin) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Pose poseA{{}, a.rotation};
    const Pose poseB{b.centre - a.centre, b.rotation};
    return {collideAt(state, pair, poseA, poseB, margin), poseA, poseB};
}

/// The most that the bodies' spins add to the speed at which a pair closes.
double turningOf(const State& state, const Pair& pair) {
    return std::abs(state.bodies[pair.bodies[0]].spin) * state.hulls[pair.hulls[0]].sweep +
           std::abs(state.bodies[pair.bodies[1]].spin) * state.hulls[pair.hulls[1]].sweep;
}

/// The contact that the pair will have when it meets, if it does so within `duration`.
Meeting meetingAhead(const State& state, const Pair& pair, const Meeting& now, double margin,
                     double duration) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Flight flightA{&state.hulls[pair.hulls[0]].convex, now.a, a.velocity, a.spin};
    const Flight flightB{&state.hulls[pair.hulls[1]].convex, now.b, b.velocity, b.spin};
    const std::optional<double> time = timeOfImpact(flightA, flightB, duration);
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
    const double step = state.def.timeStep;
    const double closing = step * (dot(a.velocity - b.velocity, normal) + turningOf(state, pair));
    // A fall goes farther than its present speed says.
    const double fall =
        a.dynamic() ? 0
                    : std::max(-step * step * b.gravityScale * dot(state.def.gravity, normal), 0.0);
    if (closing + fall < meeting.manifold.gap()) {
        // Its present flight would not notice the contact, so keeping it does no harm.
        meeting.manifold.count = pair.route == Route::Wary ? meeting.manifold.count : 0;
        return;
    }
    // Between loose bodies a short way apart, the contact of now is as good, and far cheaper.
    if (!a.dynamic() || travel > 0.25 * std::min(a.thickness, b.thickness) ||
        pair.surface.restitution > 0) {
        meeting = meetingAhead(state, pair, meeting, marginOf(state, pair) + travel,
                               step + step * fall / std::max({closing, fall, touchDistance}));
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
Impulses carriedImpulses(const Pair& pair, const std::array<Short2, 2>& armsB, std::size_t count) {
    Impulses impulses = pair.impulses;
    if (pair.pointCount != count) {
        const auto offset = [&](std::size_t i) { return length(armsB[i].wide() - pair.arm(1, 0)); };
        impulses.points = {};
        impulses.points[count == 1 || offset(0) < offset(1) ? 0 : 1] = pair.impulses.normal();
    }
    return impulses;
}

/// Readies a pair's points for the step.
void startStep(const State& state, Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Vec2 normal = pair.normal.wide();
    double approach = 0;
    double slip = 0;
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        const Vec2 velocity = b.velocityAt(pair.arm(1, i)) - a.velocityAt(pair.arm(0, i));
        const double speed = -dot(velocity, normal);
        const bool lands = pair.separations[i] < speed * state.def.timeStep + touchDistance;
        approach = std::max(approach, lands ? speed : 0);
        slip = cross(normal, velocity) + pair.surface.speed;
    }
    pair.foundGap = pair.leastSeparation();
    pair.approach = static_cast<float>(approach);
    pair.grip =
        std::abs(slip) < stickingSpeed ? pair.surface.staticFriction : pair.surface.friction;
}

void storePoints(const State& state, Pair& pair, const Meeting& meeting) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Manifold& manifold = meeting.manifold;
    const Vec2 normal = rotate(meeting.a.rotation, manifold.normal);
    std::array<Short2, 2> armsB{};
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const Manifold::Point& point = manifold.points[i];
        const Vec2 armA = rotate(meeting.a.rotation, point.onA);
        const Vec2 armB =
            armA + point.separation * normal + (meeting.a.position - meeting.b.position);
        const double closed = meeting.time * dot(a.velocityAt(armA) - b.velocityAt(armB), normal);
        pair.armsA[i] = Short2::of(armA);
        armsB[i] = Short2::of(armB);
        pair.separations[i] = static_cast<float>(point.separation + closed);
    }
    const bool alike =
        pair.pointCount > 0 && manifold.count > 0 && dot(normal, pair.normal.wide()) > 0.7;
    pair.impulses = alike ? carriedImpulses(pair, armsB, manifold.count) : Impulses{};
    pair.armsB = armsB;
    pair.pointCount = static_cast<std::uint8_t>(manifold.count);
    pair.normal = Short2::of(normal);
    startStep(state, pair);
}

PairChange keepMeeting(const State& state, Pair& pair, Meeting& meeting, double margin) {
    Manifold& manifold = meeting.manifold;
    pair.steers = false;
    if (manifold.count > 0 && hasSeams(state, pair)) {
        dropCoveredPoints(state, pair, seenFrom(meeting.a, meeting.b), margin, manifold);
        if (manifold.count == 0) {
            const Body& a = state.bodies[pair.bodies[0]];
            const Body& b = state.bodies[pair.bodies[1]];
            meeting = {.a = {{}, a.rotation}, .b = {b.centre - a.centre, b.rotation}};
            const Vec2 travel =
                state.def.timeStep * (b.velocity - a.velocityAt(meeting.b.position));
            manifold = faceAhead(state, pair, seenFrom(meeting.a, meeting.b),
                                 unrotate(a.rotation, travel));
            pair.steers = manifold.count > 0;
        }
    }
    if (manifold.count > 0 && passesOneWay(state, pair, meeting)) {
        manifold.count = 0;
    }
    if (manifold.count == 0 && pair.pointCount == 0) {
        return PairChange::Apart;
    }
    const bool changed = (manifold.count == 0) != (pair.pointCount == 0);
    storePoints(state, pair, meeting);
    return changed ? PairChange::Points : PairChange::None;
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
    if (travel < b.thickness) {
        return false;
    }
    const double step = state.def.timeStep;
    const Meeting ahead = meetingAhead(state, pair, now, contactMargin, step);
    if (ahead.manifold.count == 0) {
        return false;
    }
    // One that starts in touch may be on its way in, or only leaving or sliding by.
    const Vec2 arm = rotate(ahead.a.rotation, ahead.manifold.points[0].onA);
    const Vec2 closing =
        a.velocityAt(arm) - b.velocityAt(arm + ahead.a.position - ahead.b.position);
    if (ahead.time == 0 && step * dot(closing, rotate(ahead.a.rotation, ahead.manifold.normal)) <=
                               ahead.manifold.gap() + 1e-9) {
        return false;
    }
    // The next step will notice it only if it ends this one inside, however far it falls meanwhile.
    const auto endsInside = [&](double falling) {
        const auto endOf = [&](const Body& body, const Pose& start) {
            const Vec2 gain =
                (body.dynamic() ? falling * body.gravityScale : 0) * state.def.gravity;
            return Flight{nullptr, start, body.velocity + gain, body.spin}.at(step);
        };
        const Manifold after = collideAt(state, pair, endOf(a, now.a), endOf(b, now.b), 0);
        return after.count > 0 && after.gap() < -touchDistance;
    };
    // If it has been reported already, it must not seem to leave on its way in.
    return pair.touching || !endsInside(0) || !endsInside(step);
}

} // namespace

double marginOf(const State& state, const Pair& pair) {
    const double pace = paceOf(state.def);
    return std::min(marginOf(state.hulls[pair.hulls[0]], pace),
                    marginOf(state.hulls[pair.hulls[1]], pace));
}

float leewayOf(const State& state, const Pair& pair) {
    if (!pair.touching || pair.approach >= state.def.hitSpeed || pair.foundGap > partingGap ||
        pair.surface.staticFriction != pair.surface.friction) {
        return 0;
    }
    const float ofB = state.hulls[pair.hulls[1]].gauge.thickness;
    const float ofA =
        state.bodies[pair.bodies[0]].dynamic() ? state.hulls[pair.hulls[0]].gauge.thickness : ofB;
    return std::min(leewayShare * static_cast<float>(pair.pointCount) * std::min(ofA, ofB),
                    mostLeeway);
}

PairChange updatePair(const State& state, Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const double travel =
        state.def.timeStep * (length(b.velocity - a.velocity) + turningOf(state, pair));
    const double margin = marginOf(state, pair);
    Meeting meeting = meetingNow(state, pair, margin + travel);
    if (pair.sensing) {
        const bool changed = senses(state, pair, meeting, travel) != pair.touching;
        return changed ? PairChange::Sensed : pair.touching ? PairChange::None : PairChange::Apart;
    }
    const Manifold& manifold = meeting.manifold;
    // A quick body may only be passing close by.
    const bool passing = !pair.touching && travel > (a.dynamic() ? 2 * margin : manifold.gap());
    if (manifold.count > 0 && manifold.gap() > (passing ? touchDistance : margin)) {
        lookAhead(state, pair, meeting, travel);
    }
    return keepMeeting(state, pair, meeting, margin + travel);
}

PairChange meetWithin(const State& state, Pair& pair, double distance) {
    Meeting meeting = meetingNow(state, pair, distance);
    return keepMeeting(state, pair, meeting, distance);
}

} // namespace fulcrum::detail
