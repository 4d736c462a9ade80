// The clock: stepping, what goes wrong meanwhile, and drawing between two steps.
#include "host/run/player.hpp"

#include "text/numbers.hpp"

#include <fmt/core.h>

#include <chrono>
#include <utility>

namespace fulcrum::host {
namespace {

/// A restored joint that breaks within this many seconds has broken "at once".
constexpr double atOnce = 0.5;

std::string causeOfBreak(const World& world, const BreakEvent& event) {
    const bool error = event.cause == BreakEvent::Cause::Error;
    const char* bound = error                                      ? "maxError"
                        : event.cause == BreakEvent::Cause::Torque ? "maxTorque"
                                                                   : "maxForce";
    const Path path{event.joint, bound};
    const Field field = exists(world, path) ? describe(world, path) : Field{};
    const char* load = error ? "error" : field.dimension == Dimension::Torque ? "torque" : "force";
    const auto amount = [&](double value) {
        const text::UnitPrefix prefix = text::prefixFor(value);
        return fmt::format("{:.4g} {}{}", value / prefix.factor, prefix.symbol, field.unit);
    };
    return fmt::format("its {} of {} was over its {} of {}", load, amount(event.load), bound,
                       amount(event.bound));
}

} // namespace

void Player::stepOrThrow() {
    for (Scheduled& edit : scheduled_) {
        if (edit.time <= world().time() + timeTolerance && !std::exchange(edit.done, true)) {
            const SetValue value = simulation_.parseAssignment(edit.assignment);
            set(value);
            expectEffect(value.path);
        }
    }
    timeline_.step(simulation_);
    noteBreaks();
    noteReactions();
    if (const std::vector<BodyId>& diverged = world().events().diverged; !diverged.empty()) {
        const std::string others =
            diverged.size() > 1 ? fmt::format(" and of {} more", diverged.size() - 1) : "";
        throw Diverged(fmt::format("The motion of \"{}\"{} stopped being finite at {:.6g} s",
                                   subjectText(world(), diverged.front()), others, world().time()));
    }
}

bool Player::stepOrPause() {
    const bool fine = notices.attempt([this] { stepOrThrow(); });
    paused_ = paused_ || !fine;
    return fine;
}

bool Player::step() {
    stepFraction_ = 1;
    return stepOrPause();
}

int Player::advance(double seconds, const std::function<void()>& afterEachStep, double budget) {
    if (paused_) {
        stepFraction_ = 1;
    }
    if (paused_ || !(seconds > 0)) {
        return 0;
    }
    using Clock = std::chrono::steady_clock;
    const auto began = Clock::now();
    constexpr double mostSteps = 1e6;
    const WorldDef& def = world().def();
    // The world runs up to a step ahead of the clock, and is drawn where the clock is.
    stepFraction_ = std::min(stepFraction_ + seconds * def.timeScale / def.timeStep, mostSteps);
    int steps = 0;
    while (stepFraction_ > 1 + timeTolerance) {
        stepFraction_ -= 1;
        world().states(previous_);
        previousScale_ = world().def().scale;
        const bool fine = stepOrPause();
        ++steps;
        if (fine && afterEachStep) {
            afterEachStep();
        }
        if (paused_ || std::chrono::duration<double>(Clock::now() - began).count() > budget) {
            stepFraction_ = std::min(stepFraction_, 1.0);
        }
    }
    return steps;
}

void Player::interpolate(BodyState& state) const {
    if (paused_ || stepFraction_ >= 1 || previousScale_ != world().def().scale) {
        return;
    }
    // Until a body is removed, each is at the place that its index gives.
    const std::size_t place = state.id.index - 1;
    const auto before = place < previous_.size() && previous_[place].id == state.id
                            ? previous_.begin() + static_cast<std::ptrdiff_t>(place)
                            : std::ranges::lower_bound(previous_, state.id, {}, &BodyState::id);
    if (before == previous_.end() || before->id != state.id ||
        (before->pose == state.pose && before->angle == state.angle)) {
        return;
    }
    // A body turns about its centre of mass. One that was moved by hand has no path to follow.
    const Vec2 speed = (state.centre - before->centre) / (2 * world().def().timeStep);
    if (dot(speed, speed) > 10 * 10 &&
        length(speed) > length(before->velocity) + length(state.velocity) + 10) {
        return;
    }
    const Vec2 localCentre = state.pose.toLocal(state.centre);
    state.centre = lerp(before->centre, state.centre, stepFraction_);
    state.angle = std::lerp(before->angle, state.angle, stepFraction_);
    state.pose.rotation = rotation(state.angle);
    state.pose.position = state.centre - rotate(state.pose.rotation, localCentre);
}

double Player::lag() const {
    return paused_ || previous_.empty() ? 0 : (1 - stepFraction_) * world().def().timeStep;
}

Pose Player::pose(BodyId body) const {
    BodyState state = world().state(body);
    interpolate(state);
    return state.pose;
}

void Player::states(std::vector<BodyState>& out) const {
    world().states(out);
    for (BodyState& state : out) {
        interpolate(state);
    }
}

sdk::Overlay Player::overlay(const Bounds& visible) {
    sdk::Overlay overlay{.pose = [this](BodyId body) { return pose(body); }, .visible = visible};
    overlayFailed_ = overlayFailed_ || !notices.attempt([&] { simulation_.draw(overlay); });
    return overlay;
}

void Player::noteBreaks() {
    bool stops = pausesOnBreak_;
    const std::vector<BreakEvent> breaks = breaksInOrder(world());
    const std::string others =
        breaks.size() > 1 ? fmt::format(" {} more broke in that step.", breaks.size() - 1) : "";
    for (const BreakEvent& event : breaks) {
        const auto restored = restoredAt_.extract(event.joint);
        if (!world().contains(event.joint)) {
            continue;
        }
        if (restored && event.time - restored.mapped() <= atOnce) {
            notices.warn(fmt::format(
                "\"{}\" broke again at once: {}. Raise that bound, or switch off {}.",
                subjectText(world(), event.joint), causeOfBreak(world(), event),
                event.cause == BreakEvent::Cause::Error ? "breakUnderError" : "breakUnderForce"));
        } else if (stops) {
            notices.inform(fmt::format("\"{}\" broke at {:.2f} s: {}.{}",
                                       subjectText(world(), event.joint), event.time,
                                       causeOfBreak(world(), event), others));
        }
        paused_ = std::exchange(stops, false) || paused_;
    }
}

void Player::noteReactions() {
    const Reactions& reactions = simulation_.reactions();
    for (const Reactions::Fault& fault : reactions.faults()) {
        if (faulted_.insert(fault.place).second) {
            notices.warn(fmt::format("{} set nothing at {:.6g} s: {}", fault.place,
                                     world().time() - world().def().timeStep, fault.cause));
        }
    }
    if (const std::optional<std::size_t> rule = reactions.pausingRule()) {
        paused_ = true;
        notices.inform(fmt::format("Paused at {:.2f} s, when {}", world().time(),
                                   simulation_.logic().script.rules[*rule].when));
    }
}

std::string Player::whyBroken(JointId joint) const {
    if (!world().contains(joint) || !world().state(joint).broken) {
        return {};
    }
    const std::vector<RecordedBreak>& breaks = timeline_.breaks();
    const auto found = std::find_if(breaks.rbegin(), breaks.rend(), [&](const RecordedBreak& each) {
        return each.event.joint == joint && each.step <= world().stepCount();
    });
    if (found == breaks.rend()) {
        return {};
    }
    return fmt::format("It broke at {:.2f} s: {}.", found->event.time,
                       causeOfBreak(world(), found->event));
}

} // namespace fulcrum::host
