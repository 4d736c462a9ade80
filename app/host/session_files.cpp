// A session's scene as a file: what is saved, what is not yet, and changes on disk.
#include "host/session.hpp"

#include "host/edits.hpp"

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

bool hasEdits(const Tuning& tuning) { return std::ranges::any_of(tuning, &Tuned::isEdit); }

bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code absent;
    return std::filesystem::equivalent(a, b, absent);
}

bool isImportable(const std::filesystem::path& file) {
    try {
        std::error_code absent;
        return std::filesystem::is_regular_file(file, absent) &&
               loadScene(file).format != SceneFormat::Fulcrum;
    } catch (const Error&) {
        return false;
    }
}

[[noreturn]] void refuseToReplace(const std::filesystem::path& file) {
    throw Error(fmt::format("{}: it is another program's file, and is never written over; choose "
                            "another name",
                            file.string()));
}

} // namespace

void Session::create() {
    open(Source{.name = "untitled", .title = "Untitled"}, {});
    paused_ = true;
}

void Session::recover(std::string_view text, const std::string& name,
                      const std::filesystem::path& home) {
    Source source = sourceOfText(catalogue_, text, name);
    source.home = home;
    open(std::move(source), {});
    cleanTuning_.reset();
    paused_ = true;
}

std::string Session::text() const { return simulationText(source_, start()); }

bool Session::unsaved() const {
    const bool own = !source_.home.empty() || source_.key.empty();
    return tuning_ != cleanTuning_ && (own || hasEdits(tuning_));
}

void Session::keepView(const std::vector<Path>& plots, BodyId follow, const Bounds& view,
                       bool chosen) {
    keep(startEditor().view(plots, follow, view, chosen));
    setup_.plots = plots;
    setup_.follow = follow;
    setup_.view = start().setup().view;
}

void Session::save(const std::filesystem::path& file) {
    if (source_.home.empty() && sameFile(file, source_.file)) {
        refuseToReplace(file);
    }
    writeFileAtomically(file, simulationText(source_, simulation_));
    // Saving over the open file is no reason to reload it.
    if (sameFile(file, source_.file)) {
        watch_ = FileWatch(source_.file);
    }
}

void Session::saveAs(const std::filesystem::path& file) {
    if (!sameFile(file, source_.home) &&
        (sameFile(file, source_.file) || looksLikeLibrary(file) || isImportable(file))) {
        refuseToReplace(file);
    }
    writeFileAtomically(file, text());

    // The run and what there is to undo go on from the old source. Only its names change.
    tunings_ = tunings();
    builtFrom_ = builtFrom_.value_or(runSource());
    source_.file = source_.home = std::filesystem::absolute(file).lexically_normal();
    source_.key = source_.home.string();
    source_.title = source_.name = file.stem().string();
    source_.layout.clear();
    keep({{"mark:", "saved"}});
    cleanTuning_ = savedTuning_ = tuning_;
    watch_ = FileWatch(source_.file);
    changedOnDisk_ = false;
    endEdit();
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
    Tuning& own = all[source_.key] = source_.home.empty() ? tuning_ : Tuning{};
    own.erase(std::ranges::find_if(own, &Tuned::isEdit), own.end());
    std::erase_if(all,
                  [](const auto& entry) { return entry.first.empty() || entry.second.empty(); });
    return all;
}

void Session::poll() {
    const std::vector<std::string> renewed = catalogue_.poll();
    const bool newCode = source_.code && !source_.key.empty() &&
                         std::ranges::count(renewed, source_.code->plugin()->name()) > 0;
    const bool newFile = watch_.changed();
    if (!newFile && !newCode) {
        return;
    }
    const std::optional<Tuning> changes = sinceSaved();
    if (changes && !(newFile && !source_.home.empty() && hasEdits(*changes))) {
        reload(*changes);
    } else {
        std::error_code ignored;
        changedOnDisk_ = std::filesystem::exists(source_.file, ignored);
    }
}

void Session::resolveChangeOnDisk(bool reloads) {
    changedOnDisk_ = false;
    if (!reloads) {
        cleanTuning_.reset();
    } else if (reload({})) {
        cleanTuning_ = tuning_;
    }
}

bool Session::reload(Tuning changes) {
    try {
        begin(openSource(catalogue_, source_.key, source_.layout), std::move(changes));
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
        return false;
    }
    // What there was to undo led up to a file that has been replaced.
    if (!savedTuning_.empty()) {
        undos_.clear();
        redos_.clear();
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
