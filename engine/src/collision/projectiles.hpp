// The broad phase among parts that fly many times their size in a step. The bounds of their flights
// may all overlap though none comes near another, as in a volley. So each step sorts them into a
// tree of moving boxes, which holds those that fly alike.
#pragma once

#include "geometry/crossing.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace fulcrum::detail {

class Projectiles {
public:
    struct Item {
        Sweep sweep{};
        std::uint32_t id = 0;
    };

    std::vector<Item> items;

    /// The keys, in order, of the items that meet.
    std::span<const std::uint64_t> meetings();

private:
    /// The nodes of a subtree are consecutive, with its root first.
    struct Subtree {
        std::size_t node = 0;
        std::span<Item> items{};

        [[nodiscard]] Subtree left() const { return {node + 1, items.first(items.size() / 2)}; }
        [[nodiscard]] Subtree right() const {
            return {node + items.size() / 2 * 2, items.subspan(items.size() / 2)};
        }
    };

    void build(const Subtree& tree);
    void meetAcross(const Subtree& a, const Subtree& b);

    std::vector<Sweep> nodes_;
    std::vector<std::uint64_t> keys_;
};

} // namespace fulcrum::detail
