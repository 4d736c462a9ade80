// Restitution. Before each substep, the pairs that land at one moment bounce together, and then
// those that this sets approaching (Smith and others, "Reflections on Simultaneous Impact"). So a
// crate on a seam goes straight up, and an impact passes down a row of balls.
#pragma once

#include "solver/plan/plan.hpp"
#include "step/impact.hpp"

namespace fulcrum::detail {

class Bounces {
public:
    /// A pair of the wide solver's that may bounce in the coming substep.
    void suspect(std::uint32_t pair) { due_.push_back(pair); }
    /// Also tells the contacts of mechanisms how fast to part.
    void resolve(State& state, Motions& motions, const Plan& plan);

private:
    /// If the pair hits, finds those that land with it.
    bool gather(State& state, Motions& motions, const Plan& plan, Pair& pair);
    void strike(const State& state);
    void noteDisturbed(const State& state, const Pair& pair);
    void findDue(const State& state);

    std::vector<Impact> impacts_;
    std::vector<std::uint32_t> due_;
    std::vector<std::uint32_t> disturbed_; // bodies
};

} // namespace fulcrum::detail
