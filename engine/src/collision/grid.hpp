// The broad phase: hashed grids, one for each power of two. A box lives in one cell, that of its
// lower corner, on the finest grid whose cells are as large as it. So a move costs the same
// whatever the count, things at rest cost nothing, and sizes may be as unequal as they like.
#pragma once

#include <fulcrum/math.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace fulcrum::detail {

inline constexpr std::uint32_t none = 0xFFFFFFFF;

class Grid {
public:
    /// Adds an item, or moves it. Ids should be dense.
    void place(std::uint32_t id, const Bounds& bounds);
    void erase(std::uint32_t id);
    [[nodiscard]] const Bounds& bounds(std::uint32_t id) const { return items_[id].bounds; }
    [[nodiscard]] std::size_t memoryUse() const;

    /// Calls visit(id) once for each item that overlaps the region.
    template <class Visit> void search(const Bounds& region, const Visit& visit) const {
        for (std::uint64_t used = usedLevels_; used != 0; used &= used - 1) {
            searchLevel(static_cast<std::uint32_t>(std::countr_zero(used)), region, visit);
        }
    }

private:
    static constexpr std::uint32_t levelCount = 64;

    struct Item {
        Bounds bounds{};
        std::uint64_t cell = 0;
        std::uint32_t next = none; // in its bucket
        std::uint32_t previous = none;
        std::uint32_t level = none;
        std::uint32_t place = 0; // in its level's list
    };

    struct Level {
        std::vector<std::uint32_t> items{};
        Bounds extent{}; // of all that it has held since it was last empty
        Vec2 largest{};
        double perMetre = 0;
    };

    static std::int64_t cellOf(double x, double perMetre) {
        const double scaled = std::clamp(x * perMetre, -4e18, 4e18);
        const auto whole = static_cast<std::int64_t>(scaled);
        return whole - (scaled < static_cast<double>(whole) ? 1 : 0);
    }

    /// Cells of a row get consecutive keys, and so neighbouring buckets.
    static std::uint64_t rowKey(std::uint32_t level, std::int64_t y) {
        const std::uint64_t mixed =
            (static_cast<std::uint64_t>(y) * levelCount + level) * 0x9E3779B97F4A7C15ULL;
        return std::rotl(mixed, 26);
    }

    template <class Visit>
    void searchLevel(std::uint32_t index, const Bounds& region, const Visit& visit) const {
        const Level& level = levels_[index];
        if (!level.extent.overlaps(region)) {
            return;
        }
        const Vec2 low = region.min - level.largest;
        const std::int64_t x0 = cellOf(std::max(low.x, level.extent.min.x), level.perMetre);
        const std::int64_t y0 = cellOf(std::max(low.y, level.extent.min.y), level.perMetre);
        const std::int64_t x1 = cellOf(std::min(region.max.x, level.extent.max.x), level.perMetre);
        const std::int64_t y1 = cellOf(std::min(region.max.y, level.extent.max.y), level.perMetre);
        const double cells = static_cast<double>(x1 - x0 + 1) * static_cast<double>(y1 - y0 + 1);
        if (cells >= static_cast<double>(level.items.size())) {
            for (const std::uint32_t id : level.items) {
                if (items_[id].bounds.overlaps(region)) {
                    visit(id);
                }
            }
            return;
        }
        for (std::int64_t y = y0; y <= y1; ++y) {
            const std::uint64_t row = rowKey(index, y);
            for (std::int64_t x = x0; x <= x1; ++x) {
                searchCell(row + static_cast<std::uint64_t>(x), region, visit);
            }
        }
    }

    template <class Visit>
    void searchCell(std::uint64_t cell, const Bounds& region, const Visit& visit) const {
        for (std::uint32_t id = buckets_[cell & (buckets_.size() - 1)]; id != none;) {
            const Item& item = items_[id];
            if (item.cell == cell && item.bounds.overlaps(region)) {
                visit(id);
            }
            id = item.next;
        }
    }

    void link(std::uint32_t id);
    void unlink(std::uint32_t id);
    void grow(std::size_t count);

    std::vector<Item> items_;
    std::vector<std::uint32_t> buckets_;
    std::array<Level, levelCount> levels_{};
    std::uint64_t usedLevels_ = 0;
};

} // namespace fulcrum::detail
