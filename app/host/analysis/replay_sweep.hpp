// The sweep that the window starts. Unlike `fulcrum sweep`, it repeats what the user did.
#pragma once

#include "host/analysis/measure.hpp"
#include "host/document/session.hpp"

#include <atomic>
#include <thread>

namespace fulcrum::host {

/// Evenly spaced values, with both ends.
struct SweepRange {
    double from = 0;
    double to = 0;
    std::size_t count = 1;

    [[nodiscard]] double value(std::size_t index) const;
    friend bool operator==(const SweepRange&, const SweepRange&) = default;
};

struct SweepPlan {
    std::string path{};
    std::vector<std::string> also{}; ///< more paths that take each value
    SweepRange range{};
    double seconds = 0;
    Measure measure = findMeasure("peak");
    /// If empty, the result is the greatest force in a joint that can break, or else in any,
    /// up to the first break.
    std::string measured{};

    /// Throws Error for a path that the scene does not have.
    [[nodiscard]] std::vector<SetValue> edits(const Simulation& simulation, double value) const;
};

struct SweepRun {
    struct Break {
        std::string joint{};
        double time = 0;
    };

    double value = 0;
    bool done = false;
    double result = std::numeric_limits<double>::quiet_NaN();
    std::optional<Break> firstBreak{};
    std::string failure{}; ///< why it has no result
};

/// A run for each value, on other threads. Each starts as Restart would, and is given the keys and
/// drags that the session has recorded.
class ReplaySweep {
public:
    static constexpr std::size_t mostRuns = 1000;

    /// Throws Error if the plan does not fit the scene.
    ReplaySweep(const Session& session, SweepPlan plan);
    ReplaySweep(const ReplaySweep&) = delete;
    ReplaySweep& operator=(const ReplaySweep&) = delete;
    ~ReplaySweep() { stop(); }

    /// The runs that are done are kept.
    void stop();
    void wait() { workers_.clear(); }
    [[nodiscard]] bool running() const { return working_ > 0; }
    [[nodiscard]] const SweepPlan& plan() const { return plan_; }
    [[nodiscard]] std::vector<SweepRun> runs() const;
    [[nodiscard]] std::string csv() const;

private:
    Playback prepare(double value);
    SweepRun run(double value);
    void work();

    SweepPlan plan_;
    std::vector<Recorded> inputs_;
    std::mutex preparing_;
    Session session_;
    mutable std::mutex reporting_;
    std::vector<SweepRun> runs_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> working_ = 0;
    std::atomic<bool> stopped_ = false;
    std::vector<std::jthread> workers_;
};

/// The first run that differs from the next in whether a joint breaks.
std::optional<std::size_t> breakingPoint(std::span<const SweepRun> runs);

} // namespace fulcrum::host
