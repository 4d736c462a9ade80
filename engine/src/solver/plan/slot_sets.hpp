// Disjoint sets of slots. The lowest slot of a set stands for it.
#pragma once

#include "state/state.hpp"

#include <numeric>

namespace fulcrum::detail {

class SlotSets {
public:
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t rootOf(std::uint32_t slot) {
        // Two steps without a branch nearly always arrive.
        std::uint32_t root = parents_[parents_[slot]];
        while (parents_[root] != root) {
            root = parents_[root] = parents_[parents_[root]];
        }
        return parents_[slot] = root;
    }

    std::uint32_t unite(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = rootOf(a);
        const std::uint32_t second = rootOf(b);
        return parents_[std::max(first, second)] = std::min(first, second);
    }

    /// Joins the sets of the dynamic bodies, and returns a slot of theirs.
    std::uint32_t unite(const State& state, std::span<const std::uint32_t> bodies) {
        std::uint32_t root = 0;
        for (const std::uint32_t index : bodies) {
            if (const Body& body = state.bodies[index]; body.dynamic()) {
                root = unite(root == 0 ? body.slot : root, body.slot);
            }
        }
        return root;
    }

    /// The root of each slot.
    std::span<const std::uint32_t> flatten() {
        for (std::uint32_t& parent : parents_) {
            parent = parents_[parent];
        }
        return parents_;
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace fulcrum::detail
