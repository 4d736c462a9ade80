// What follows when a joint stops holding, or starts again.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

using JointBodies = std::array<std::uint32_t, maxJointBodies>;

/// Makes a joint that has broken inactive, or removes it.
void breakOff(State& state, std::uint32_t index);
void setRemoved(State& state, std::uint32_t index, bool removed);
void forgetLoads(State& state, std::uint32_t index);
void wakeBodiesOf(State& state, const JointBodies& bodies);
/// After a change in whether two bodies ignore each other.
void reviewBetween(State& state, const JointBodies& bodies);

/// The gears that are driven by a joint.
std::vector<std::uint32_t> gearsOn(const State& state, std::uint32_t index);
/// Whether it is a gear on a joint that breaking has removed.
bool lacksAJoint(const State& state, const Joint& joint);
/// A gear goes with such a joint, and comes back with it.
void updateGears(State& state, std::uint32_t index);

} // namespace fulcrum::detail
