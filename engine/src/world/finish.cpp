// The end of a step: new poses, tunnelling, events, breaks and sleep.
#include "collision/pairs.hpp"
#include "world/edits.hpp"
#include "world/sleep.hpp"
#include "world/stepper.hpp"

#include <utility>

namespace fulcrum::detail {
namespace {

/// Float arithmetic overflows not far above this, so it counts as not finite.
constexpr double wildest = 1e15;

bool isSane(const Arrival& arrival) {
    return std::abs(arrival.velocity.x) + std::abs(arrival.velocity.y) + std::abs(arrival.spin) <
               wildest &&
           std::abs(arrival.centre.x) + std::abs(arrival.centre.y) + std::abs(arrival.angle) <
               1e100;
}

/// A velocity that the solver has left alone keeps all its digits.
Arrival arrivalOf(const Body& body, const Motion& velocity, const Motion& shift, double timeStep) {
    const Motion start = motionOf(body.velocity, body.spin);
    const auto end = [&](double before, float was, float is, float moved) {
        const double steady = timeStep * before;
        const bool untouched = was == is && std::abs(moved - steady) <= 1e-5 * std::abs(steady);
        return untouched ? std::pair(before, steady) : std::pair<double, double>(is, moved);
    };
    const auto [vx, dx] = end(body.velocity.x, start.x, velocity.x, shift.x);
    const auto [vy, dy] = end(body.velocity.y, start.y, velocity.y, shift.y);
    const auto [spin, turn] = end(body.spin, start.turn, velocity.turn, shift.turn);
    return {body.centre + Vec2{dx, dy}, body.angle + turn, {vx, vy}, spin};
}

float normalImpulseOf(const Pair& pair) { return pair.points[0].total + pair.points[1].total; }

bool touchesNow(const Pair& pair) {
    return normalImpulseOf(pair) > 0 || pair.endGap < (pair.touching ? 2.5 : 1) * touchDistance;
}

bool hitsNow(const State& state, const Pair& pair) {
    return pair.approach > 0 && pair.approach >= state.def.hitSpeed && normalImpulseOf(pair) > 0;
}

/// The contact's point that took most of the blow, at the end of the step.
HitEvent hitOf(const State& state, const Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const double share = pair.points[1].total / normalImpulseOf(pair);
    const Vec2 normal = pair.normal.wide();
    const Vec2 arm = lerp(pair.points[0].armA.wide(), pair.points[1].armA.wide(), share);
    // `approach` is from the start of the step, and the bodies fell on until they met.
    const double gap = std::max(pair.points[share > 0.5 ? 1 : 0].separation, 0.0F);
    const double wait = std::min(gap / pair.approach, state.def.timeStep);
    const Vec2 pull = freeAcceleration(state, b, {}) - freeAcceleration(state, a, {});
    const double speed = pair.approach - dot(pull, normal) * (wait + state.substep() / 2);
    return {state.shapeId(pair.parts[0]),
            state.shapeId(pair.parts[1]),
            a.centre + arm + wait * a.velocity,
            normal,
            speed,
            normalImpulseOf(pair)};
}

/// Forgets the impulses that a diverged body has spoilt.
void scrub(State& state, std::uint32_t body) {
    state.eachPair(body, [&](std::uint32_t id) {
        Pair& pair = state.pairs[id];
        for (Pair::Point& point : pair.points) {
            point.impulse = point.total = 0;
        }
        pair.frictionImpulse = pair.frictionTotal = pair.rollingImpulse = pair.rollingTotal = 0;
    });
    for (const std::uint32_t joint : state.infos[body].joints) {
        forgetLoads(state.joints[joint]);
    }
}

} // namespace

void Stepper::reportContacts(State& state) {
    newsworthy_.resize(state.solidPairs.size());
    pool_.forEach(newsworthy_.size(), 1024, [&](std::size_t i) {
        const Pair& pair = state.pairs[state.solidPairs[i]];
        newsworthy_[i] = touchesNow(pair) != pair.touching || pair.justHit || hitsNow(state, pair);
    });
    for (std::size_t i = 0; i < newsworthy_.size(); ++i) {
        if (newsworthy_[i] == 0) {
            continue;
        }
        Pair& pair = state.pairs[state.solidPairs[i]];
        if (touchesNow(pair)) {
            setTouching(state, pair, true);
        } else {
            narrow_.ended.push_back(state.solidPairs[i]);
        }
        // One blow can straddle two steps.
        const bool hit = hitsNow(state, pair);
        if (hit && !pair.justHit) {
            state.coming.hits.push_back(hitOf(state, pair));
        }
        pair.justHit = hit;
    }
    endTouches(state, narrow_);
}

void Stepper::moveBodies(State& state) {
    travels_.resize(state.awake.size());
    outcomes_.resize(state.awake.size());
    pool_.forEach(state.awake.size() - 1, 128, [&](std::size_t i) { moveBody(state, i + 1); });
}

void Stepper::moveBody(State& state, std::size_t slot) {
    Body& body = state.bodies[state.awake[slot]];
    const double timeStep = state.def.timeStep;
    const std::optional<Arrival> solved = std::exchange(arrivals_[slot], std::nullopt);
    Arrival end = solved
                      ? *solved
                      : arrivalOf(body, motions_.velocities[slot], motions_.shifts[slot], timeStep);
    Outcome& outcome = outcomes_[slot];
    outcome = {.diverged = !isSane(end)};
    if (outcome.diverged) {
        end = {body.centre, body.angle};
        body.velocity = {};
        body.spin = 0;
    }
    const Travel whole{end.centre - body.centre, end.angle - body.angle};
    travels_[slot] = {whole.shift - end.jump, whole.turn - end.jumpAngle};
    body.acceleration = (end.velocity - body.velocity) / timeStep;
    body.angularAcceleration = (end.spin - body.spin) / timeStep;
    body.centre = end.centre;
    body.rotation = whole.turn == 0 ? body.rotation : rotation(end.angle);
    body.angle = end.angle;
    body.velocity = end.velocity;
    body.spin = end.spin;
    if (!solved || outcome.diverged) {
        body.slowSpin = end.spin;
    }

    const double speed =
        std::max(length(body.velocity) + std::abs(body.spin) * body.reach,
                 (length(whole.shift) + std::abs(whole.turn) * body.reach) / timeStep);
    const bool quiet = body.canSleep && speed < state.def.sleepSpeed;
    body.quietTime = quiet ? body.quietTime + timeStep : 0;
    outcome.fast = body.dynamic() && length(travels_[slot].shift) > 0.5 * body.thickness;
    outcome.refit = needsRefit(state, state.awake[slot]);
}

void Stepper::stopTunnelling(State& state) {
    scratch_.clear();
    for (std::uint32_t slot = 1; slot < outcomes_.size(); ++slot) {
        if (outcomes_[slot].fast) {
            scratch_.push_back(slot);
        }
    }
    pool_.forEach(scratch_.size(), 32, [&](std::size_t i) {
        outcomes_[scratch_[i]].share = clearShare(state, state.awake[scratch_[i]], travels_);
    });
    for (const std::uint32_t slot : scratch_) {
        if (const double lost = 1 - outcomes_[slot].share; lost > 0) {
            Body& body = state.bodies[state.awake[slot]];
            body.centre -= lost * travels_[slot].shift;
            body.angle -= lost * travels_[slot].turn;
            body.rotation = rotation(body.angle);
            outcomes_[slot].refit = true;
        }
    }
}

void Stepper::settle(State& state) {
    for (std::size_t slot = 1; slot < outcomes_.size(); ++slot) {
        if (outcomes_[slot].diverged) {
            state.coming.diverged.push_back(state.bodyId(state.awake[slot]));
            scrub(state, state.awake[slot]);
        }
    }
    if (state.def.sleep) {
        sleepIslands(state, plan_.islands, plan_.conveyorPairs, scratch_);
    }
    for (const std::unique_ptr<Mechanism>& mechanism : plan_.mechanisms) {
        for (const BreakEvent& event : mechanism->breaks()) {
            state.coming.breaks.push_back(event);
            breakOff(state, event.joint.index);
        }
    }
    std::ranges::sort(state.coming.breaks, {},
                      [](const BreakEvent& event) { return std::pair(event.time, event.joint); });
}

} // namespace fulcrum::detail
