// The broad phase: hashed grids, one for each power of four. A box lives in one cell, that of its
// lower corner, on the finest grid whose cells are larger than it. So a move costs the same
// whatever the count, things at rest cost nothing, and sizes may be as unequal as they like.
//
// A cell keeps its boxes in blocks of eight, as 16-bit coordinates that are tested all at once. It
// also keeps where they were at the last settle(), so that a search can skip what is not new.
#pragma once

#include "base/prefetch.hpp"
#include "base/storage.hpp"

#include <fulcrum/math.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace fulcrum::detail {

inline constexpr std::uint32_t none = 0xFFFFFFFF;

class Grid {
public:
    /// Each of the first three kinds of item has grids of its own, so a search can leave it out.
    enum Kinds : std::uint8_t {
        Loose = 1,
        Fixed = 2,  ///< or a wall of any other kind
        Flying = 4, ///< its bounds are mostly its flight, and searchNew() passes over it
        Slow = Loose | Fixed,
        All = Slow | Flying
    };

    struct Move {
        Bounds past{}; ///< empty if all its neighbours are new
        std::uint32_t id = 0;
    };

    /// All that decides what a search finds, and in what order. The rest follows from it.
    struct Layout {
        struct Entry {
            Bounds bounds{};
            std::uint32_t id = 0;
            std::uint8_t lane = 0;
            bool hasPast = false;
        };
        struct Cell {
            std::uint32_t block = 0;
            std::uint32_t place = 0;
            Kinds kind = Loose;
            std::vector<Entry> entries{};
        };
        struct Reach {
            std::array<std::int64_t, 4> extent{};
            std::array<std::int64_t, 2> largest{};
        };

        std::vector<Cell> cells{}; ///< each bucket's, last first
        std::vector<std::uint32_t> freeBlocks{};
        std::vector<Reach> reaches{}; ///< of the levels in use
        std::vector<Move> moves{};
    };

    Grid() = default;
    /// For ids below `count`. Throws Error for a layout that no grid could have.
    Grid(const Layout& layout, std::size_t count);
    [[nodiscard]] Layout layout() const;

    /// Adds an item, or moves it. Ids should be dense.
    void place(std::uint32_t id, const Bounds& bounds, Kinds kind = Loose);
    void erase(std::uint32_t id);
    /// Makes all of an item's neighbours new.
    void forgetPast(std::uint32_t id);
    /// Makes the present the past.
    void settle();

    /// For an item that will be placed soon: first this, and then the next.
    void prefetchItem(std::uint32_t id) const { fetchLine(&items_[id].block); }
    void prefetchBlock(std::uint32_t id) const {
        fetchLine(&blocks_[items_[id].block].cell);
        fetchLine(&blocks_[items_[id].block].now);
    }

