#pragma once

#include "solver/thread_pool.hpp"
#include "world/state.hpp"

namespace fulcrum::detail {

/// What the parallel pass found about a pair, for the serial pass to act on.
enum class PairChange : std::uint8_t { None, Parted, Points, Sensed };

struct NarrowScratch {
    std::vector<PairChange> changes{};
    std::vector<std::uint32_t> parted{};
    std::vector<std::uint32_t> ended{};
};

/// Brings the points of all live pairs up to date, and wakes what is run into.
void updatePairs(State& state, ThreadPool& pool, NarrowScratch& scratch);
/// Ends the touches that updatePairs found to be over. This comes after the step's new touches, so
/// that a wheel which rolls from one edge of a chain to the next never leaves the chain.
void endTouches(State& state, NarrowScratch& scratch);

} // namespace fulcrum::detail
