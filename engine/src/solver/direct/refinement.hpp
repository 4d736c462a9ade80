// A substep's error grows with the angle that it turns through, and with the jolt of a load that
// passes from point to point. A small assembly that nothing else acts on can afford substeps of its
// own.
#pragma once

#include "solver/direct/layout.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

/// Whether a body stands on one end on something fixed, and tips.
bool isRocking(const State& state, std::uint32_t index);

/// How many times the assembly's substep is halved in this step.
std::uint8_t refine(State& state, const Assembly& assembly);

} // namespace fulcrum::detail