    [[nodiscard]] bool has(std::uint32_t id) const {
        return id < items_.size() && items_[id].block != none;
    }
    [[nodiscard]] const Bounds& bounds(std::uint32_t id) const { return items_[id].bounds; }
    [[nodiscard]] Kinds kindOf(std::uint32_t id) const {
        return static_cast<Kinds>(1U << (items_[id].level / sizeCount));
    }
    /// Of the items that were placed since the last settle().
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }
    [[nodiscard]] std::size_t memoryUse() const;

    /// Whether test(id) holds for an item that overlaps the region. It stops at the first.
    template <class Test> bool any(const Bounds& region, const Test& test, Kinds among) const {
        return anyOn(region, test, levelsOf(among));
    }
    /// Calls visit(id) once for each such item.
    template <class Visit>
    void search(const Bounds& region, const Visit& visit, Kinds among = All) const {
        any(region, always(visit), among);
    }
    [[nodiscard]] bool holdsAny(const Bounds& region, Kinds among) const;

    /// As any(), among the loose items that overlap one and are on coarser grids.
    template <class Test> bool anyLarger(std::uint32_t id, const Test& test) const {
        return anyOn(items_[id].bounds, test, {usedLevels_[0] & (~1U << items_[id].level)});
    }
    /// The same on its own grid. Each item begins with others, and may be
    /// given some twice.
    template <class Test> bool anyPeer(std::uint32_t id, const Test& test) const {
        const Item& item = items_[id];
        const auto overlapping = [&](std::uint32_t other) {
            return items_[other].bounds.overlaps(item.bounds) && test(other);
        };
        for (std::uint32_t at = item.block; at != none; at = blocks_[at].next) {
            const Block& block = blocks_[at];
            if (block.cell == blocks_[item.block].cell && anyLane(block, block.used, overlapping)) {
                return true;
            }
        }
        return anyOn(item.bounds, test, {1U << item.level});
    }

    /// Calls visit(id) for every item of some kinds.
    template <class Visit> void each(Kinds among, const Visit& visit) const {
        search({{-infinity, -infinity}, {infinity, infinity}}, visit, among);
    }

    /// Calls visit(id) for each item that has come to overlap the moved one, and for a few that did
    /// so before. Of two that have both moved, one is told of the other.
    template <class Visit> void searchNew(const Move& move, const Visit& visit) const {
        const Item& item = items_[move.id];
        const Span now = spanOf(item.bounds);
        const Span past = move.past.empty() ? now : spanOf(move.past);
        const Span both = joined(now, past);
        const LaneSet ownPast = move.past.empty() ? 0 : allLanes;
        const auto offer = [&](std::uint32_t id) {
            const Item& other = items_[id];
            if ((other.move == none || id > move.id) && other.bounds.overlaps(item.bounds)) {
                visit(id);
            }
        };
        anyLevel(now, levelsOf(Slow), [&](const Level& level) {
            const LaneSet tested = fitsLanes(both, level) ? allLanes : 0;
            const Boxes boxesNow = boxesOf(now, level);
            const Boxes boxesPast = shrunk(boxesOf(past, level));
            return anyBlock(level, now, [&](const Block& block) {
                const auto [apart, wasApart] =
                    negativeIn(gapsOf(block.now, boxesNow), gapsOf(block.past, boxesPast));
                const LaneSet old = block.hasPast & ownPast & ~wasApart;
                return anyLane(block, block.used & ~((apart | old) & tested), always(offer));
            });
        });
    }

