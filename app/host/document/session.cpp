// Opening, restarting and tuning. session_time.cpp has the clock.
#include "host/document/session.hpp"

#include "host/document/edits.hpp"
#include "host/run/controls.hpp"
#include "host/run/reattach.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::host {
namespace {

bool isWorldScale(const Path& path) {
    return std::holds_alternative<WholeWorld>(path.subject) && path.field == "scale";
}

} // namespace

Session::Session(Catalogue catalogue) : catalogue_(std::move(catalogue)) {
    timeline_.begin(simulation_);
}

void Session::open(const std::string& scene, const std::string& layout) {
    if (scene.ends_with(".run") && layout.empty()) {
        openRun(scene);
        return;
    }
    Source source = openSource(catalogue_, scene, layout);
    Tunings all = tunings();
    // Settings of version 0.1 have one entry for a whole project.
    const bool inherits = layout.empty() && source.home.empty() && !all.contains(source.tuningKey);
    const std::string key = inherits ? source.key : source.tuningKey;
    open(std::move(source), std::move(all[key]));
    tunings_.erase(key);
}

void Session::open(Source source, Tuning tuning) {
    Tunings all = tunings();
    begin(std::move(source), std::move(tuning));
    savedTuning_.clear();
    cleanTuning_ = tuning_;
    builtFrom_.reset();
    changedOnDisk_ = homeGone_ = false;
    setAside_.clear();
    tunings_ = std::move(all);
    watch_ = FileWatch(source_.file);
    scheduled_.clear();
    undos_.clear();
    redos_.clear();
    paused_ = false;
    ++openCount_;
    given_ = source_.loaded ? source_.loaded->idle : std::vector<Path>{};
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

void Session::begin(Source source, Tuning tuning) {
    Simulation simulation = buildScene(source, tuning);
    auto defaults = source.loaded
                        ? std::shared_ptr<const World>(source.loaded, &source.loaded->world)
                        : std::make_shared<const World>(simulation.world());
    std::vector<std::string> problems;
    sdk::Panel panel = completePanel(simulation, problems);
    if (source.loaded) {
        problems.clear(); // a control goes with what the file has left out
    }
    for (std::string& dropped : applyTuning(simulation, tuning)) {
        problems.push_back(std::move(dropped));
    }
    simulation.setExecution(execution_);
    if (!source.code && !source.loaded) {
        constexpr Bounds blankPage{{-8, -2}, {8, 8}};
        panel.view = blankPage;
    }

    source_ = std::move(source);
    simulation_ = std::move(simulation);
    defaults_ = std::move(defaults);
    panel_ = std::move(panel);
    tuning_ = std::move(tuning);
    setup_ = simulation_.setup();
    start_.reset();
    ++editCount_;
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
        begin(source_, tuning_);
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
    }
}

void Session::reset() {
    try {
        const bool edited = std::ranges::any_of(sinceSaved().value_or(tuning_), &Tuned::isEdit);
        std::optional<SetAside> work = unsavedWork();
        edit(std::string(resetLabel), [&] { begin(source_, savedTuning_); });
        if (work) {
            setAside_.push_back(std::move(*work));
        }
        if (edited) {
            notify(Notice::Level::Info, "The scene is as it was. Undo brings your edits back.");
        }
        endEdit();
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
    }
}

void Session::apply(const Command& command) {
    if (const auto* value = std::get_if<SetValue>(&command)) {
        set(std::vector{*value});
    } else if (editsScene(command)) {
        applyEdit(command);
    } else {
        steer(command);
    }
}

/// The user's hands: the keys, the cursor and the grab.
void Session::steer(const Command& command) {
    const auto* input = std::get_if<SetInput>(&command);
    const sdk::Input& now = simulation_.input();
    std::uint32_t keysRead = source_.code ? ~0U : 0;
    for (const KeyBinding& binding : setup_.keys) {
        keysRead |= sdk::bitOf(binding.key);
    }
    if (timeline_.replaying(simulation_)) {
        const bool takesOver =
            std::holds_alternative<Grab>(command) ||
            (input != nullptr && ((input->keys & keysRead) != 0 || (source_.code && input->down)));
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
        // Only a plugin reads the mouse.
        const SetInput read = source_.code ? *input : SetInput{input->keys & keysRead};
        if (read.keys != now.heldKeys || read.cursor != now.cursor || read.down != now.down) {
            record(read);
        }
    } else if (simulation_.grabJoint() || std::holds_alternative<Grab>(command)) {
        record(command);
    }
}

void Session::set(const std::vector<SetValue>& values) {
    if (values.empty()) {
        return;
    }
    // A value whose path alters what other paths mean is a change of its own.
    const auto standsAlone = [&](const SetValue& each) {
        return isScenePath(each.path) || each.path.field == "name" || each.path.field == "kind";
    };
    edit(simulation_.pathText(values.front().path), [&] {
        if (std::ranges::none_of(values, standsAlone)) {
            change(values);
            return;
        }
        for (const SetValue& each : values) {
            if (!isScenePath(each.path)) {
                bringEditsForward();
            }
            change({&each, 1});
        }
    });
}

bool Session::rebuilds(const Path& path) const {
    const SceneParameter* parameter = simulation_.parameter(path);
    return parameter != nullptr && parameter->rebuild;
}

void Session::change(std::span<const SetValue> values) {
    const SetValue& first = values.front();
    if (rebuilds(first.path) && simulation_.parameter(first.path)->accepts(first.value)) {
        Tuning tuning = tuning_;
        remember(tuning, {first.path.field, formatValue(world(), first.value)});
        begin(source_, std::move(tuning));
        return;
    }
    // All are worded first: once a body's position is set, it would seem to have left its start.
    const StartEditor editor = startEditor();
    std::vector<Tuning> worded;
    std::vector<JointId> pinned;
    for (const SetValue& each : values) {
        worded.push_back(editor.value(each));
        if (const auto* joint = std::get_if<JointId>(&each.path.subject);
            joint != nullptr && each.path.field == "anchor") {
            pinned.push_back(*joint);
        }
    }
    keepFitting(pinned, [&] {
        Tuning changes;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!perform(values[i])) {
                changes.insert(changes.end(), worded[i].begin(), worded[i].end());
            }
        }
        keep(std::move(changes));
    });
}

/// Returns whether it restored a broken joint.
bool Session::perform(const SetValue& command) {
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

void Session::setExecution(Execution execution) {
    simulation_.setExecution(execution);
    execution_ = execution;
}

void Session::notify(Notice::Level level, std::string text) {
    notices_.push_back({level, std::move(text)});
}

std::vector<Notice> Session::takeNotices() {
    noteIdleSettings();
    std::vector<Notice> all = catalogue_.takeNotices();
    all.insert(all.end(), notices_.begin(), notices_.end());
    notices_.clear();
    return all;
}

} // namespace fulcrum::host
