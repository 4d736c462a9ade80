// The narrow phase for one pair, in double: sensors, one-way shapes, seams and very large parts.
#pragma once

#include "kernels/kernels.hpp"
#include "world/state.hpp"

namespace fulcrum::detail {

PairChange updatePair(const State& state, Pair& pair);
/// For a pair whose points have just been found.
float leewayOf(const State& state, const Pair& pair);

} // namespace fulcrum::detail
