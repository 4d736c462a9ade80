// Where the blocks of a sparse factor lie, for a graph of bodies in a minimum-degree order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fulcrum::detail {

/// Bodies are numbered in the order of their elimination. Each has a column of blocks below the
/// diagonal.
struct Pattern {
    std::vector<std::uint32_t> starts;  ///< of each column, and then the number of blocks
    std::vector<std::uint32_t> rows;    ///< of each block, rising within a column
    std::vector<std::uint32_t> targets; ///< the block that each two of a column update

    [[nodiscard]] std::uint32_t columnCount() const {
        return static_cast<std::uint32_t>(starts.size() - 1);
    }
    /// The block that joins two bodies. If there is none, it is a spare one after the last.
    [[nodiscard]] std::uint32_t blockOf(std::uint32_t a, std::uint32_t b) const;
};

/// Finds patterns, and keeps its working memory from one to the next.
class MinimumDegree {
public:
    void start(std::uint32_t nodeCount);
    void join(std::uint32_t a, std::uint32_t b);
    /// Gives up, and returns false, if a factorisation would take more block products than
    /// `budget`.
    bool eliminate(std::uint64_t budget, Pattern& pattern);
    /// Each node's place in the order.
    [[nodiscard]] std::span<const std::uint32_t> places() const { return places_; }

private:
    struct Queue {
        std::vector<std::uint32_t> nodes;
        std::size_t next = 0;
    };

    void enqueue(std::uint32_t node);
    std::uint32_t takeLeast();
    void bypass(std::uint32_t node);
    void listTargets(Pattern& pattern);

    std::vector<std::vector<std::uint32_t>> neighbours_;
    std::vector<Queue> queues_; // by degree; a node whose degree has changed is skipped
    std::size_t least_ = 0;
    std::vector<std::uint32_t> places_;
    std::vector<std::uint32_t> marks_;
    std::uint32_t mark_ = 0;
    std::vector<std::uint32_t> cursors_;
};

} // namespace fulcrum::detail
