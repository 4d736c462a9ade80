// Restitution. Before each substep, pairs that are about to meet bounce one at a time, at the
// moment of impact and on their speeds of that moment. So a ball keeps its height, and an impact
// passes down a row of balls.
#pragma once

#include "solver/motions.hpp"

namespace fulcrum::detail {

/// `scratch` is by slot.
void bounce(State& state, Motions& motions, std::span<const std::uint32_t> pairs,
            std::vector<std::uint32_t>& scratch);

} // namespace fulcrum::detail
