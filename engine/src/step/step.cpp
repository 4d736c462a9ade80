// The order of a step, up to the end of the solver.
#include "solver/plan/excuses.hpp"
#include "step/loads.hpp"
#include "step/stepper.hpp"

#include <chrono>

namespace fulcrum::detail {
namespace {

constexpr std::size_t bodiesPerTask = 256;
/// Rounding builds up in a warm start that is only repeated, so every fourth is from the impulses.
constexpr int warmStartPeriod = 4;

class Stopwatch {
public:
    /// Milliseconds since the last lap.
    double lap() {
        const auto now = std::chrono::steady_clock::now();
        const double elapsed = std::chrono::duration<double, std::milli>(now - last_).count();
        last_ = now;
        return elapsed;
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

Kernels kernelsFor(VectorWidth width) {
#if defined(__x86_64__)
    const bool eight = width != VectorWidth::Four && __builtin_cpu_supports("avx2") != 0 &&
                       __builtin_cpu_supports("bmi") != 0 && __builtin_cpu_supports("bmi2") != 0;
    if (eight) {
        const bool masks =
            width == VectorWidth::Widest && __builtin_cpu_supports("avx512vl") != 0 &&
            __builtin_cpu_supports("avx512dq") != 0 && __builtin_cpu_supports("avx512bw") != 0;
        return masks ? maskedKernels() : eightWideKernels();
    }
#endif
    static_cast<void>(width);
    return fourWideKernels();
}

/// Threads gain nothing on a few hundred things.
unsigned threadsFor(const State& state, unsigned wanted) {
    const std::size_t work =
        state.awake.size() + state.livePairs.size() + 4 * state.awakeJoints.size();
    if (work < 800) {
        return 1;
    }
    const unsigned threads = wanted > 0 ? wanted : std::thread::hardware_concurrency();
    return std::clamp(threads, 1U, wanted > 0 ? 256U : 16U);
}

/// `turn` is the spring's angular frequency times the substep.
Softness softnessOf(double turn, double dampingRatio, double h) {
    const double resistance = turn * (2 * dampingRatio + turn);
    return {static_cast<float>(turn * turn / (resistance * h)),
            static_cast<float>(resistance / (1 + resistance))};
}

/// The most that forces can add to the speed between two bodies in a substep, and a half.
float mostGainOf(const State& state, const Motions& motions) {
    double most = 0;
    for (std::size_t slot = 1; slot < state.awake.size(); ++slot) {
        const Vec2 pull =
            freeAcceleration(state, state.bodies[state.awake[slot]], motions.loads[slot]);
        most = std::max(most, dot(pull, pull));
    }
    return static_cast<float>(3 * state.substep() * std::sqrt(most));
}

void clear(Events& events) {
    events.contactBegins.clear();
    events.contactEnds.clear();
    events.hits.clear();
    events.sensorEnters.clear();
    events.sensorLeaves.clear();
    events.sleeps.clear();
    events.wakes.clear();
    events.breaks.clear();
    events.diverged.clear();
}

} // namespace

Profile Stepper::step(State& state, Execution execution) {
    Stopwatch watch;
    const Kernels kernels = kernelsFor(execution.width);
    Profile profile{.threads = threadsFor(state, execution.threads), .lanes = kernels.lanes};
    pool_.rouse(profile.threads);

    findSurges(state, surges_);
    for (const Surge& surge : surges_) {
        widen(state, surge.body, surge.distance);
    }
    finder_.update(state, kernels, pool_);
    profile.broadPhase = watch.lap();
    narrow_.update(state, kernels, pool_);
    for (const Surge& surge : surges_) {
        narrow_.reachOut(state, surge.body, surge.distance);
    }
    profile.narrowPhase = watch.lap();

    prepare(state, kernels);
    profile.prepare = watch.lap();

    direct_.start(state, motions_, plan_.batches, kernels, pool_);
    for (int i = 0; i < state.def.substeps; ++i) {
        substep(state, kernels, i);
    }
    direct_.run(&BatchSolver::finish, pool_);
    profile.solve = watch.lap();

    plan_.mechanisms.wideHinges.runAll(kernels.hinges.unpack, input_, pool_);
    reportContacts(state, kernels);
    withdrawExcuses(state, plan_);
    review_.update(state, motions_, plan_);
    moveBodies(state);
    profile.finish = watch.lap();
    stopTunnelling(state);
    profile.continuous = watch.lap();

    placeParts(state);
    pool_.rest();
    profile.broadPhase += watch.lap();
    settle(state);
    ++state.stepCount;
    std::swap(state.events, state.coming);
    clear(state.coming);
    profile.sleep = watch.lap();
    profile.total = profile.broadPhase + profile.narrowPhase + profile.prepare + profile.solve +
                    profile.finish + profile.continuous + profile.sleep;
    return profile;
}

void Stepper::prepare(State& state, const Kernels& kernels) {
    loadBodies(state);
    const bool replanned = plan_.update(state, motions_, kernels.lanes / 2, pool_);
    for (std::size_t slot = 1; slot < state.awake.size(); ++slot) {
        if (motions_.standings[slot].wall) {
            markOvertaken(state, state.awake[slot]);
        }
    }
    applyExcuses(state, plan_);
    depenetration_.start(state, motions_, plan_);
    Review::start(motions_, plan_);
    integrator_.start(motions_, plan_);
    const double h = state.substep();
    input_ = {.bodies = state.bodies.data(),
              .pairs = state.pairs.data(),
              .hinges = state.hinges.data(),
              .velocities = motions_.velocities.data(),
              .shifts = motions_.shifts.data(),
              .masses = motions_.masses.data(),
              .gains = motions_.gains.data(),
              .stamps = replanned ? nullptr : narrow_.stamps(),
              .stamp = state.stamp(),
              .timeStep = static_cast<float>(state.def.timeStep),
              .substep = static_cast<float>(h),
              .invSubstep = static_cast<float>(1 / h),
              .hitSpeed = static_cast<float>(state.def.hitSpeed),
              .bounceSpeed = static_cast<float>(0.999 * state.def.restitutionThreshold),
              .mostGain = plan_.contactsBounce ? mostGainOf(state, motions_) : 0,
              .mostPush = static_cast<float>(mostPushSpeed * paceOf(state.def)),
              .mostCrush = static_cast<float>(mostCrushSpeed * paceOf(state.def)),
              .betweenBodies = softnessOf(contactTurn, contactDamping, h),
              .againstGround = softnessOf(groundTurn, contactDamping, h),
              .ofHinges = softnessOf(jointTurn, jointDamping, h)};
    plan_.contacts.pack(kernels.contacts.pack, input_, pool_);
    plan_.mechanisms.wideHinges.pack(kernels.hinges.pack, input_, pool_);
    motions_.arrivals.resize(plan_.batches.empty() ? 0 : state.awake.size());
    motions_.bouncing = plan_.contactsBounce || !plan_.rigidPairs.empty();
}

void Stepper::loadBodies(State& state) {
    const std::size_t count = state.awake.size();
    motions_.velocities.resize(count);
    motions_.shifts.resize(count);
    motions_.decays.resize(count);
    motions_.gains.resize(count);
    motions_.loads.resize(count);
    motions_.masses.resize(count);
    motions_.standings.resize(count);
    const double pace = paceOf(state.def);
    const double h = state.substep();
    pool_.forEach(count, bodiesPerTask, [&](std::size_t slot) {
        state.bodies[state.awake[std::min(slot + 16, count - 1)]].prefetch();
        const std::uint32_t index = state.awake[slot];
        const Body& body = state.bodies[index];
        Wrench load = body.pushed ? takeAppliedLoad(state, index) : Wrench{};
        if (state.fluidPairCount > 0 && body.dynamic()) {
            load.add(takeFluidLoad(state, index, load));
        }
        const Drift drift = driftOf(state, index, load, h);
        motions_.loads[slot] = load;
        motions_.velocities[slot] = motionOf(body.velocity, body.spin);
        motions_.shifts[slot] = {};
        motions_.masses[slot] = motionOf({body.invMass, body.invInertia}, sinkingOf(body, pace));
        motions_.standings[slot] = {body.mode, body.emerging, body.isWall(), body.jointed,
                                    drift.linearDecay != 1 || drift.angularDecay != 1};
        motions_.decays[slot] =
            motionOf({drift.linearDecay, drift.linearDecay}, drift.angularDecay);
        motions_.gains[slot] = motionOf(drift.linearGain, drift.angularGain);
    });
}

// The direct solver goes last before anything moves, so the joints have the last word.
void Stepper::substep(State& state, const Kernels& kernels, int number) {
    Colours<HingeBlock>& hinges = plan_.mechanisms.wideHinges;
    if (plan_.contactsBounce) {
        plan_.contacts.runInTurn(kernels.bounce, input_, pool_);
        plan_.contacts.eachNews([&](std::uint32_t pair) { bounces_.suspect(pair); });
    }
    bounces_.resolve(state, motions_, plan_);
    const bool repeats = number % warmStartPeriod != 0;
    integrator_.accelerate(motions_, repeats, pool_);
    if (!repeats) {
        plan_.contacts.runInTurn(kernels.contacts.warmStart, input_, pool_);
    }
    integrator_.aside(motions_, pool_, [&] {
        hinges.runInTurn(kernels.hinges.warmStart, input_, pool_);
        direct_.run(&BatchSolver::prepare, pool_);
        hinges.runInTurn(kernels.hinges.push, input_, pool_);
    });
    plan_.contacts.runInTurn(kernels.contacts.push, input_, pool_);
    integrator_.aside(motions_, pool_, [&] {
        depenetration_.limit(motions_);
        Integrator::move(motions_, state.substep(), pool_);
        direct_.run(&BatchSolver::advance, pool_);
        hinges.runInTurn(kernels.hinges.relax, input_, pool_);
    });
    plan_.contacts.runInTurn(kernels.contacts.relax, input_, pool_);
    if (number + 1 < state.def.substeps && (motions_.bouncing || depenetration_.limitsAny())) {
        integrator_.close(motions_, pool_);
    }
    depenetration_.limit(motions_);
}

} // namespace fulcrum::detail
