// Solid pairs are kept in the order of their parts' ages. So an island's contacts are solved in an
// order that nothing else in the world, and nothing in its past, has a say in.
#pragma once

#include "solver/plan/groups.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

class ContactOrder {
public:
    /// Merges State::solidChanges into State::solidPairs.
    void update(State& state);

private:
    void sortChanges(std::span<const SolidPair> changes);

    Groups buckets_;
    std::vector<SolidPair> merged_;
};

} // namespace fulcrum::detail
