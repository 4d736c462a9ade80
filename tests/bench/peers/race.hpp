// Runs one scene on several engines, which take turns so that a drift in the machine's speed falls
// on all alike.
#pragma once

#include "quality.hpp"

namespace fulcrum::bench {

struct Rules {
    std::optional<int> steps{}; ///< the scene's own if unset
    int repeats = 3;
    unsigned threads = 1;
    bool cpuClock = false; ///< the process's CPU time, which other programs disturb less
    bool quality = true;
    int patience = 60; ///< seconds of one run, after which an engine is dropped from it
};

struct Result {
    std::string failure{}; ///< why there are no figures
    /// A step's mean time, with the scene's changes. Each turn counts as its median over the runs.
    double milliseconds = 0;
    /// ms. Each step counts as its least over the runs, which leaves out the machine's hiccups.
    double longestStep = 0;
    std::optional<double> widestGap{}; ///< m, of any joint after any step
    double loading = 0;                ///< ms, to build the scene and take its untimed steps
    double peakBytes = 0;
    double allocations = 0; ///< in a step, over the last quarter of the run
    Profile stages{};       ///< means
    Quality quality{};
};

inline constexpr std::array<std::pair<std::string_view, double Profile::*>, 7> stageFields{{
    {"Broad", &Profile::broadPhase},
    {"Narrow", &Profile::narrowPhase},
    {"Prepare", &Profile::prepare},
    {"Solve", &Profile::solve},
    {"Finish", &Profile::finish},
    {"Continuous", &Profile::continuous},
    {"Sleep", &Profile::sleep},
}};

/// One result for each engine, in their order.
std::vector<Result> race(const Workload& scene, std::span<const EngineKind> engines,
                         const Rules& rules);

} // namespace fulcrum::bench
