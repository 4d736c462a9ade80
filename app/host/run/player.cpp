// The run and its commands. player_time.cpp has the clock.
#include "host/run/player.hpp"

#include "host/run/reattach.hpp"

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

/// Whether a command is a change to the scene, and not a push, a press or a key at one moment.
bool lasts(const Simulation& simulation, const Command& command) {
    const auto* value = std::get_if<SetValue>(&command);
    if (value == nullptr) {
        return editsScene(command);
    }
    if (isScenePath(value->path)) {
        return simulation.isSetting(value->path);
    }
    return !isMotion(value->path) || !simulation.exists(value->path) ||
           simulation.world().state(std::get<BodyId>(value->path.subject)).type !=
               BodyType::Dynamic;
}

} // namespace

void Player::begin(std::shared_ptr<const Simulation> start) {
    simulation_ = *start;
    simulation_.setExecution(execution_);
    setup_ = simulation_.setup();
    timeline_.begin(std::move(start));
    for (Scheduled& edit : scheduled_) {
        edit.done = false;
    }
    overlayFailed_ = false;
    faulted_.clear();
    jumped();
}

void Player::open(std::shared_ptr<const Simulation> start, std::vector<Path> given) {
    begin(std::move(start));
    scheduled_.clear();
    paused_ = setup_.paused;
    given_ = std::move(given);
    for (const Logic::Entry& formula : setup_.logic->formulas) {
        std::ranges::transform(formula.writes, std::back_inserter(given_), &Logic::Write::path);
    }
}

void Player::setExecution(Execution execution) {
    simulation_.setExecution(execution);
    execution_ = execution;
}

bool Player::set(const SetValue& command) {
    const auto* joint = std::get_if<JointId>(&command.path.subject);
    const bool wasBroken = joint != nullptr && world().state(*joint).broken;
    const std::vector<SetValue> refit = refitAfter(world(), command);
    record(command);
    for (const SetValue& each : refit) {
        record(each);
    }
    if (!wasBroken || world().state(*joint).broken) {
        return false;
    }
    restoredAt_[*joint] = world().time();
    return true;
}

void Player::steer(const Command& command) {
    const auto* input = std::get_if<SetInput>(&command);
    const sdk::Input& now = simulation_.input();
    const bool readsAll = simulation_.code() || setup_.logic->readsInput;
    std::uint32_t keysRead = readsAll ? ~0U : 0;
    for (const KeyBinding& binding : setup_.keys) {
        keysRead |= sdk::bitOf(binding.key);
    }
    if (timeline_.replaying(simulation_)) {
        const bool takesOver =
            std::holds_alternative<Grab>(command) ||
            (input != nullptr && ((input->keys & keysRead) != 0 || (readsAll && input->down)));
        if (!takesOver) {
            return;
        }
        bringEditsForward();
        record(Release{});
        const auto* grab = std::get_if<Grab>(&command);
        if (grab != nullptr && !world().contains(grab->body)) {
            return; // one of those edits has deleted it
        }
    }
    if (input != nullptr) {
        const SetInput read = readsAll ? *input : SetInput{input->keys & keysRead};
        if (read.keys != now.heldKeys || read.cursor != now.cursor || read.down != now.down) {
            record(read);
        }
    } else if (simulation_.grabJoint() || std::holds_alternative<Grab>(command)) {
        record(command);
    }
}

void Player::schedule(double time, const std::string& assignment) {
    if (!(time >= 0) || !std::isfinite(time)) {
        throw Error(fmt::format("the time must be finite, and 0 or more, not {}", time));
    }
    scheduled_.push_back({time, assignment});
}

void Player::play(std::vector<Recorded> commands, std::uint64_t lastStep, double lastTime) {
    timeline_.rewrite(simulation_, {world().stepCount(), timeline_.given(), std::move(commands),
                                    lastStep, lastTime});
}

void Player::bringEditsForward() {
    const auto later = std::span(timeline_.commands()).subspan(timeline_.given());
    const auto isEdit = [&](const Recorded& each) { return lasts(simulation_, each.command); };
    if (std::ranges::none_of(later, isEdit)) {
        return;
    }
    Timeline::Branch branch = timeline_.here(simulation_);
    const auto rest = std::ranges::stable_partition(branch.commands, isEdit);
    for (Recorded& edit : std::span(branch.commands.begin(), rest.begin())) {
        edit.step = branch.step;
        edit.time = world().time();
    }
    timeline_.rewrite(simulation_, branch);
    replayTo(branch.step);
}

void Player::seek(std::uint64_t step) {
    notices.attempt([&] { replayTo(step); });
    paused_ = true;
    ++seekCount_;
}

void Player::take(const Timeline::Branch& branch) {
    jumped();
    timeline_.take(simulation_, branch);
}

void Player::replayTo(std::uint64_t step) {
    jumped();
    timeline_.seek(simulation_, step);
}

void Player::jumped() {
    stepFraction_ = 1;
    previous_.clear();
    restoredAt_.clear();
    ++worldCount_;
}

std::vector<std::string> Player::takeIdleWarnings() {
    std::vector<Path> given = std::exchange(given_, {});
    std::erase_if(given, [&](const Path& path) {
        return !exists(world(), path) || fulcrum::whyIdle(world(), path).empty();
    });
    if (given.empty()) {
        return {};
    }
    // A bound key, a rule or a timed edit may yet put a value to use.
    World later = world();
    const auto attempt = [&](const std::function<void()>& change) {
        // One that is refused is reported, with the cause, when its time comes.
        text::succeeds(change);
        std::erase_if(given, [&](const Path& path) {
            return !exists(later, path) || fulcrum::whyIdle(later, path).empty();
        });
    };
    for (const Scheduled& edit : scheduled_) {
        attempt([&] { fulcrum::assign(later, edit.assignment); });
    }
    for (const KeyBinding& binding : setup_.keys) {
        attempt([&] { write(later, binding.path, binding.value); });
        if (binding.path.field == "motorSpeed") { // such a key also switches its motor on
            attempt([&] { write(later, {binding.path.subject, "motor"}, true); });
        }
    }
    for (const auto* entries : {&setup_.logic->formulas, &setup_.logic->rules}) {
        for (const Logic::Entry& entry : *entries) {
            for (const Logic::Write& each : entry.writes) {
                attempt([&] { write(later, each.path, each.terms.empty() ? each.value : 1.0); });
            }
        }
    }
    return idleWarnings(world(), given);
}

} // namespace fulcrum::host
