// Sorts constraints into colours, within which no two move the same body, packs them in blocks, and
// runs kernels over those.
#pragma once

#include "base/thread_pool.hpp"
#include "kernels/kernels.hpp"

#include <utility>

namespace fulcrum::detail {

template <class Block> class Colours {
public:
    using Pass = typename Kernels::Passes<Block>::Pass;

    static constexpr std::size_t mostReaders = 16;

    /// Edges with the ground take later colours than a body's others, and so have the last word.
    void colour(std::span<const Edge> edges, std::size_t slotCount) {
        std::array<std::size_t, colourCount + 1> counts{};
        taken_.assign(edges.empty() ? 0 : slotCount, 0);
        colours_.resize(edges.size());
        Colour* colours = colours_.data();
        const auto give = [&](std::uint32_t i, int free) {
            const auto c = std::min(static_cast<std::size_t>(free), colourCount);
            colours[i] = static_cast<Colour>(c);
            ++counts[c];
            return 1U << c;
        };
        lanes_.clear();
        for (std::uint32_t i = 0; i < edges.size(); ++i) {
            const Edge edge = edges[i];
            if (edge.has(Edge::MovesA | Edge::MovesB)) {
                const std::uint32_t bit = give(i, std::countr_one(taken_[edge.a] | taken_[edge.b]));
                taken_[edge.a] |= bit;
                taken_[edge.b] |= bit;
            } else {
                lanes_.push_back(i);
            }
        }
        for (const std::uint32_t i : lanes_) {
            std::uint32_t& taken = taken_[edges[i].has(Edge::MovesA) ? edges[i].a : edges[i].b];
            taken |= give(i, 32 - std::countl_zero(taken));
        }
        counts_ = counts;
        pending_ = edges;
    }

    /// Gives a lane to each edge that has been coloured, but for those at the indices `leftOut`.
    void arrange(std::span<const std::uint32_t> leftOut = {}) {
        for (const std::uint32_t i : leftOut) {
            --counts_[static_cast<std::size_t>(std::exchange(colours_[i], Colour::None))];
        }
        std::array<std::size_t, colourCount + 1> next{};
        usedColours_ = 0;
        for (std::size_t c = 0; c <= colourCount; ++c) {
            next[c] = firstBlocks_[c] * blockLanes;
            firstBlocks_[c + 1] =
                firstBlocks_[c] +
                (c < colourCount ? (counts_[c] + blockLanes - 1) / blockLanes : counts_[c]);
            usedColours_ = counts_[c] > 0 ? c + 1 : usedColours_;
        }
        blocks_.resize(std::max(blocks_.size(), size()));
        lanes_.assign(size() * blockLanes, none);
        for (std::uint32_t i = 0; i < colours_.size(); ++i) {
            if (colours_[i] != Colour::None) {
                const auto c = static_cast<std::size_t>(colours_[i]);
                lanes_[next[c]] = i;
                next[c] += c < colourCount ? 1 : blockLanes;
            }
        }
    }

    /// As runAll. It comes first in a step, while the edges last given to colour() are still there.
    void pack(Pass pass, const KernelInput& input, ThreadPool& pool) {
        pool.forBlocks(size(), blocksPerTask, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end && !pending_.empty(); ++i) {
                fillHeader(i);
            }
            pass(&blocks_[begin], end - begin, input);
        });
        pending_ = {};
    }

    /// For a pass that changes no velocity.
    void runAll(Pass pass, const KernelInput& input, ThreadPool& pool) {
        pool.forBlocks(size(), blocksPerTask, [&](std::size_t begin, std::size_t end) {
            pass(&blocks_[begin], end - begin, input);
        });
    }

    void runInTurn(Pass pass, const KernelInput& input, ThreadPool& pool) {
        for (std::size_t c = 0; c < usedColours_; ++c) {
            const std::size_t count = firstBlocks_[c + 1] - firstBlocks_[c];
            const auto run = [&](std::size_t begin, std::size_t end) {
                pass(&blocks_[firstBlocks_[c] + begin], end - begin, input);
            };
            if (c < colourCount) {
                pool.forBlocks(count, std::max(blocksPerTask, pool.shared() ? count / 8 : count),
                               run);
                continue;
            }
            for (std::size_t i = 0; i < count; ++i) {
                run(i, i + 1);
            }
        }
    }

    /// How many edges a slot has, up to the number of colours.
    [[nodiscard]] int degree(std::uint32_t slot) const {
        return taken_.empty() ? 0 : std::popcount(taken_[slot]);
    }

    /// Calls visit(id) for each constraint that the last pass has left news of.
    template <class Visit> void eachNews(const Visit& visit) const {
        eachNewsOf({blocks_.data(), size()}, visit);
    }

    /// Calls visit(block, lane) for each contact that was marked so when it was unpacked.
    template <class Visit> void eachMarked(LaneBits BlockHeader::* mark, const Visit& visit) const {
        eachMarkedOf({blocks_.data(), size()}, mark, visit);
    }

    /// As runAll, and then, while the blocks are at hand, fetch(id) and read(id, reader) for their
    /// news. Each of the readers has one stretch of the blocks.
    template <class Fetch, class Read>
    void runAndRead(Pass pass, const KernelInput& input, ThreadPool& pool, const Fetch& fetch,
                    const Read& read) {
        const std::size_t grain = std::max(blocksPerTask, size() / mostReaders + 1);
        pool.forBlocks(size(), grain, [&](std::size_t begin, std::size_t end) {
            for (std::size_t at = begin; at < end; at += blocksPerTask) {
                const std::span some(&blocks_[at], std::min(blocksPerTask, end - at));
                pass(some.data(), some.size(), input);
                eachNewsOf(some, fetch);
                eachNewsOf(some, [&](std::uint32_t id) { read(id, begin / grain); });
            }
        });
    }

