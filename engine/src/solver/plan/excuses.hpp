// Joints may hold two links inside each other for good. Pushing at that for ever would only load
// the joints and keep the mechanism creeping, so in time the overlap is excused: the solvers take
// it as the links' touching, and it can shrink but not grow.
#pragma once

#include "solver/plan/plan.hpp"

namespace fulcrum::detail {

/// Excuses a body's overlaps with the other links of its mechanism. Returns whether it had any.
bool excuseOverlaps(State& state, Plan& plan, std::uint32_t body);

/// These two enclose the solvers' part of a step.
void applyExcuses(State& state, const Plan& plan);
void withdrawExcuses(State& state, const Plan& plan);

} // namespace fulcrum::detail
