// A grid as plain lists, and back.
#include "state/claims.hpp"
#include "state/grid.hpp"

namespace fulcrum::detail {
namespace {

std::uint64_t bitOfLane(std::size_t lane) { return std::uint64_t{0x80} << (8U * lane); }

} // namespace

Grid::Layout Grid::layout() const {
    Layout layout{.freeBlocks = freeBlocks_, .moves = moves_};
    for (const std::uint32_t head : buckets_) {
        for (std::uint32_t at = head; at != none; at = blocks_[at].next) {
            const Block& block = blocks_[at];
            Layout::Cell& cell = layout.cells.emplace_back(Layout::Cell{at, block.place});
            anyLane(block, block.used, [&](std::uint32_t id) {
                const Item& item = items_[id];
                cell.kind = kindOf(id);
                cell.entries.push_back(
                    {item.bounds, id, item.lane, (block.hasPast & bitOfLane(item.lane)) != 0});
                return false;
            });
        }
    }
    std::ranges::reverse(layout.cells);
    for (const Level& level : levels_) {
        if (const Span& span = level.extent; !level.blocks.empty()) {
            layout.reaches.push_back(
                {{span.minX, span.minY, span.maxX, span.maxY}, {level.widest, level.tallest}});
        }
    }
    return layout;
}

Grid::Grid(const Layout& layout, std::size_t count)
    : moves_(layout.moves), freeBlocks_(layout.freeBlocks) {
    items_.resize(count);
    blocks_.resize(layout.cells.size() + freeBlocks_.size());
    while (buckets_.size() + 4 < 4 * blocks_.size()) { // as addBlock has left them
        buckets_.assign(4 * buckets_.size(), none);
    }
    Claims moved(count);
    for (std::uint32_t i = 0; i < moves_.size(); ++i) {
        items_[moved.take(moves_[i].id)].move = i;
    }
    Claims blocks(blocks_.size());
    blocks.takeAll(freeBlocks_);
    for (const Layout::Cell& cell : layout.cells) {
        blocks.take(cell.block);
        restoreCell(cell);
    }
    requireSound(std::ranges::all_of(moves_, [&](const Move& move) { return has(move.id); }));
    auto reach = layout.reaches.begin();
    for (Level& level : levels_) {
        if (!level.blocks.empty()) {
            requireSound(reach != layout.reaches.end());
            restoreReach(level, *reach++);
        }
    }
}

void Grid::restoreCell(const Layout::Cell& cell) {
    requireSound(!cell.entries.empty() && std::has_single_bit<std::uint8_t>(cell.kind));
    Block& block = blocks_[cell.block];
    for (const Layout::Entry& entry : cell.entries) {
        const Span span = spanOf(entry.bounds);
        requireSound(entry.id < items_.size() && !has(entry.id) && entry.lane < block.ids.size() &&
                     (block.used & bitOfLane(entry.lane)) == 0 && span.minX <= span.maxX &&
                     span.minY <= span.maxY);
        const int shift = shiftFor(span);
        const std::uint32_t index = levelFor(shift, cell.kind);
        Level& level = levels_[index];
        if (level.blocks.empty()) {
            level = {.extent = span, .index = index, .shift = shift};
        }
        const std::uint64_t key =
            cellKey(level, span.minX >> (shift + unitBits), span.minY >> (shift + unitBits));
        if (block.used == 0) {
            block.cell = key;
            level.blocks.push_back(cell.block);
        }
        requireSound(block.cell == key && !level.blocks.empty() &&
                     level.blocks.back() == cell.block);
        level.extent = joined(level.extent, span);
        level.widest = std::max(level.widest, span.maxX - span.minX);
        level.tallest = std::max(level.tallest, span.maxY - span.minY);

        Item& item = items_[entry.id];
        item = {entry.bounds, cell.block, item.move, entry.lane, static_cast<std::uint8_t>(index)};
        block.ids[entry.lane] = entry.id;
        block.used |= bitOfLane(entry.lane);
        block.hasPast |= entry.hasPast ? bitOfLane(entry.lane) : 0;
        write(block.now, entry.lane, span, level);
        write(block.past, entry.lane, item.move == none ? span : spanOf(moves_[item.move].past),
              level);
    }
    block.place = cell.place;
    link(cell.block);
}

/// A level remembers how far it has reached, which may be farther than its items do now.
void Grid::restoreReach(Level& level, const Layout::Reach& reach) {
    const std::int64_t edge = onLattice(infinity);
    const auto within = [&](std::size_t i) { return std::clamp(reach.extent[i], -edge, edge); };
    level.extent = joined(level.extent, {within(0), within(1), within(2), within(3)});
    level.widest = std::clamp(reach.largest[0], level.widest, 2 * edge);
    level.tallest = std::clamp(reach.largest[1], level.tallest, 2 * edge);
    Claims places(level.blocks.size());
    for (const std::uint32_t block : std::vector(level.blocks)) {
        level.blocks[places.take(blocks_[block].place)] = block;
    }
    usedLevels_[level.index / sizeCount] |= 1U << (level.index % sizeCount);
}

} // namespace fulcrum::detail
