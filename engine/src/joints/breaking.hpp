#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Adds one substep's reaction to the joint's window of 1/60 s, and says whether its mean breaks
/// it. `capped` says that the joint cannot pass its bounds, so that reaching one is enough.
std::optional<BreakEvent> judgeLoad(Joint& joint, const Wrench& impulse, double h, bool capped);

} // namespace fulcrum::detail
