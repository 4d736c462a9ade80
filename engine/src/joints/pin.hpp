// Stiff pivots and welds in the form that the wide kernels solve.
#pragma once

#include "world/state.hpp"

namespace fulcrum::detail {

/// After an edit of the joint, or of one of its bodies.
void updatePin(State& state, std::uint32_t index);
/// Hands a joint to the wide kernels or takes it back, with the force that it carries.
void setWide(State& state, std::uint32_t index, bool wide);
/// Whoever has solved it.
Reaction reactionOf(const State& state, std::uint32_t index);
/// Whether its motor is making it turn.
bool isTurning(const State& state, std::uint32_t index);

} // namespace fulcrum::detail
