// The narrow phase for one pair, in double: sensors, one-way shapes, seams and very large parts.
#pragma once

#include "kernels/kernels.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

double marginOf(const State& state, const Pair& pair);
PairChange updatePair(const State& state, Pair& pair);
/// Gives a pair with no points those of now, if it is within `distance`, whatever its speeds.
PairChange meetWithin(const State& state, Pair& pair, double distance);
/// For a pair whose points have just been found.
float leewayOf(const State& state, const Pair& pair);

} // namespace fulcrum::detail
