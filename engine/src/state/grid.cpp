#include "state/grid.hpp"

namespace fulcrum::detail {

void Grid::place(std::uint32_t id, const Bounds& bounds, Kinds kind) {
    if (id >= items_.size()) {
        items_.resize(std::size_t{id} + 1);
    }
    const Span span = spanOf(bounds);
    const std::int64_t width = span.maxX - span.minX;
    const std::int64_t height = span.maxY - span.minY;
    const int shift = shiftFor(span);
    const std::uint32_t index = levelFor(shift, kind);

    Move& move = moveOf(id);
    Item& item = items_[id];
    if (kindOf(id) == Flying) {
        move.past = {};
    }
    Level& level = levels_[index];
    if (level.blocks.empty()) {
        level = {.blocks = std::move(level.blocks), .extent = span, .index = index, .shift = shift};
    }
    const std::uint64_t cell =
        cellKey(level, span.minX >> (shift + unitBits), span.minY >> (shift + unitBits));
    const bool enters = item.block == none || blocks_[item.block].cell != cell;
    if (enters) {
        leave(item);
        enter(id, index, cell);
    }
    level.extent = joined(level.extent, span);
    level.widest = std::max(level.widest, width);
    level.tallest = std::max(level.tallest, height);
    item.bounds = bounds;

    Block& block = blocks_[item.block];
    write(block.now, item.lane, span, level);
    if (enters && !move.past.empty()) {
        const Span past = spanOf(move.past);
        const Span both = joined(span, past);
        if (std::max(both.maxX - both.minX, both.maxY - both.minY) >> (shift + unitBits) < 8) {
            write(block.past, item.lane, past, level);
            block.hasPast |= LaneSet{0x80} << (8U * item.lane);
        }
    }
}

void Grid::erase(std::uint32_t id) {
    Item& item = items_[id];
    leave(item);
    if (item.move != none) {
        items_[moves_.back().id].move = item.move;
        moves_[item.move] = moves_.back();
        moves_.pop_back();
    }
    item = {};
}

void Grid::forgetPast(std::uint32_t id) {
    moveOf(id).past = {};
    blocks_[items_[id].block].hasPast &= ~(LaneSet{0x80} << (8U * items_[id].lane));
}

void Grid::settle() {
    for (const Move& move : moves_) {
        Item& item = items_[move.id];
        Block& block = blocks_[item.block];
        block.past = block.now;
        block.hasPast = block.used;
        item.move = none;
    }
    moves_.clear();
}

bool Grid::holdsAny(const Bounds& region, Kinds among) const {
    return any(region, [](std::uint32_t) { return true; }, among);
}

std::size_t Grid::memoryUse() const {
    return items_.size() * sizeof(Item) + moves_.size() * sizeof(Move) +
           blocks_.size() * (sizeof(Block) + sizeof(std::uint32_t)) +
           buckets_.size() * sizeof(std::uint32_t);
}

void Grid::write(Boxes& boxes, std::size_t lane, const Span& span, const Level& level) {
    boxes.minX[lane] = static_cast<std::uint16_t>(span.minX >> level.shift);
    boxes.minY[lane] = static_cast<std::uint16_t>(span.minY >> level.shift);
    boxes.maxX[lane] = static_cast<std::uint16_t>(span.maxX >> level.shift);
    boxes.maxY[lane] = static_cast<std::uint16_t>(span.maxY >> level.shift);
}

Grid::Move& Grid::moveOf(std::uint32_t id) {
    Item& item = items_[id];
    if (item.move == none) {
        item.move = static_cast<std::uint32_t>(moves_.size());
        moves_.push_back({item.bounds, id});
    }
    return moves_[item.move];
}

void Grid::enter(std::uint32_t id, std::uint32_t level, std::uint64_t cell) {
    std::uint32_t at = bucketOf(cell);
    while (at != none && (blocks_[at].cell != cell || blocks_[at].used == allLanes)) {
        at = blocks_[at].next;
    }
    Item& item = items_[id];
    item.block = at != none ? at : addBlock(levels_[level], cell);
    item.level = static_cast<std::uint8_t>(level);
    Block& block = blocks_[item.block];
    item.lane = static_cast<std::uint8_t>(std::countr_zero(allLanes & ~block.used) / 8);
    block.used |= LaneSet{0x80} << (8U * item.lane);
    block.ids[item.lane] = id;
}

void Grid::leave(Item& item) {
    if (item.block == none) {
        return;
    }
    Block& block = blocks_[item.block];
    block.used &= ~(LaneSet{0x80} << (8U * item.lane));
    block.hasPast &= block.used;
    if (block.used != 0) {
        return;
    }
    std::uint32_t* link = &buckets_[block.cell & (buckets_.size() - 1)];
    while (*link != item.block) {
        link = &blocks_[*link].next;
    }
    *link = block.next;
    std::vector<std::uint32_t>& list = levels_[item.level].blocks;
    blocks_[list.back()].place = block.place;
    list[block.place] = list.back();
    list.pop_back();
    if (list.empty()) {
        usedLevels_[item.level / sizeCount] &= ~(1U << (item.level % sizeCount));
    }
    freeBlocks_.push_back(item.block);
}

std::uint32_t Grid::addBlock(Level& level, std::uint64_t cell) {
    if (freeBlocks_.empty()) {
        if (buckets_.size() < 4 * blocks_.size()) {
            buckets_.assign(4 * buckets_.size(), none);
            for (std::uint32_t at = 0; at < blocks_.size(); ++at) {
                link(at);
            }
        }
        freeBlocks_.push_back(static_cast<std::uint32_t>(blocks_.size()));
        blocks_.resize(blocks_.size() + 1);
    }
    const std::uint32_t at = freeBlocks_.back();
    freeBlocks_.pop_back();
    blocks_[at].cell = cell;
    blocks_[at].place = static_cast<std::uint32_t>(level.blocks.size());
    level.blocks.push_back(at);
    usedLevels_[level.index / sizeCount] |= 1U << (level.index % sizeCount);
    link(at);
    return at;
}

void Grid::link(std::uint32_t block) {
    std::uint32_t& head = buckets_[blocks_[block].cell & (buckets_.size() - 1)];
    blocks_[block].next = head;
    head = block;
}

} // namespace fulcrum::detail
