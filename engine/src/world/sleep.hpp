// Keeps the lists of what is awake.
#pragma once

#include "world/state.hpp"

namespace fulcrum::detail {

/// Wakes a body and all that it touches or is joined to. A kinematic body is awake exactly while
/// it moves, and a static one never.
void wakeBody(State& state, std::uint32_t body);
/// Also wakes what rests on it or hangs from it, if it is not dynamic.
void wakeAround(State& state, std::uint32_t body);
void wakeAll(State& state);
/// Takes one body out of the step, and leaves its velocity alone.
void stillBody(State& state, std::uint32_t body);

/// Each puts a record in the lists that it now belongs in.
void relistPair(State& state, std::uint32_t index);
void relistJoint(State& state, std::uint32_t index);

/// Whether a joint holds anything: it is active, and so is all that it needs.
bool isWorking(const State& state, const Joint& joint);

/// Puts to sleep each island whose bodies have all been quiet for long enough.
/// `islands` gives, for each slot, the slot that stands for its island.
void sleepIslands(State& state, std::span<const std::uint32_t> islands,
                  std::span<const std::uint32_t> conveyorPairs,
                  std::vector<std::uint32_t>& scratch);

} // namespace fulcrum::detail
