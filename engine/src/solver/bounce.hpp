// Restitution. Before each substep, pairs that are about to meet bounce one at a time, at the
// moment of impact and on their speeds of that moment. So a ball keeps its height, and an impact
// passes down a row of balls.
#pragma once

#include "solver/motions.hpp"

namespace fulcrum::detail {

class Bounces {
public:
    /// A pair of the wide solver's that may bounce in the coming substep.
    void suspect(std::uint32_t pair) { due_.push_back(pair); }
    /// Also tells the contacts of mechanisms how fast to part.
    void resolve(State& state, Motions& motions, std::span<const std::uint32_t> rigidPairs);

private:
    void noteDisturbed(const State& state, const Pair& pair);
    void findDue(const State& state);

    std::vector<std::uint32_t> due_;
    std::vector<std::uint32_t> disturbed_; // bodies
};

} // namespace fulcrum::detail
