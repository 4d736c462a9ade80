#pragma once

#include "host/run/timeline.hpp"

namespace fulcrum::host {

/// A run that is kept to compare others with. It shares the snapshots that it had when pinned.
class PinnedRun {
public:
    PinnedRun(Timeline timeline, Simulation simulation)
        : timeline_(std::move(timeline)), simulation_(std::move(simulation)) {}

    /// Goes to the step nearest to `time`. False if the run had ended by then.
    bool goTo(double time);

    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }

private:
    Timeline timeline_;
    Simulation simulation_;
    std::uint64_t failsAt_ = std::numeric_limits<std::uint64_t>::max();
};

} // namespace fulcrum::host
