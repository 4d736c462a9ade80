// Opening, restarting and tuning. session_time.cpp has the clock.
#include "host/session.hpp"

#include "host/controls.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::host {
namespace {

/// Where a body is and how it moves, which mean something else at another time.
bool isMotion(const Path& path) {
    return std::holds_alternative<BodyId>(path.subject) &&
           (path.field == "position" || path.field == "angle" || path.field == "velocity" ||
            path.field == "angularVelocity" || path.field == "awake");
}

bool isWorldScale(const Path& path) {
    return std::holds_alternative<WholeWorld>(path.subject) && path.field == "scale";
}

/// Nothing for a command that is not an edit of the scene.
std::string labelOfEdit(const Command& command) {
    if (std::holds_alternative<Align>(command)) {
        return "Align";
    }
    if (std::holds_alternative<AddForce>(command)) {
        return "Add force";
    }
    return std::holds_alternative<RemoveForce>(command) ? "Remove force" : "";
}

} // namespace

Session::Session(Catalogue catalogue) : catalogue_(std::move(catalogue)) {
    timeline_.begin(simulation_);
}

void Session::open(const std::string& scene, const std::string& layout) {
    Source source = openSource(catalogue_, scene, layout);
    Tuning tuning = tunings()[source.key];
    open(std::move(source), std::move(tuning));
}

void Session::open(Source source, Tuning tuning) {
    Tunings all = tunings();
    start(std::move(source), std::move(tuning));
    tunings_ = std::move(all);
    watch_ = FileWatch(source_.file);
    scheduled_.clear();
    undos_.clear();
    redos_.clear();
    paused_ = false;
    ++openCount_;
    for (const std::string& warning : source_.warnings) {
        notify(Notice::Level::Warning, warning);
    }
}

void Session::page(int direction) {
    const std::vector<SceneEntry> scenes = catalogue_.scenes();
    const auto count = std::ssize(scenes);
    auto at = std::ranges::find(scenes, source_.key, &SceneEntry::name) - scenes.begin();
    if (at == count && direction > 0) {
        at = -1;
    }
    for (std::ptrdiff_t tried = 0; tried < count; ++tried) {
        at = (at + direction + count) % count;
        try {
            open(scenes[static_cast<std::size_t>(at)].name);
            return;
        } catch (const Error& failure) {
            notify(Notice::Level::Error, failure.what());
        }
    }
}

void Session::start(Source source, Tuning tuning) {
    Simulation simulation = buildScene(source, tuning);
    auto defaults = source.loaded
                        ? std::shared_ptr<const World>(source.loaded, &source.loaded->world)
                        : std::make_shared<const World>(simulation.world());
    std::vector<std::string> problems;
    sdk::Panel panel = completePanel(simulation, problems);
    for (std::string& dropped : applyTuning(simulation, tuning)) {
        problems.push_back(std::move(dropped));
    }
    simulation.setExecution(execution_);

    source_ = std::move(source);
    simulation_ = std::move(simulation);
    defaults_ = std::move(defaults);
    panel_ = std::move(panel);
    tuning_ = std::move(tuning);
    for (Scheduled& edit : scheduled_) {
        edit.done = false;
    }
    timeline_.begin(simulation_);
    startTuning_ = tuning_;
    for (std::vector<Revision>* revisions : {&undos_, &redos_}) {
        for (Revision& revision : *revisions) {
            revision.branch.reset();
        }
    }
    overlayFailed_ = false;
    ++runCount_;
    jumped();
    for (std::string& problem : problems) {
        notify(Notice::Level::Warning, std::move(problem));
    }
}

void Session::restart() {
    try {
        start(source_, tuning_);
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
    }
}

void Session::reset() {
    try {
        undoable("Reset", [&] { start(source_, {}); });
        endEdit();
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
    }
}

void Session::poll() {
    const std::vector<std::string> renewed = catalogue_.poll();
    const bool newCode =
        source_.code && std::ranges::find(renewed, source_.code->plugin()->name()) != renewed.end();
    if (watch_.changed() || newCode) {
        reload();
    }
}

void Session::reload() {
    try {
        start(openSource(catalogue_, source_.key, source_.layout), tuning_);
        notify(Notice::Level::Info, fmt::format("Reloaded {}", source_.name));
        for (const std::string& warning : source_.warnings) {
            notify(Notice::Level::Warning, warning);
        }
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
    }
}

void Session::save(const std::filesystem::path& file) {
    saveSimulation(source_, simulation_, file);
    // Saving over the open file is no reason to reload it.
    if (std::error_code ignored; std::filesystem::equivalent(file, source_.file, ignored)) {
        watch_ = FileWatch(source_.file);
    }
}

