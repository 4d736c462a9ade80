#include "host/analysis/traces.hpp"

namespace fulcrum::host {
namespace {

constexpr double notSampled = std::numeric_limits<double>::quiet_NaN();

double sampleOrNothing(const Simulation& simulation, const Path& path) {
    try {
        return simulation.sample(path);
    } catch (const Error&) {
        return notSampled; // it has become something other than a number
    }
}

/// The first step whose values a command given at `step` can change.
std::uint64_t firstAffected(std::uint64_t step) { return step == 0 ? 0 : step + 1; }

/// Adds to `rows`, which begin at step `first`. False if the turn is over first.
bool replayRows(Playback& playback, std::span<const Path> paths, std::uint64_t first,
                std::uint64_t last, const platform::Turn& turn,
                std::vector<std::vector<double>>& rows) {
    if (first == 0 && rows.empty()) {
        playback.giveDue();
    }
    try {
        while (first + rows.size() <= last && !turn.stopped()) {
            if (playback.world().stepCount() < first + rows.size()) {
                playback.step();
                if (turn.over()) {
                    return false;
                }
                continue;
            }
            std::vector<double>& row = rows.emplace_back(1, playback.world().time());
            for (const Path& path : paths) {
                row.push_back(sampleOrNothing(playback.simulation(), path));
            }
        }
    } catch (const Error&) {
        // The plugin threw, so the steps from here on have no values.
        rows.resize(last + 1 - first, std::vector<double>(paths.size() + 1, notSampled));
    }
    return true;
}

} // namespace

void Traces::add(const Path& path) {
    task_.reset();
    traces_.push_back({path, std::deque<double>(times_.size(), notSampled)});
    forgetFrom(0);
}

void Traces::remove(std::size_t trace) {
    task_.reset();
    traces_.erase(traces_.begin() + static_cast<std::ptrdiff_t>(trace));
}

void Traces::forgetFrom(std::uint64_t step) {
    for (std::size_t i = std::max(step, first_) - first_; i < known_.size(); ++i) {
        known_[i] = false;
    }
    knownBefore_ = std::min(knownBefore_, step);
}

void Traces::follow(const Timeline& timeline) {
    const std::uint64_t end = timeline.lastStep() + 1;
    const std::uint64_t first = end - std::min<std::uint64_t>(end, mostSteps);
    const bool anew = version_.run != timeline.version().run || first < first_;
    if (anew) {
        task_.reset();
        knownBefore_ = 0;
    } else if (const auto changed = timeline.changedAt(version_)) {
        forgetFrom(firstAffected(*changed));
    }
    version_ = timeline.version();

    const auto dropped = static_cast<std::ptrdiff_t>(
        anew ? times_.size() : std::min<std::uint64_t>(first - first_, times_.size()));
    first_ = first;
    const auto fit = [&](auto& column, auto blank) {
        column.erase(column.begin(), column.begin() + dropped);
        column.resize(end - first, blank);
    };
    const std::size_t kept = times_.size() - static_cast<std::size_t>(dropped);
    fit(times_, 0.0);
    fit(known_, false);
    for (Trace& trace : traces_) {
        fit(trace.values, notSampled);
    }
    for (std::size_t i = kept; i < times_.size(); ++i) {
        times_[i] = timeline.timeAt(first + i);
    }
    knownBefore_ = std::clamp(knownBefore_, first, end);
}

void Traces::note(const Timeline& timeline, const Simulation& simulation) {
    if (traces_.empty()) {
        return;
    }
    follow(timeline);
    const std::uint64_t step = simulation.world().stepCount();
    if (step < first_ || step - first_ >= known_.size() || known_[step - first_]) {
        return;
    }
    known_[step - first_] = true;
    times_[step - first_] = simulation.world().time();
    for (Trace& trace : traces_) {
        trace.values[step - first_] = sampleOrNothing(simulation, trace.path);
    }
}

void Traces::merge(const Timeline& timeline, const Replayed& replayed) {
    const auto changed = timeline.changedAt(replayed.version);
    for (std::size_t i = 0; i < replayed.rows.size(); ++i) {
        const std::uint64_t step = replayed.first + i;
        if (step < first_ || step - first_ >= known_.size() || known_[step - first_]) {
            continue;
        }
        // A row that an edit has outdated is still nearer the truth than the one before it.
        const std::vector<double>& row = replayed.rows[i];
        known_[step - first_] = !changed || step < firstAffected(*changed);
        times_[step - first_] = std::isnan(row[0]) ? timeline.timeAt(step) : row[0];
        for (std::size_t k = 0; k < traces_.size(); ++k) {
            traces_[k].values[step - first_] = row[k + 1];
        }
    }
}

void Traces::replayMissing(const Timeline& timeline) {
    const std::uint64_t end = first_ + known_.size();
    while (knownBefore_ < end && known_[knownBefore_ - first_]) {
        ++knownBefore_;
    }
    if (knownBefore_ == end) {
        return;
    }
    taskLast_ = end - 1;
    while (known_[taskLast_ - first_]) {
        --taskLast_;
    }
    std::vector<Path> paths;
    paths.reserve(traces_.size());
    for (const Trace& trace : traces_) {
        paths.push_back(trace.path);
    }
    taskVersion_ = version_;
    task_ = std::make_unique<platform::Task<Replayed>>(
        [playback = timeline.playback(knownBefore_, taskLast_), paths, last = taskLast_,
         replayed = Replayed{version_, knownBefore_}](const platform::Turn& turn) mutable {
            return replayRows(playback, paths, replayed.first, last, turn, replayed.rows)
                       ? std::optional(std::move(replayed))
                       : std::nullopt;
        });
}

void Traces::update(const Timeline& timeline) {
    if (traces_.empty()) {
        return;
    }
    follow(timeline);
    if (task_ && task_->done()) {
        merge(timeline, task_->take());
        task_.reset();
    }
    if (!task_) {
        replayMissing(timeline);
    } else if (timeline.changedAt(taskVersion_).value_or(taskLast_) < taskLast_) {
        task_->supersede();
    }
}

void Traces::finish(const Timeline& timeline) {
    for (update(timeline); task_; update(timeline)) {
        merge(timeline, task_->take());
        task_.reset();
    }
}

} // namespace fulcrum::host
