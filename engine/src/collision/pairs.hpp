// The life of a pair: found by the broad phase, kept while padded bounds overlap, then destroyed.
#pragma once

#include "base/thread_pool.hpp"
#include "world/state.hpp"

namespace fulcrum::detail {

/// Whether filters, body types and joints let two parts meet.
bool mayPair(const State& state, const Part& a, const Part& b);

class PairFinder {
public:
    /// Makes a pair for each new neighbour of the parts that have moved.
    void update(State& state, ThreadPool& pool);

private:
    std::vector<std::vector<std::uint64_t>> found_; // by task
    std::vector<std::uint64_t> keys_;
};

/// They must be live.
void destroyPairs(State& state, std::span<const std::uint32_t> ids);
void destroyPair(State& state, std::uint32_t id);
/// After an edit of a body's filters, materials or joints.
void reviewPairs(State& state, std::uint32_t body);

/// Records a change, with its event.
void setTouching(State& state, Pair& pair, bool touching);

} // namespace fulcrum::detail