void Session::apply(const Command& command) {
    if (const auto* value = std::get_if<SetValue>(&command)) {
        set(std::vector{*value});
    } else if (const std::string label = labelOfEdit(command); !label.empty()) {
        endEdit();
        undoable(label, [&] { record(command); });
    } else {
        steer(command);
    }
}

/// The user's hands: the keys, the cursor and the grab.
void Session::steer(const Command& command) {
    const auto* input = std::get_if<SetInput>(&command);
    const sdk::Input& now = simulation_.input();
    if (timeline_.replaying(simulation_)) {
        const bool takesOver =
            std::holds_alternative<Grab>(command) ||
            (input != nullptr && source_.code && (input->keys != 0 || input->down));
        if (!takesOver) {
            return;
        }
        record(Release{});
    }
    if (input != nullptr) {
        // Only a plugin reads the input.
        if (source_.code && (input->keys != now.heldKeys || input->cursor != now.cursor ||
                             input->down != now.down)) {
            record(command);
        }
    } else if (simulation_.grabJoint() || std::holds_alternative<Grab>(command)) {
        record(command);
    }
}

void Session::set(const std::vector<SetValue>& values) {
    if (values.size() > 1) {
        Simulation trial = simulation_;
        for (const SetValue& each : values) {
            if (!rebuilds(each.path) || !trial.parameter(each.path)->accepts(each.value)) {
                trial.apply(each);
            }
        }
    }
    if (values.empty()) {
        return;
    }
    undoable(simulation_.pathText(values.front().path), [&] {
        for (const SetValue& each : values) {
            change(each);
        }
    });
}

bool Session::rebuilds(const Path& path) const {
    const SceneParameter* parameter = simulation_.parameter(path);
    return parameter != nullptr && parameter->rebuild;
}

void Session::change(const SetValue& command) {
    if (rebuilds(command.path) && simulation_.parameter(command.path)->accepts(command.value)) {
        Tuning tuning = tuning_;
        remember(tuning, {command.path.field, formatValue(world(), command.value)});
        start(source_, std::move(tuning));
        return;
    }
    const std::string text = formatValue(world(), command.value);
    if (!perform(command)) {
        tune(command.path, text);
    }
}

/// Returns whether it restored a broken joint.
bool Session::perform(const SetValue& command) {
    const auto* joint = std::get_if<JointId>(&command.path.subject);
    const bool wasBroken = joint != nullptr && world().state(*joint).broken;
    record(command);
    if (!wasBroken || world().state(*joint).broken) {
        return false;
    }
    restoredAt_[*joint] = world().time();
    return true;
}

void Session::tune(const Path& path, const std::string& value) {
    if (isScenePath(path)) {
        const SceneParameter* parameter = simulation_.parameter(path);
        if (parameter != nullptr && parameter->role == sdk::Parameter::Role::Setting) {
            remember(tuning_, {path.field, value});
        }
    } else if (exists(*defaults_, path.subject) && (!isMotion(path) || world().stepCount() == 0)) {
        remember(tuning_, {pathText(exists(*defaults_, path) ? *defaults_ : world(), path), value});
    }
}

std::optional<Value> Session::defaultValue(const Path& path) const {
    if (isScenePath(path)) {
        const SceneParameter* parameter = simulation_.parameter(path);
        return parameter != nullptr ? std::optional(parameter->read(source_.data)) : std::nullopt;
    }
    if (!exists(*defaults_, path)) {
        return {};
    }
    const Vec2 scale = world().def().scale;
    if (scale == defaults_->def().scale || isWorldScale(path)) {
        return read(*defaults_, path);
    }
    if (!rescaled_ || rescaled_->first != runCount_ || rescaled_->second.def().scale != scale) {
        World copy = *defaults_;
        write(copy, {WholeWorld{}, "scale"}, scale);
        rescaled_.emplace(runCount_, std::move(copy));
    }
    return read(rescaled_->second, path);
}

std::string_view Session::whyIdle(const Path& path) const {
    if (!isScenePath(path)) {
        return fulcrum::whyIdle(world(), path);
    }
    return source_.loaded && rebuilds(path)
               ? "The scene file, and not the plugin, gives the bodies."
               : "";
}

Tunings Session::tunings() const {
    Tunings all = tunings_;
    all[source_.key] = tuning_;
    std::erase_if(all,
                  [](const auto& entry) { return entry.first.empty() || entry.second.empty(); });
    return all;
}

void Session::setExecution(Execution execution) {
    simulation_.setExecution(execution);
    execution_ = execution;
}

void Session::notify(Notice::Level level, std::string text) {
    notices_.push_back({level, std::move(text)});
}

std::vector<Notice> Session::takeNotices() {
    std::vector<Notice> all = catalogue_.takeNotices();
    all.insert(all.end(), notices_.begin(), notices_.end());
    notices_.clear();
    return all;
}

} // namespace fulcrum::host
