#include "collision/grid.hpp"

namespace fulcrum::detail {
namespace {

constexpr int finestCell = -8; // 2^-8 m

} // namespace

void Grid::place(std::uint32_t id, const Bounds& bounds) {
    if (id >= items_.size()) {
        grow(std::size_t{id} + 1);
    }
    const Vec2 size = bounds.size();
    int exponent = 0;
    std::frexp(std::min(std::max(size.x, size.y), 1e300), &exponent);
    const int wanted = std::clamp(exponent - finestCell, 0, static_cast<int>(levelCount) - 1);
    const auto index = static_cast<std::uint32_t>(wanted);

    Item& item = items_[id];
    Level& level = levels_[index];
    if (item.level == index) {
        unlink(id);
    } else {
        erase(id);
        if (level.items.empty()) {
            level.extent = {};
            level.largest = {};
            level.perMetre = std::ldexp(1.0, -(wanted + finestCell));
        }
        item.level = index;
        item.place = static_cast<std::uint32_t>(level.items.size());
        level.items.push_back(id);
        usedLevels_ |= std::uint64_t{1} << index;
    }
    level.extent.include(bounds);
    level.largest = {std::max(level.largest.x, size.x), std::max(level.largest.y, size.y)};
    item.bounds = bounds;
    item.cell = rowKey(index, cellOf(bounds.min.y, level.perMetre)) +
                static_cast<std::uint64_t>(cellOf(bounds.min.x, level.perMetre));
    link(id);
}

void Grid::erase(std::uint32_t id) {
    Item& item = items_[id];
    if (item.level == none) {
        return;
    }
    unlink(id);
    std::vector<std::uint32_t>& list = levels_[item.level].items;
    items_[list.back()].place = item.place;
    list[item.place] = list.back();
    list.pop_back();
    if (list.empty()) {
        usedLevels_ &= ~(std::uint64_t{1} << item.level);
    }
    item.level = none;
}

std::size_t Grid::memoryUse() const {
    return items_.size() * (sizeof(Item) + sizeof(std::uint32_t)) +
           buckets_.size() * sizeof(std::uint32_t);
}

void Grid::link(std::uint32_t id) {
    Item& item = items_[id];
    std::uint32_t& head = buckets_[item.cell & (buckets_.size() - 1)];
    item.previous = none;
    item.next = head;
    if (head != none) {
        items_[head].previous = id;
    }
    head = id;
}

void Grid::unlink(std::uint32_t id) {
    const Item& item = items_[id];
    if (item.next != none) {
        items_[item.next].previous = item.previous;
    }
    if (item.previous != none) {
        items_[item.previous].next = item.next;
    } else {
        buckets_[item.cell & (buckets_.size() - 1)] = item.next;
    }
}

void Grid::grow(std::size_t count) {
    items_.resize(count);
    if (buckets_.size() >= 2 * count) {
        return;
    }
    buckets_.assign(std::bit_ceil(4 * count), none);
    for (std::uint32_t id = 0; id < count; ++id) {
        if (items_[id].level != none) {
            link(id);
        }
    }
}

} // namespace fulcrum::detail
