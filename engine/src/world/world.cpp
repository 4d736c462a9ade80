// A world's lifetime, time and settings.
#include "collision/padding.hpp"
#include "collision/pairs.hpp"
#include "joints/hinge.hpp"
#include "schema/table.hpp"
#include "state/awake.hpp"
#include "step/stepper.hpp"
#include "world/impl.hpp"
#include "world/shape_handles.hpp"

#include <fmt/core.h>

namespace fulcrum {
namespace {

using detail::State;

/// Contacts keep the impulse of one substep, and its length has changed.
void scaleImpulses(State& state, double factor) {
    for (detail::Pair& pair : state.pairs) {
        pair.impulses.scale(static_cast<float>(factor));
    }
}

/// Whether the bodies would notice the difference.
bool changesMotion(WorldDef a, const WorldDef& b) {
    a.timeScale = b.timeScale;
    a.hitSpeed = b.hitSpeed;
    a.scale = b.scale;
    return a != b;
}

} // namespace

void detail::StepperDeleter::operator()(Stepper* stepper) const {
    std::default_delete<Stepper>()(stepper);
}

World::World() : World(WorldDef{}) {}

World::World(const WorldDef& def, std::shared_ptr<CustomKinds> kinds)
    : impl_(std::make_unique<Impl>()) {
    schema::validate(def);
    State& state = impl_->state;
    state.def = def;
    state.kinds = kinds ? std::move(kinds) : std::make_shared<CustomKinds>();
    state.bodies = {detail::Body{.generation = 1}};
    state.infos = {
        {.def = {.name = "world", .type = BodyType::Static}, .generation = 1, .alive = true}};
    state.names.emplace("world", detail::NamedThing{});
}

World::World(const World& other) : impl_(std::make_unique<Impl>()) { *this = other; }
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
    if (this != &other) {
        if (!impl_) {
            impl_ = std::make_unique<Impl>();
        }
        impl_->state = other.impl_->state;
        impl_->state.replan = true;
        impl_->execution = other.impl_->execution;
        impl_->profile = other.impl_->profile;
    }
    return *this;
}

void World::step() {
    if (!impl_->stepper) {
        impl_->stepper.reset(std::make_unique<detail::Stepper>().release());
    }
    detail::renumberEvents(impl_->state);
    impl_->profile = impl_->stepper->step(impl_->state, impl_->execution);
}

int World::advance(double seconds, const std::function<void()>& afterEachStep) {
    return advanceAtMost(seconds, std::numeric_limits<int>::max(), afterEachStep);
}

int World::advanceAtMost(double seconds, int mostSteps,
                         const std::function<void()>& afterEachStep) {
    const double due = impl_->state.stepFraction + seconds * def().timeScale / def().timeStep;
    if (!(seconds >= 0 && due < 1e9)) {
        throw Error(fmt::format("cannot advance by {} s: it must be 0 or more, and under a billion "
                                "steps",
                                seconds));
    }
    if (mostSteps < 1) {
        throw Error(fmt::format("mostSteps must be 1 or more, not {}", mostSteps));
    }
    const int whole = static_cast<int>(due + 1e-9);
    impl_->state.stepFraction = std::max(due - whole, 0.0);
    const int steps = std::min(whole, mostSteps);
    for (int i = 0; i < steps; ++i) {
        step();
        if (afterEachStep) {
            afterEachStep();
        }
    }
    return steps;
}

double World::stepFraction() const { return impl_->state.stepFraction; }
double World::time() const { return impl_->state.time(); }
std::uint64_t World::stepCount() const { return impl_->state.stepCount; }
const Events& World::events() const { return impl_->state.events; }
const WorldDef& World::def() const { return impl_->state.def; }
Execution World::execution() const { return impl_->execution; }
void World::setExecution(Execution execution) { impl_->execution = execution; }
const std::shared_ptr<CustomKinds>& World::customKinds() const { return impl_->state.kinds; }
const Profile& World::profile() const { return impl_->profile; }
std::uint64_t World::revision() const { return impl_->state.revision; }

void World::set(const WorldDef& def) {
    schema::validate(def);
    State& state = impl_->state;
    const WorldDef old = state.def;
    const double f = std::sqrt(old.scale.x * old.scale.y) / std::sqrt(def.scale.x * def.scale.y);
    if (f != 1) {
        try {
            detail::rescaleWorld(state, f);
        } catch (const Error& error) {
            throw Error(fmt::format("scale: at that scale, {}", error.what()));
        }
    }
    if (def.timeStep != old.timeStep) {
        state.epoch = state.time();
        state.epochStep = state.stepCount;
    }
    const double oldSubstep = state.substep();
    state.def = def;
    if (changesMotion(old, def)) {
        scaleImpulses(state, state.substep() / oldSubstep);
        for (std::uint32_t joint = 0; joint < state.joints.size(); ++joint) {
            detail::updateHinge(state, joint);
        }
        detail::wakeAll(state);
        for (const std::uint32_t body : state.awake) {
            detail::refit(state, body);
            if (def.frictionMixing != old.frictionMixing ||
                def.restitutionMixing != old.restitutionMixing) {
                detail::reviewPairs(state, body);
            }
        }
        state.replan = true;
    }
}

} // namespace fulcrum
