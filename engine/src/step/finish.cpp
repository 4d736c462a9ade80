// The end of a step: new poses, tunnelling, events, breaks and sleep.
#include "base/prefetch.hpp"
#include "base/rotations.hpp"
#include "joints/hinge.hpp"
#include "joints/removal.hpp"
#include "state/awake.hpp"
#include "step/sleep.hpp"
#include "step/stepper.hpp"

#include <utility>

namespace fulcrum::detail {
namespace {

/// Float arithmetic overflows not far above this, so it counts as not finite.
constexpr double wildest = 1e15;
constexpr std::size_t bodiesPerChore = 128;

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

/// Forgets the impulses that a diverged body has spoilt.
void scrub(State& state, std::uint32_t body) {
    state.eachPair(
        body, [&](std::uint32_t id) { state.pairs[id].impulses = state.pairs[id].totals = {}; });
    for (const std::uint32_t joint : state.infos[body].joints) {
        forgetLoads(state, joint);
    }
}

} // namespace

void Stepper::reportContacts(State& state, const Kernels& kernels) {
    for (const std::uint32_t id : plan_.rigidPairs) {
        reports_.note(state, id, 0);
    }
    const auto fetch = [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        fetchLine(&pair.armsA);
        fetchLine(&pair.parts);
    };
    plan_.contacts.runAndRead(
        kernels.contacts.unpack, input_, pool_, fetch,
        [&](std::uint32_t id, std::size_t task) { reports_.note(state, id, task); });
    reports_.publish(state, narrow_);
}

void Stepper::moveBodies(State& state) {
    const std::size_t count = state.awake.size() - 1;
    freeFlight_.update(state, motions_, plan_);
    travels_.resize(count + 1);
    outcomes_.resize(count + 1);
    chores_.resize(std::max(chores_.size(), (count + bodiesPerChore - 1) / bodiesPerChore));
    pool_.forBlocks(count, bodiesPerChore, [&](std::size_t begin, std::size_t end) {
        moveSome(state, static_cast<std::uint32_t>(begin + 1),
                 static_cast<std::uint32_t>(end - begin), chores_[begin / bodiesPerChore]);
    });
}

// Short loops let the processor work on several bodies at once.
void Stepper::moveSome(State& state, std::uint32_t first, std::uint32_t count, Chores& chores) {
    const std::uint32_t* awake = &state.awake[first];
    const std::size_t last = state.awake.size() - 1 - first;
    const double perStep = 1 / state.def.timeStep;
    std::array<Travel, bodiesPerChore> moves;
    std::array<double, bodiesPerChore> angles;
    std::array<Rotation, bodiesPerChore> rotations;
    std::array<std::uint32_t, bodiesPerChore> strays;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Body& later = state.bodies[awake[std::min<std::size_t>(i + 12, last)]];
        later.prefetch();
        fetchLine(&later.reach);
        Body& body = state.bodies[awake[i]];
        moves[i] = moveBody(state, body, first + i, perStep, chores);
        angles[i] = body.angle;
    }
    findRotations(std::span(angles).first(count), rotations.data());
    std::size_t strayCount = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (moves[i].turn != 0) {
            state.bodies[awake[i]].rotation = rotations[i];
        }
        strays[strayCount] = first + i;
        strayCount += noteMove(state, first + i, moves[i], chores) ? 1 : 0;
    }
    refitBodies(state, std::span(strays).first(strayCount), chores);
}

[[gnu::always_inline]] inline Travel Stepper::moveBody(State& state, Body& body, std::uint32_t slot,
                                                       double perStep, Chores& chores) {
    const double timeStep = state.def.timeStep;
    const bool solved = motions_.standings[slot].arrived;
    Arrival end = solved
                      ? motions_.arrivals[slot]
                      : arrivalOf(body, motions_.velocities[slot], motions_.shifts[slot], timeStep);
    if (!solved && body.halvings != 0) {
        body.halvings = 0;
    }
    const Travel excess = freeFlight_.excessOf(state, motions_, plan_, slot, end);
    end.centre -= excess.shift;
    end.angle -= excess.turn;
    if (!isSane(end)) {
        chores.diverged.push_back(state.awake[slot]);
        end = {.centre = body.centre, .angle = body.angle};
        body.velocity = {};
        body.spin = body.slowSpin = 0;
    }
    const Travel whole{end.centre - body.centre, end.angle - body.angle};
    travels_[slot] = {whole.shift - end.jump, whole.turn - end.jumpAngle};
    body.acceleration = perStep * (end.velocity - body.velocity);
    body.angularAcceleration = perStep * (end.spin - body.spin);
    body.centre = end.centre;
    body.angle = end.angle;
    body.velocity = end.velocity;
    body.spin = end.spin;
    body.slowSpin = solved ? body.slowSpin : end.spin;
    return whole;
}

