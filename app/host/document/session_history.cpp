// A session's past: scrubbing, undo and redo, and saved runs.
#include "host/document/session.hpp"

#include "host/document/run_file.hpp"

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

/// A file in or under the run's folder goes by its path from there, so the two can move together.
std::string pathFromRun(const std::filesystem::path& scene, const std::filesystem::path& run) {
    const std::filesystem::path folder =
        std::filesystem::absolute(run).lexically_normal().parent_path();
    const std::filesystem::path relative = scene.lexically_relative(folder);
    return relative.empty() || *relative.begin() == ".." ? scene : "." / relative;
}

} // namespace

void Session::seek(std::uint64_t step) {
    try {
        timeline_.seek(simulation_, step);
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
    }
    paused_ = true;
    endEdit();
    jumped();
}

void Session::stepBack() { seek(std::max<std::uint64_t>(world().stepCount(), 1) - 1); }

void Session::jumped() {
    stepFraction_ = 1;
    previous_.clear();
    restoredAt_.clear();
    ++worldCount_;
}

void Session::record(const Command& command) {
    const std::size_t place = timeline_.given();
    const std::uint64_t step = world().stepCount();
    timeline_.apply(simulation_, command);
    forgetBranchesAfter(step, place);
}

/// What came after this place in the run is no longer there to go back to. Such an edit is undone
/// by a restart.
void Session::forgetBranchesAfter(std::uint64_t step, std::size_t place) {
    for (std::vector<Revision>* revisions : {&undos_, &redos_}) {
        for (Revision& revision : *revisions) {
            if (revision.branch &&
                (revision.branch->step > step || revision.branch->shared > place)) {
                revision.branch.reset();
            }
        }
    }
}

void Session::edit(const std::string& label, const std::function<void()>& changes) {
    if (editing_) {
        changes();
        return;
    }
    Revision before{label, tuning_, setup_, timeline_.here(simulation_)};
    const std::uint64_t run = runCount_;
    const std::uint64_t edits = editCount_;
    const auto finish = [&] {
        editing_ = false;
        if (run != runCount_) {
            before.branch.reset();
        }
    };
    try {
        editing_ = true;
        changes();
        finish();
    } catch (...) {
        finish();
        if (edits != editCount_ || timeline_.given() != before.branch->shared) {
            restore(before);
        }
        throw;
    }
    constexpr std::size_t mostUndos = 1000;
    if (!editOpen_ || undos_.empty() || undos_.back().label != label) {
        undos_.push_back(std::move(before));
    }
    if (undos_.size() > mostUndos) {
        undos_.erase(undos_.begin());
    }
    redos_.clear();
    editOpen_ = true;
}

void Session::restore(const Revision& revision) {
    if (!revision.branch) {
        begin(source_, revision.tuning);
        return;
    }
    timeline_.take(simulation_, *revision.branch);
    tuning_ = revision.tuning;
    setup_ = revision.setup;
    start_.reset();
    ++editCount_;
    jumped();
}

void Session::undo() { revise(undos_, redos_); }

void Session::cancelEdit() {
    if (editOpen_) {
        undo();
    }
}

void Session::redo() { revise(redos_, undos_); }

std::string Session::undoLabel() const { return undos_.empty() ? "" : undos_.back().label; }

std::string Session::redoLabel() const { return redos_.empty() ? "" : redos_.back().label; }

void Session::revise(std::vector<Revision>& from, std::vector<Revision>& to) {
    if (from.empty()) {
        return;
    }
    const Revision revision = std::move(from.back());
    from.pop_back();
    Revision opposite{revision.label, tuning_, setup_, {}, world().stepCount()};
    try {
        if (revision.branch) {
            opposite.branch = timeline_.from(*revision.branch);
        }
        const bool resets = &from == &redos_ && revision.label == resetLabel;
        std::optional<SetAside> work = resets ? unsavedWork() : std::nullopt;
        restore(revision);
        forgetSetAside();
        if (work) {
            setAside_.push_back(std::move(*work));
        }
        if (revision.branch && &from == &redos_) {
            timeline_.seek(simulation_, revision.resumeAt);
        }
        to.push_back(std::move(opposite));
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
        jumped();
    }
    endEdit();
}

/// A library is named as the catalogue would name it, since a run's file must not bring code.
Session::RunSource Session::runSource() const {
    return {source_.loaded || source_.key.empty() ? source_.key : source_.name, source_.layout};
}

void Session::saveRun(const std::filesystem::path& file) const {
    checkOutput(file);
    const auto given =
        timeline_.commands().begin() + static_cast<std::ptrdiff_t>(timeline_.given());
    SavedRun run{.changes = startTuning_,
                 .commands = {timeline_.commands().begin(), given},
                 .steps = world().stepCount(),
                 .time = world().time(),
                 .hash = world().hash()};
    if (tuning_ != startTuning_) {
        run.finalChanges = tuning_;
    }
    if (source_.loaded && !source_.imported()) {
        run.sceneText = sceneText(source_.loaded->world, source_.loaded->sections);
    } else {
        const RunSource from = builtFrom_.value_or(runSource());
        run.scene = source_.imported() ? pathFromRun(from.scene, file) : from.scene;
        run.layout = from.layout;
    }
    writeRun(file, run);
}

std::uint64_t Session::openRun(const std::filesystem::path& file) {
    SavedRun run = readRun(file);
    try {
        Source source{.name = file.stem().string(), .title = file.stem().string()};
        if (!run.sceneText.empty()) {
            source = sourceOfText(catalogue_, run.sceneText, source.name);
        } else if (!run.scene.empty()) {
            const bool isPath = run.scene.find('/') != std::string::npos;
            const std::string scene =
                isPath ? (file.parent_path() / run.scene).string() : run.scene;
            if (!catalogue_.find(scene) && namesLibrary(scene)) {
                throw Error("a run cannot load a library by its path");
            }
            source = openSource(catalogue_, scene, run.layout);
        }
        source.run = file;
        source.tuningKey.clear(); // the run's values must not take the place of the user's
        open(std::move(source), std::move(run.changes));
    } catch (const Error& failure) {
        throw Error(fmt::format("{}: scene: {}", file.string(), failure.what()));
    }
    timeline_.take(simulation_, {0, 0, std::move(run.commands), run.steps, run.time});
    timeline_.seek(simulation_, 0);
    if (run.finalChanges) {
        cleanTuning_ = tuning_ = std::move(*run.finalChanges);
        setup_ = start().setup();
    }
    return run.hash;
}

} // namespace fulcrum::host
