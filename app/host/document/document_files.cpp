// What is saved, what is not yet, and changes on disk.
#include "host/document/document.hpp"

#include "platform/files.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

/// A file in or under the run's folder goes by its path from there, so the two can move together.
std::string pathFromRun(const std::filesystem::path& scene, const std::filesystem::path& run) {
    const std::filesystem::path folder =
        std::filesystem::absolute(run).lexically_normal().parent_path();
    const std::filesystem::path relative = scene.lexically_relative(folder);
    return (relative.empty() || *relative.begin() == ".." ? scene : "." / relative)
        .generic_string();
}

bool isThere(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::is_regular_file(file, absent);
}

} // namespace

bool Document::unsaved() const {
    return homeGone_ ||
           (edits_ != cleanEdits_ && (source_.tuningKey.empty() || !onlyTuned(edits_)));
}

void Document::checkOutput(const std::filesystem::path& file, OutputKind kind) const {
    checkReplaceable(file, source_.inputs(), kind);
}

void Document::writeOutput(const std::filesystem::path& file, std::string_view content,
                           OutputKind kind) const {
    checkOutput(file, kind);
    writeFileAtomically(file, content);
}

void Document::saveMoment(const std::filesystem::path& file, const Simulation& now) {
    const SceneText saved = simulationText(source_, now, edits_, file);
    writeOutput(file, saved.text);
    if (saved.rewritten) {
        notices.warn(
            fmt::format("{}: it lacks the scene's comments and unknown keys", file.string()));
    }
}

void Document::saveInPlace(const Simulation& now) {
    Source source = source_;
    if (source.imported()) {
        source.level.reset(); // it is about to be replaced
    }
    const SceneText saved = simulationText(source, now, edits_, source.file);
    const std::filesystem::path backup = keepBackup(source.file);
    writeFileAtomically(source.file, saved.text);
    if (saved.rewritten) {
        notices.warn("the comments and unknown keys are only in " + backup.string());
    }
}

bool Document::homeChanged() const {
    try {
        return isThere(source_.home) && digestOf(readFile(source_.home)) != source_.homeDigest;
    } catch (const Error&) {
        return true;
    }
}

void Document::saveAs(const std::filesystem::path& file, IfChanged ifChanged) {
    checkReplaceable(file,
                     source_.level ? source_.level->files() : std::vector<std::filesystem::path>{});
    const SceneText saved = simulationText(source_, start(), edits_, file);
    const bool atHome = platform::sameFile(file, source_.home);
    if (atHome && ifChanged == IfChanged::Refuse && homeChanged()) {
        throw ChangedOnDisk(
            fmt::format("{}: it has changed since it was opened or saved here", file.string()));
    }
    if (saved.rewritten) {
        notices.warn(
            fmt::format("The scene's comments and unknown keys could not be carried over.{}",
                        atHome ? " They are in " + keepBackup(file).string() : ""));
    }
    writeFileAtomically(file, saved.text);

    // The run and what there is to undo go on from the old source. Only its names change.
    tunings_ = tunings();
    builtFrom_ = builtFrom_.value_or(runSource());
    source_.file = source_.home = std::filesystem::absolute(file).lexically_normal();
    source_.homeDigest = digestOf(saved.text);
    source_.key = source_.home.string();
    source_.tuningKey.clear();
    source_.title = source_.name = file.stem().string();
    source_.lostText = false;
    forgetSetAside();
    keep({SaveMark{}});
    cleanEdits_ = savedEdits_ = edits_;
    watch_ = platform::FileWatch(source_.file);
    changedOnDisk_ = homeGone_ = false;
    ++saveCount_;
}

/// A library is named as the catalogue would name it, since a run's file must not bring code.
Document::RunSource Document::runSource() const {
    return {source_.loaded || source_.key.empty() ? source_.key : source_.name, source_.choices()};
}

