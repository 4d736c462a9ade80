// Turns what the solver did to contacts into events: in parallel, each task to its own lists, which
// are then joined in order.
#pragma once

#include "collision/narrow_phase.hpp"

namespace fulcrum::detail {

class ContactReports {
public:
    explicit ContactReports(std::size_t taskCount) : tasks_(taskCount) {}

    /// Looks at a pair whose touch may have changed, or which may have been hit.
    void note(State& state, std::uint32_t id, std::size_t task);
    void publish(State& state, NarrowPhase& narrow);

private:
    struct alignas(64) Task {
        decltype(Events::contactBegins) begins{};
        decltype(Events::contactEnds) ends{};
        std::vector<HitEvent> hits{};
        std::vector<std::uint32_t> compound{}; ///< pairs whose shapes may touch by other parts too
    };

    std::vector<Task> tasks_;
};

} // namespace fulcrum::detail
