// Stiff pivots and welds in the compact form that the solvers take in lanes.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// After an edit of the joint, of one of its bodies, or of the substep.
void updateHinge(State& state, std::uint32_t index);
/// Says whether a joint is solved as a hinge or by its kind's rows, and hands its force over.
void useHinge(State& state, std::uint32_t index, bool used);
/// However it has been solved.
Reaction reactionOf(const State& state, std::uint32_t index);
/// Whether its motor is making it turn.
bool isTurning(const State& state, std::uint32_t index);

/// That of a pivot with a spring, for a substep `h`.
inline SpringTerms<double> springOf(const JointDef& def, double h) {
    const auto& pivot = std::get<Pivot>(def.kind);
    return springTerms(pivot.springFrequency, pivot.springDamping, h);
}

} // namespace fulcrum::detail
