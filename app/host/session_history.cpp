// A session's past: scrubbing, undo and redo, and saved runs.
#include "host/session.hpp"

#include "host/run_file.hpp"

#include <fmt/core.h>

namespace fulcrum::host {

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
    // What came after this place in the run is no longer there to go back to.
    const auto outdated = [&](const Revision& revision) {
        return revision.branch && (revision.branch->step > step || revision.branch->shared > place);
    };
    std::erase_if(undos_, outdated);
    if (std::ranges::any_of(redos_, outdated)) {
        redos_.clear();
    }
}

void Session::undoable(const std::string& label, const std::function<void()>& edit) {
    constexpr std::size_t mostUndos = 1000;
    const bool continues = editOpen_ && !undos_.empty() && undos_.back().label == label;
    std::optional<Revision> before;
    if (!continues) {
        before = {label, tuning_, timeline_.here(simulation_)};
    }
    const std::uint64_t run = runCount_;
    edit();
    if (before) {
        if (run != runCount_) {
            before->branch.reset();
        }
        undos_.push_back(std::move(*before));
    }
    if (undos_.size() > mostUndos) {
        undos_.erase(undos_.begin());
    }
    redos_.clear();
    editOpen_ = true;
}

void Session::undo() { revise(undos_, redos_); }

void Session::redo() { revise(redos_, undos_); }

std::string Session::undoLabel() const { return undos_.empty() ? "" : undos_.back().label; }

std::string Session::redoLabel() const { return redos_.empty() ? "" : redos_.back().label; }

void Session::revise(std::vector<Revision>& from, std::vector<Revision>& to) {
    if (from.empty()) {
        return;
    }
    const Revision revision = std::move(from.back());
    from.pop_back();
    Revision opposite{revision.label, tuning_, {}, world().stepCount()};
    try {
        if (revision.branch) {
            opposite.branch = timeline_.from(*revision.branch);
            timeline_.take(simulation_, *revision.branch);
            if (&from == &redos_) {
                timeline_.seek(simulation_, revision.resumeAt);
            }
            tuning_ = revision.tuning;
            jumped();
        } else {
            start(source_, revision.tuning);
        }
        to.push_back(std::move(opposite));
    } catch (const Error& failure) {
        notify(Notice::Level::Error, failure.what());
        jumped();
    }
    endEdit();
}

void Session::saveRun(const std::filesystem::path& file) const {
    const auto given =
        timeline_.commands().begin() + static_cast<std::ptrdiff_t>(timeline_.given());
    // A library is named as the catalogue would name it, since a run's file must not bring code.
    writeRun(file, {.scene = source_.loaded ? source_.key : source_.name,
                    .layout = source_.layout,
                    .tuning = startTuning_,
                    .commands = {timeline_.commands().begin(), given},
                    .steps = world().stepCount(),
                    .time = world().time(),
                    .hash = world().hash()});
}

std::uint64_t Session::openRun(const std::filesystem::path& file) {
    SavedRun run = readRun(file);
    try {
        if (!catalogue_.find(run.scene) && looksLikeLibrary(run.scene)) {
            throw Error("a run cannot load a library by its path");
        }
        open(openSource(catalogue_, run.scene, run.layout), std::move(run.tuning));
    } catch (const Error& failure) {
        throw Error(fmt::format("{}: scene: {}", file.string(), failure.what()));
    }
    timeline_.take(simulation_, {0, 0, std::move(run.commands), run.steps, run.time});
    return run.hash;
}

} // namespace fulcrum::host
