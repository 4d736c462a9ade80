// The sweep that the window starts. Unlike `fulcrum sweep`, it repeats what the user did.
#pragma once

#include "host/analysis/sweep.hpp"

namespace fulcrum::host {

struct SweepPlan {
    static constexpr std::size_t mostRuns = 1000;

    std::string path{};
    std::vector<std::string> also{}; ///< more paths that take each value
    SweepRange range{};
    double seconds = 0;
    Measure measure = findMeasure("peak");
    std::string measured{}; ///< if empty, the sweep has no metric

    [[nodiscard]] std::vector<std::string> paths() const;
    /// Throws Error for a path that the scene does not have.
    [[nodiscard]] std::vector<SetValue> edits(const Simulation& simulation, double value) const;
};

/// Its runs are as replaying() makes them. Throws Error if the plan does not fit the scene.
std::unique_ptr<Sweep> startSweep(const Session& session, const SweepPlan& plan);
std::string sweepCsv(const SweepPlan& plan, std::span<const SweepRun> runs);

/// The first run that differs from the next in whether a joint breaks.
std::optional<std::size_t> breakingPoint(std::span<const SweepRun> runs);

} // namespace fulcrum::host
