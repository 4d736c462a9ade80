#pragma once

#include "host/run/timeline.hpp"
#include "platform/task.hpp"

#include <deque>

namespace fulcrum::host {

/// Some numbers at each step of a run, in SI. Steps that were not seen as they passed are replayed
/// on another thread: the past of a path that is added late, and the future after an edit.
/// As in `fulcrum run`, step 0 is read after its commands, and the others before theirs.
class Traces {
public:
    static constexpr std::size_t mostSteps = 36'000; ///< the run's last

    void add(const Path& path);
    void remove(std::size_t trace);
    [[nodiscard]] std::size_t size() const { return traces_.size(); }
    [[nodiscard]] const Path& path(std::size_t trace) const { return traces_[trace].path; }

    /// Takes the present values. Call it after each step.
    void note(const Timeline& timeline, const Simulation& simulation);
    /// Follows the run's changes, and sees to what is missing. Call it each frame. It never waits.
    void update(const Timeline& timeline);
    /// Waits until nothing is missing. Until then a value may be NaN, or be from before an edit.
    void finish(const Timeline& timeline);

    [[nodiscard]] std::uint64_t firstStep() const { return first_; }
    [[nodiscard]] const std::deque<double>& times() const { return times_; }
    /// One for each time. It is NaN where the path does not exist.
    [[nodiscard]] const std::deque<double>& values(std::size_t trace) const {
        return traces_[trace].values;
    }

private:
    struct Trace {
        Path path{};
        std::deque<double> values{};
    };

    /// A row for each step from `first` on: its time, and a value for each trace.
    struct Replayed {
        Timeline::Version version{};
        std::uint64_t first = 0;
        std::vector<std::vector<double>> rows{};
    };

    void follow(const Timeline& timeline);
    void replayMissing(const Timeline& timeline);
    void merge(const Timeline& timeline, const Replayed& replayed);
    void forgetFrom(std::uint64_t step);

    std::vector<Trace> traces_;
    std::uint64_t first_ = 0;
    std::deque<double> times_;
    std::deque<bool> known_;
    std::uint64_t knownBefore_ = 0; ///< no earlier step is missing
    Timeline::Version version_;
    std::unique_ptr<platform::Task<Replayed>> task_;
    Timeline::Version taskVersion_;
    std::uint64_t taskLast_ = 0;
};

} // namespace fulcrum::host
