// The step, and all its working memory. None of this is world state: a new stepper gives the same
// results as one that has been running.
#pragma once

#include "collision/continuous.hpp"
#include "collision/narrow_phase.hpp"
#include "solver/plan.hpp"

namespace fulcrum::detail {

class Stepper {
public:
    Profile step(State& state, Execution execution);

private:
    /// What the parallel passes leave for the serial one to do about a body.
    struct Outcome {
        double share = 1; // of its travel, that it may keep
        bool fast = false;
        bool refit = false;
        bool diverged = false;
    };

    void loadBodies(State& state);
    void substep(State& state, const Kernels& kernels);
    template <class Work> void eachMechanism(const Work& work);
    void moveBodies(State& state);
    void moveBody(State& state, std::size_t slot);
    void stopTunnelling(State& state);
    void reportContacts(State& state);
    void settle(State& state);

    ThreadPool pool_;
    Plan plan_;
    bool planned_ = false;
    Motions motions_;
    NarrowScratch narrow_;
    std::vector<std::vector<std::uint64_t>> newPairs_;
    std::vector<std::optional<Arrival>> arrivals_;
    std::vector<Travel> travels_;
    std::vector<Outcome> outcomes_;
    std::vector<std::uint8_t> newsworthy_; // by solid pair
    std::vector<std::uint32_t> scratch_;
};

} // namespace fulcrum::detail
