// A session's scene as a file: what is saved, what is not yet, and changes on disk.
#include "host/document/session.hpp"

#include "host/document/edits.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

bool hasEdits(const Tuning& tuning) { return std::ranges::any_of(tuning, &Tuned::isEdit); }

bool isThere(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::is_regular_file(file, absent);
}

bool allFit(const Source& source, Tuning changes) {
    Simulation trial = buildScene(source, changes);
    return applyTuning(trial, changes).empty();
}

} // namespace

void Session::create() {
    open(Source{.name = "untitled", .title = "Untitled"}, {});
    paused_ = true;
}

void Session::recover(std::string_view text, const std::string& name,
                      const std::filesystem::path& home, Digest homeDigest) {
    Source source = sourceOfText(catalogue_, text, name);
    source.key = source.file = source.home = home;
    source.homeDigest = homeDigest;
    open(std::move(source), {});
    cleanTuning_.reset();
    paused_ = true;
}

std::string Session::text() const { return simulationText(source_, start()).text; }

bool Session::unsaved() const {
    return homeGone_ ||
           (tuning_ != cleanTuning_ && (source_.tuningKey.empty() || hasEdits(tuning_)));
}

void Session::keepView(const std::vector<Path>& plots, BodyId follow, const Bounds& view,
                       bool chosen) {
    keep(startEditor().view(plots, follow, view, chosen));
    setup_.plots = plots;
    setup_.follow = follow;
    setup_.view = start().setup().view;
}

void Session::checkOutput(const std::filesystem::path& file, OutputKind kind) const {
    checkReplaceable(file, source_.inputs(), kind);
}

void Session::writeOutput(const std::filesystem::path& file, std::string_view content,
                          OutputKind kind) const {
    checkOutput(file, kind);
    writeFileAtomically(file, content);
}

void Session::save(const std::filesystem::path& file) {
    const SceneText saved = simulationText(source_, simulation_);
    writeOutput(file, saved.text);
    if (saved.rewritten) {
        notify(Notice::Level::Warning,
               fmt::format("{}: it lacks the scene's comments and unknown keys", file.string()));
    }
}

bool Session::homeChanged() const {
    try {
        return isThere(source_.home) && digestOf(readFile(source_.home)) != source_.homeDigest;
    } catch (const Error&) {
        return true;
    }
}

void Session::saveAs(const std::filesystem::path& file, IfChanged ifChanged) {
    checkReplaceable(file, {&source_.importedFrom, 1});
    const SceneText saved = simulationText(source_, start());
    const bool atHome = sameFile(file, source_.home);
    if (atHome && ifChanged == IfChanged::Refuse && homeChanged()) {
        throw ChangedOnDisk(
            fmt::format("{}: it has changed since it was opened or saved here", file.string()));
    }
    if (saved.rewritten) {
        notify(Notice::Level::Warning,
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
    source_.layout.clear();
    forgetSetAside();
    keep({{"mark:", "saved"}});
    cleanTuning_ = savedTuning_ = tuning_;
    watch_ = FileWatch(source_.file);
    changedOnDisk_ = homeGone_ = false;
    endEdit();
}

std::optional<SetAside> Session::unsavedWork() const {
    if (!unsaved() || tuning_ == savedTuning_) {
        return {};
    }
    return SetAside{editCount_, tuning_, source_, start()};
}

void Session::bringBack() {
    if (!setAside_.empty()) {
        const Tuning tuning = setAside_.back().tuning;
        endEdit();
        edit("Bring back", [&] { begin(source_, tuning); });
        endEdit();
        std::erase_if(setAside_, [&](const SetAside& work) { return work.tuning == tuning; });
    }
}

void Session::forgetSetAside() {
    std::erase_if(setAside_, [&](const SetAside& work) { return work.tuning == tuning_; });
}

std::optional<Tuning> Session::sinceSaved() const {
    const auto [saved, rest] = std::ranges::mismatch(savedTuning_, tuning_);
    if (saved != savedTuning_.end()) {
        return {};
    }
    return Tuning(rest, tuning_.end());
}

Tunings Session::tunings() const {
    Tunings all = tunings_;
    Tuning& own = all[source_.tuningKey] = tuning_;
    own.erase(std::ranges::find_if(own, &Tuned::isEdit), own.end());
    std::erase_if(all,
                  [](const auto& entry) { return entry.first.empty() || entry.second.empty(); });
    return all;
}

void Session::poll() {
    const std::vector<std::string> renewed = catalogue_.poll();
    const bool newCode = source_.code && !source_.key.empty() &&
                         std::ranges::count(renewed, source_.code->plugin()->name()) > 0;
    const bool touched = watch_.changed();
    if (!touched && !newCode) {
        return;
    }
    const bool hasHome = !source_.home.empty();
    homeGone_ = hasHome && !isThere(source_.home);
    const bool newFile = hasHome ? homeChanged() : touched;
    changedOnDisk_ = false;
    if (homeGone_) {
        notify(Notice::Level::Warning,
               fmt::format("{} is no longer there. Save writes it again.", source_.home.string()));
    } else if (newFile || newCode) {
        // A file of our own may be another scene by now, on which no edit can be trusted to fit.
        const std::optional<Tuning> changes = sinceSaved();
        const bool built = changes && (hasEdits(*changes) || !setAside_.empty());
        if (!changes || !cleanTuning_ || (newFile && hasHome && built)) {
            changedOnDisk_ = newFile || !hasHome;
        } else {
            reload(*changes, unsaved());
        }
    }
}

void Session::resolveChangeOnDisk(bool reloads) {
    changedOnDisk_ = false;
    if (!reloads) {
        cleanTuning_.reset();
    } else if (reload(source_.home.empty() ? tuning_ : Tuning{}, false)) {
        cleanTuning_ = Tuning{};
        setAside_.clear();
    }
}

/// If the changes are `precious` and do not all fit, the user is asked instead.
bool Session::reload(Tuning changes, bool precious) {
    try {
        Source source = openSource(catalogue_, source_.key, source_.layout);
        if (precious && !allFit(source, changes)) {
            changedOnDisk_ = true;
            return false;
        }
        source.tuningKey = source_.tuningKey;
        source.run = source_.run;
        begin(std::move(source), std::move(changes));
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
        return false;
    }
    // What there was to undo led up to a file that has been replaced.
    if (!savedTuning_.empty() || !cleanTuning_) {
        undos_.clear();
        redos_.clear();
        for (SetAside& work : setAside_) {
            const auto rest = std::ranges::mismatch(savedTuning_, work.tuning).in2;
            work.tuning.erase(work.tuning.begin(), rest);
        }
        savedTuning_.clear();
        cleanTuning_ = Tuning{};
    }
    builtFrom_.reset();
    notify(Notice::Level::Info, fmt::format("Reloaded {}", source_.name));
    for (const std::string& warning : source_.warnings) {
        notify(Notice::Level::Warning, warning);
    }
    return true;
}

} // namespace fulcrum::host
