// A contact's points and normal, found again within a step.
#pragma once

#include "collision/continuous.hpp"

namespace fulcrum::detail {

/// For bodies that have travelled so far since the step began. The number of points stands, and
/// separations stay those of the step's start, as the new arms and normal would have them.
void renewPoints(const State& state, Pair& pair, const Travel& ofA, const Travel& ofB);

} // namespace fulcrum::detail
