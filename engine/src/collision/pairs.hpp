// The life of a pair: found by the broad phase, kept while padded bounds overlap, then destroyed.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Whether filters, body types and joints let two parts meet.
bool mayPair(const State& state, const Part& a, const Part& b);

inline std::array<std::uint32_t, 2> partsOf(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

/// From the keys of their parts' indices.
void createPairs(State& state, std::span<const std::uint64_t> keys);
/// Fills in what follows from a pair's parts, and counts it among the fluids' if it is one.
void describePair(State& state, Pair& pair);
/// Makes a pair the first of one of its bodies.
void linkPair(State& state, std::uint32_t id, std::uint32_t side);
/// They must be live.
void destroyPairs(State& state, std::span<const std::uint32_t> ids);
void destroyPair(State& state, std::uint32_t id);
/// After an edit of a body's filters, materials or joints.
void reviewPairs(State& state, std::uint32_t body);
void reviewPair(State& state, std::uint32_t id);

/// Records a change, with its event.
void setTouching(State& state, Pair& pair, bool touching);

} // namespace fulcrum::detail