inline bool Stepper::noteMove(State& state, std::uint32_t slot, const Travel& whole,
                              Chores& chores) {
    const std::uint32_t index = state.awake[slot];
    Body& body = state.bodies[index];
    const Travel& travel = travels_[slot];
    const double timeStep = state.def.timeStep;
    const double made = length(whole.shift) + std::abs(whole.turn) * body.reach;
    const double coming = timeStep * (length(body.velocity) + std::abs(body.spin) * body.reach);
    bool rested = false;
    if (state.def.sleep && body.canSleep &&
        std::max(made, coming) < timeStep * state.def.sleepSpeed) {
        rested = hasRested(body, std::min(made, coming), plan_.contactsInIsland(slot), state.def);
    } else {
        body.quietTime = body.quietTravel = 0;
    }
    outcomes_[slot] = {.restless = !rested, .kinematic = !body.dynamic()};
    const bool fast = 4 * dot(travel.shift, travel.shift) > body.thickness * body.thickness;
    if (std::exchange(body.pressed, false) ||
        (fast && body.dynamic() && passedNearObstacle(state, body, travel))) {
        chores.fast.push_back(index);
    }
    state.movements[index] = {Short2::of(whole.shift), Short2::of(timeStep * body.velocity),
                              static_cast<float>(std::abs(whole.turn) * body.sweep),
                              static_cast<float>(timeStep * std::abs(body.spin) * body.sweep)};
    body.slack -= static_cast<float>(made);
    return body.slack < coming;
}

void Stepper::refitBodies(State& state, std::span<const std::uint32_t> slots, Chores& chores) {
    for (const std::uint32_t slot : slots) {
        if (const std::uint32_t part = state.bodies[state.awake[slot]].firstPart; part != none) {
            fetchLine(&state.parts[part]);
            state.grid.prefetchItem(part);
        }
    }
    const double pace = paceOf(state.def);
    for (const std::uint32_t slot : slots) {
        const std::uint32_t index = state.awake[slot];
        findPlacements(state, index, pace, !state.bodies[index].bullet && plan_.isHemmedIn(slot),
                       chores.placements);
    }
}

void Stepper::stopTunnelling(State& state) {
    pool_.forEach(chores_.size(), 1, [&](std::size_t i) {
        for (const std::uint32_t body : chores_[i].fast) {
            if (const SetBack back = findSetBack(state, body, travels_); back.share < 1) {
                chores_[i].setBacks.push_back(back);
            }
        }
        chores_[i].fast.clear();
    });
}

void Stepper::placeParts(State& state) {
    const auto place = [&] {
        for (const Chores& chores : chores_) {
            eachFetched<Placement>(
                chores.placements,
                [&](const Placement& next) { state.grid.prefetchItem(next.part); },
                [&](const Placement& next) { state.grid.prefetchBlock(next.part); },
                [&](const Placement& it) { state.grid.place(it.part, it.bounds, it.kind); });
        }
    };
    pool_.both([&] { narrow_.finish(state); }, place);
    for (Chores& chores : chores_) {
        for (const SetBack& back : chores.setBacks) {
            setBack(state, back, travels_);
            refit(state, back.body);
        }
        chores.placements.clear();
        chores.setBacks.clear();
    }
}

/// Puts to sleep each island whose bodies have all been quiet for long enough.
void Stepper::sleepIslands(State& state) {
    restless_.assign(state.awake.size(), 0);
    const auto mark = [&](std::uint32_t body) {
        restless_[plan_.islands[state.bodies[body].slot]] = 1;
    };
    for (std::size_t slot = 1; slot < state.awake.size(); ++slot) {
        const Outcome outcome = outcomes_[slot];
        restless_[outcome.restless || outcome.kinematic ? plan_.islands[slot] : 0] = 1;
    }
    const auto calm = [&](std::uint32_t island) { return restless_[island] == 0; };
    if (std::ranges::none_of(plan_.islands.subspan(1), calm)) {
        return;
    }
    for (std::size_t slot = 1; slot < state.awake.size(); ++slot) {
        if (outcomes_[slot].kinematic) {
            eachNeighbour(state, state.awake[slot], mark);
        }
    }
    for (const std::uint32_t id : plan_.conveyorPairs) {
        std::ranges::for_each(state.pairs[id].bodies, mark);
    }
    for (const std::uint32_t id : plan_.mechanisms.activeJoints) {
        if (isTurning(state, id)) {
            std::ranges::for_each(state.joints[id].bodies, mark);
        }
    }
    // From the back, so that the body which fills a freed slot has been seen already.
    for (std::size_t slot = state.awake.size() - 1; slot > 0; --slot) {
        if (calm(plan_.islands[slot])) {
            sleepBody(state, state.awake[slot]);
        }
    }
}

void Stepper::settle(State& state) {
    for (Chores& chores : chores_) {
        for (const std::uint32_t body : chores.diverged) {
            state.coming.diverged.push_back(state.bodyId(body));
            scrub(state, body);
        }
        chores.diverged.clear();
    }
    if (state.def.sleep) {
        sleepIslands(state);
    }
    direct_.takeBreaks(state.coming.breaks);
    std::ranges::sort(state.coming.breaks, {},
                      [](const BreakEvent& event) { return std::pair(event.time, event.joint); });
    for (const BreakEvent& event : state.coming.breaks) {
        breakOff(state, event.joint.index);
    }
}

} // namespace fulcrum::detail
