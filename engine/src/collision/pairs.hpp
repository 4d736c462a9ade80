// The life of a pair: found by the broad phase, kept while padded bounds overlap, then destroyed.
#pragma once

#include "solver/thread_pool.hpp"
#include "world/state.hpp"

namespace fulcrum::detail {

/// Whether filters, body types and joints let two parts meet.
bool mayPair(const State& state, const Part& a, const Part& b);
/// Makes a pair for each new neighbour of the parts that have moved.
void findPairs(State& state, ThreadPool& pool, std::vector<std::vector<std::uint64_t>>& scratch);
void destroyPair(State& state, std::uint32_t id);
/// After an edit of a body's filters, materials or joints.
void reviewPairs(State& state, std::uint32_t body);

/// Records a change, with its event.
void setTouching(State& state, Pair& pair, bool touching);

} // namespace fulcrum::detail
