// The cells of a tile layer, in each of their encodings.
#pragma once

#include "tiled/element.hpp"

namespace fulcrum::formats::tiled {

/// A tile's number in the map, under four bits that flip it. 0 is no tile.
struct Gid {
    std::uint32_t bits = 0;

    [[nodiscard]] std::uint32_t number() const { return bits & 0x0FFFFFFFU; }
    [[nodiscard]] bool flipsX() const { return (bits & 0x80000000U) != 0; }
    [[nodiscard]] bool flipsY() const { return (bits & 0x40000000U) != 0; }
    /// x and y change places, before the flips.
    [[nodiscard]] bool swaps() const { return (bits & 0x20000000U) != 0; }
};

/// A rectangle of cells: all of a layer, or one chunk of an infinite map's.
struct Chunk {
    Element data{}; ///< what holds its cells
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
};

std::vector<Chunk> chunksOf(const Element& layer);
/// Row by row. It refuses data of any other size than the chunk's, and unpacks no more than that.
std::vector<Gid> cellsOf(const Element& layer, const Chunk& chunk);

} // namespace fulcrum::formats::tiled