void Document::saveRun(const std::filesystem::path& file, const Player& player) const {
    checkOutput(file);
    const Timeline& timeline = player.timeline();
    const World& now = player.world();
    const auto given = timeline.commands().begin() + static_cast<std::ptrdiff_t>(timeline.given());
    SavedRun run{.changes = originEdits_,
                 .commands = {timeline.commands().begin(), given},
                 .steps = now.stepCount(),
                 .time = now.time(),
                 .hash = now.hash()};
    if (edits_ != originEdits_) {
        run.finalChanges = edits_;
    }
    if (source_.loaded && !source_.imported()) {
        const World& first = source_.loaded->world;
        run.sceneText =
            sceneText(first, withWholePaths(first, source_.setup, source_.loaded->sections));
    } else {
        const RunSource from = builtFrom_.value_or(runSource());
        run.scene = source_.imported() ? pathFromRun(from.scene, file) : from.scene;
        run.choices = from.choices;
    }
    writeRun(file, run);
}

std::optional<Edits> Document::sinceSaved() const {
    const auto [saved, rest] = std::ranges::mismatch(savedEdits_, edits_);
    if (saved != savedEdits_.end()) {
        return {};
    }
    return Edits(rest, edits_.end());
}

Tunings Document::tunings() const {
    Tunings all = tunings_;
    all[source_.tuningKey] = tuningIn(edits_);
    std::erase_if(all,
                  [](const auto& entry) { return entry.first.empty() || entry.second.empty(); });
    return all;
}

Document::Reload Document::poll(Catalogue& catalogue) {
    const std::vector<std::string> renewed = catalogue.poll();
    const bool newCode = source_.code && !source_.key.empty() &&
                         std::ranges::count(renewed, source_.code->plugin()->name()) > 0;
    const bool hasHome = !source_.home.empty();
    const bool ofLevel = levelTouched();
    const bool touched = watch_.changed() || (ofLevel && !hasHome);
    if (ofLevel && hasHome && !touched && !newCode) {
        return reloadLevel(catalogue, true);
    }
    if (!touched && !newCode) {
        return Reload::None;
    }
    homeGone_ = hasHome && !isThere(source_.home);
    const bool newFile = hasHome ? homeChanged() : touched;
    changedOnDisk_ = false;
    if (homeGone_) {
        notices.warn(
            fmt::format("{} is no longer there. Save writes it again.", source_.home.string()));
    } else if (newFile || newCode) {
        // A file of our own may be another scene by now, on which no edit can be trusted to fit.
        const std::optional<Edits> edits = sinceSaved();
        const bool built = edits && (!onlyTuned(*edits) || !setAside_.empty());
        if (!edits || !cleanEdits_ || (newFile && hasHome && built)) {
            changedOnDisk_ = newFile || !hasHome;
        } else {
            return reload(catalogue, *edits, unsaved());
        }
    }
    return Reload::None;
}

Document::Reload Document::resolveChangeOnDisk(Catalogue& catalogue, bool reloads) {
    changedOnDisk_ = false;
    if (!reloads) {
        markUnsaved();
        return Reload::None;
    }
    const Reload outcome = reload(catalogue, source_.home.empty() ? edits_ : Edits{}, false);
    if (outcome != Reload::None) {
        cleanEdits_ = Edits{};
        setAside_.clear();
    }
    return outcome;
}

/// If the edits are `precious` and do not all fit, the user is asked instead.
Document::Reload Document::reload(Catalogue& catalogue, Edits edits, bool precious) {
    try {
        Source source = openSource(catalogue, source_.key,
                                   source_.home.empty() ? source_.choices() : ImportChoices{});
        if (precious && !allFit(source, edits)) {
            changedOnDisk_ = true;
            return Reload::None;
        }
        source.tuningKey = source_.tuningKey;
        source.run = source_.run;
        build(std::move(source), std::move(edits));
    } catch (const Error& failure) {
        notices.fail(failure.what());
        return Reload::None;
    }
    const bool replaced = !savedEdits_.empty() || !cleanEdits_;
    if (replaced) {
        for (SetAside& work : setAside_) {
            const auto rest = std::ranges::mismatch(savedEdits_, work.edits).in2;
            work.edits.erase(work.edits.begin(), rest);
        }
        savedEdits_.clear();
        cleanEdits_ = Edits{};
    }
    builtFrom_.reset();
    watchLevel(!source_.imported());
    notices.inform(fmt::format("Reloaded {}", source_.name));
    for (const std::string& warning : source_.warnings) {
        notices.warn(warning);
    }
    return replaced ? Reload::Replaced : Reload::Rebuilt;
}

} // namespace fulcrum::host