private:
    static constexpr std::uint32_t sizeCount = 32;
    static constexpr std::uint32_t levelCount = 3 * sizeCount;
    /// A bit for each size, for each kind.
    using LevelSet = std::array<std::uint32_t, 3>;
    static constexpr double latticeEdge = 1e17;
    static constexpr int unitBits = 8; // a cell is 2^8 units of a block's coordinates wide

    /// A box on a lattice so fine that a shift gives the units of any level.
    struct Span {
        std::int64_t minX = 0;
        std::int64_t minY = 0;
        std::int64_t maxX = 0;
        std::int64_t maxY = 0;
    };

    /// Only the low bits of each coordinate, which are enough to compare things that are near.
    using Shorts = std::uint16_t __attribute__((vector_size(16)));
    struct Boxes {
        Shorts minX{};
        Shorts minY{};
        Shorts maxX{};
        Shorts maxY{};
    };

    /// The top bit of a byte for each lane.
    using LaneSet = std::uint64_t;
    static constexpr LaneSet allLanes = 0x8080808080808080;

    struct alignas(64) Block {
        std::uint64_t cell = 0;
        LaneSet used = 0;
        LaneSet hasPast = 0;
        std::uint32_t next = none; // in its bucket
        std::uint32_t place = 0;   // in its level's list
        std::array<std::uint32_t, 8> ids{};
        Boxes now{};
        Boxes past{};
    };

    struct Item {
        Bounds bounds{};
        std::uint32_t block = none;
        std::uint32_t move = none;
        std::uint8_t lane = 0;
        std::uint8_t level = 0;
    };

    struct Level {
        std::vector<std::uint32_t> blocks{};
        Span extent{}; // of all that it has held since it was last empty
        std::int64_t widest = 0;
        std::int64_t tallest = 0;
        std::uint64_t index = 0;
        int shift = 0; // from the lattice to its units
    };

    /// All that matters is that it never reverses the order of two numbers.
    static std::int64_t onLattice(double x) {
        const double scaled = x * 0x1p14;
        const double below = scaled < latticeEdge ? scaled : latticeEdge;
        return static_cast<std::int64_t>(below > -latticeEdge ? below : -latticeEdge);
    }
    [[gnu::always_inline]] static Span spanOf(const Bounds& box) {
        const auto each = [&](const auto& place) {
            return Span{place(box.min.x), place(box.min.y), place(box.max.x), place(box.max.y)};
        };
        if ((std::abs(box.min.x) + std::abs(box.max.x)) +
                (std::abs(box.min.y) + std::abs(box.max.y)) <
            latticeEdge * 0x1p-14) [[likely]] {
            return each([](double x) { return static_cast<std::int64_t>(x * 0x1p14); });
        }
        return each(onLattice);
    }
    /// From the lattice to the units of a box's level. A box takes up to three quarters of a cell.
    static int shiftFor(const Span& span) {
        const auto size =
            static_cast<std::uint64_t>(std::max(span.maxX - span.minX, span.maxY - span.minY));
        return static_cast<int>(std::bit_width((size + size / 3) >> unitBits) + 1) & ~1;
    }
    static std::uint32_t levelFor(int shift, Kinds kind) {
        return static_cast<std::uint32_t>(shift / 2) + kind / 2 * sizeCount;
    }
    static Span joined(const Span& a, const Span& b) {
        return {std::min(a.minX, b.minX), std::min(a.minY, b.minY), std::max(a.maxX, b.maxX),
                std::max(a.maxY, b.maxY)};
    }
    /// What may meet this, in whole units, surely meets the original.
    static Boxes shrunk(const Boxes& box) {
        return {box.minX + 1, box.minY + 1, box.maxX - 1, box.maxY - 1};
    }
    /// Whether its distance from any box that it may meet is within 15 bits.
    static bool fitsLanes(const Span& span, const Level& level) {
        return std::max(span.maxX - span.minX, span.maxY - span.minY) >> level.shift < 0x6000;
    }
    static Boxes boxesOf(const Span& span, const Level& level) {
        const auto all = [&](std::int64_t x) {
            const auto low = static_cast<std::uint16_t>(x >> level.shift);
            return Shorts{} + low;
        };
        return {all(span.minX), all(span.minY), all(span.maxX), all(span.maxY)};
    }
    /// Negative in the lanes that are apart.
    static Shorts gapsOf(const Boxes& a, const Boxes& b) {
        return (a.maxX - b.minX) | (b.maxX - a.minX) | (a.maxY - b.minY) | (b.maxY - a.minY);
    }
    /// The lanes that are negative, in each of two; other bits are noise.
    static std::array<LaneSet, 2> negativeIn(Shorts first, Shorts second) {
#if defined(__SSE2__)
        using Signed = std::int16_t __attribute__((vector_size(16)));
        return std::bit_cast<std::array<LaneSet, 2>>(__builtin_ia32_packsswb128(
            std::bit_cast<Signed>(first), std::bit_cast<Signed>(second)));
#else
        using Bytes = std::uint8_t __attribute__((vector_size(8)));
        return {std::bit_cast<LaneSet>(__builtin_convertvector(first >> 8, Bytes)),
                std::bit_cast<LaneSet>(__builtin_convertvector(second >> 8, Bytes))};
#endif
    }

    /// Cells of a row get consecutive keys, and so neighbouring buckets.
    static std::uint64_t cellKey(const Level& level, std::int64_t x, std::int64_t y) {
        const std::uint64_t mixed =
            (static_cast<std::uint64_t>(y) * levelCount + level.index) * 0x9E3779B97F4A7C15ULL;
        return std::rotl(mixed, 26) + static_cast<std::uint64_t>(x);
    }

    /// A test that visits, and never stops a search.
    template <class Visit> struct Always {
        const Visit& visit;

        bool operator()(std::uint32_t id) const {
            visit(id);
            return false;
        }
    };
    template <class Visit> static Always<Visit> always(const Visit& visit) { return {visit}; }

    [[nodiscard]] LevelSet levelsOf(Kinds among) const {
        return {(among & Loose) != 0 ? usedLevels_[0] : 0,
                (among & Fixed) != 0 ? usedLevels_[1] : 0,
                (among & Flying) != 0 ? usedLevels_[2] : 0};
    }

    template <class Test>
    bool anyOn(const Bounds& region, const Test& test, const LevelSet& levels) const {
        const Span whole = spanOf(region);
        return anyLevel(whole, levels, [&](const Level& level) {
            const LaneSet tested = fitsLanes(whole, level) ? allLanes : 0;
            const Boxes boxes = boxesOf(whole, level);
            return anyBlock(level, whole, [&](const Block& block) {
                const Shorts gaps = gapsOf(block.now, boxes);
                return anyLane(block, block.used & ~(negativeIn(gaps, gaps)[0] & tested),
                               [&](std::uint32_t id) {
                                   return items_[id].bounds.overlaps(region) && test(id);
                               });
            });
        });
    }

    template <class Test> static bool anyLane(const Block& block, LaneSet lanes, Test test) {
        for (; lanes != 0; lanes &= lanes - 1) {
            if (test(block.ids[static_cast<std::size_t>(std::countr_zero(lanes)) / 8])) {
                return true;
            }
        }
        return false;
    }

    template <class Test> bool anyLevel(const Span& span, const LevelSet& levels, Test test) const {
        std::uint64_t used = levels[0] | std::uint64_t{levels[1]} << sizeCount;
        for (std::size_t first = 0; first < levelCount; first += 2 * std::size_t{sizeCount}) {
            for (; used != 0; used &= used - 1) {
                const Level& level = levels_[first + static_cast<unsigned>(std::countr_zero(used))];
                const Span& extent = level.extent;
                if (((span.maxX - extent.minX) | (extent.maxX - span.minX) |
                     (span.maxY - extent.minY) | (extent.maxY - span.minY)) >= 0 &&
                    test(level)) {
                    return true;
                }
            }
            used = levels[2];
        }
        return false;
    }

    template <class Test> bool anyBlock(const Level& level, const Span& span, Test test) const {
        const int shift = level.shift + unitBits;
        const std::int64_t x0 = std::max(span.minX - level.widest, level.extent.minX) >> shift;
        const std::int64_t y0 = std::max(span.minY - level.tallest, level.extent.minY) >> shift;
        const std::int64_t x1 = std::min(span.maxX, level.extent.maxX) >> shift;
        const std::int64_t y1 = std::min(span.maxY, level.extent.maxY) >> shift;
        const auto count = static_cast<std::int64_t>(level.blocks.size());
        // Distant blocks may pass a test in 16 bits, but their items then fail the exact one.
        if (std::max(x1 - x0, y1 - y0) >= count || (x1 - x0 + 1) * (y1 - y0 + 1) >= count) {
            return std::ranges::any_of(level.blocks,
                                       [&](std::uint32_t block) { return test(blocks_[block]); });
        }
        for (std::int64_t y = y0; y <= y1; ++y) {
            const std::uint64_t end = cellKey(level, x1 + 1, y);
            for (std::uint64_t cell = cellKey(level, x0, y); cell != end; ++cell) {
                for (std::uint32_t at = bucketOf(cell); at != none; at = blocks_[at].next) {
                    if (blocks_[at].cell == cell && test(blocks_[at])) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    [[nodiscard]] std::uint32_t bucketOf(std::uint64_t cell) const {
        return buckets_[cell & (buckets_.size() - 1)];
    }
    static void write(Boxes& boxes, std::size_t lane, const Span& span, const Level& level);
    Move& moveOf(std::uint32_t id);
    void enter(std::uint32_t id, std::uint32_t level, std::uint64_t cell);
    void leave(Item& item);
    std::uint32_t addBlock(Level& level, std::uint64_t cell);
    void link(std::uint32_t block);
    void restoreCell(const Layout::Cell& cell);
    void restoreReach(Level& level, const Layout::Reach& reach);

    Flat<Item> items_;
    std::vector<Move> moves_;
    Flat<Block> blocks_;
    std::vector<std::uint32_t> freeBlocks_;
    std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(16, none);
    std::array<Level, levelCount> levels_{};
    LevelSet usedLevels_{};
};

} // namespace fulcrum::detail
