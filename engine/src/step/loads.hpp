// The forces on a body that are known before the step: applied ones, and those of fluids.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// A named force in the world, and its arm from the centre of mass.
std::pair<Vec2, Vec2> resolve(const State& state, std::uint32_t body, const NamedForce& force);

/// All but weight and fluids. It uses up the forces that last one step.
Wrench takeAppliedLoad(State& state, std::uint32_t body);

/// Buoyancy and drag on the body. Each fluid pair keeps its share, for forcesOn().
Wrench takeFluidLoad(State& state, std::uint32_t index, const Wrench& applied);

/// What a fluid pair has kept.
inline Wrench fluidLoadOf(const Pair& pair) { return {pair.normal.wide(), pair.totals.rolling}; }

} // namespace fulcrum::detail