private:
    enum class Colour : std::uint8_t { None = 0xFF };

    /// Edges that find no colour get a block each, and are solved in turn.
    static constexpr std::size_t colourCount = 24;
    static constexpr std::size_t blocksPerTask = 24;

    [[nodiscard]] std::size_t size() const { return firstBlocks_.back(); }

    template <class Visit>
    static void eachMarkedOf(std::span<const Block> blocks, LaneBits BlockHeader::* mark,
                             const Visit& visit) {
        for (const Block& block : blocks) {
            for (unsigned marked = block.header.*mark; marked != 0; marked &= marked - 1) {
                visit(block, static_cast<std::size_t>(std::countr_zero(marked)));
            }
        }
    }

    template <class Visit>
    static void eachNewsOf(std::span<const Block> blocks, const Visit& visit) {
        eachMarkedOf(blocks, &BlockHeader::news,
                     [&](const Block& block, std::size_t lane) { visit(block.ids[lane]); });
    }

    void fillHeader(std::size_t index) {
        BlockHeader& header = blocks_[index].header;
        const std::uint32_t* lanes = &lanes_[index * blockLanes];
        std::uint64_t flags = 0; // a byte for each lane
        for (std::size_t lane = 0; lane < blockLanes; ++lane) {
            const bool used = lanes[lane] != none;
            const Edge& edge = pending_[lanes[used ? lane : 0]];
            blocks_[index].ids[lane] = edge.id;
            header.slotsA[lane] = edge.a;
            header.slotsB[lane] = edge.b;
            flags |= std::uint64_t{used ? edge.flags : 0U} << (8 * lane);
        }
        // The product brings one bit of each byte together.
        const auto lanesWith = [&](unsigned flag) {
            return static_cast<LaneBits>((flags / flag & 0x0101010101010101) * 0x0102040810204080 >>
                                         56);
        };
        header.writesA = lanesWith(Edge::MovesA);
        header.writesB = lanesWith(Edge::MovesB);
        header.used = header.writesA | header.writesB;
        header.special = lanesWith(Edge::Special);
        header.linked = lanesWith(Edge::Linked);
        header.bouncy = lanesWith(Edge::Bouncy);
    }

    Flat<Block> blocks_;
    std::array<std::size_t, colourCount + 2> firstBlocks_{};
    std::size_t usedColours_ = 0;
    std::array<std::size_t, colourCount + 1> counts_{};
    std::vector<Colour> colours_;      // by edge
    std::vector<std::uint32_t> lanes_; // the edge in each lane of each block
    std::vector<std::uint32_t> taken_; // colours, by slot
    std::span<const Edge> pending_;
};

} // namespace fulcrum::detail
