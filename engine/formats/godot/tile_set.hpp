// Tile maps in one form, whichever Godot saved them.
#pragma once

#include "godot/level.hpp"

namespace fulcrum::formats::godot {

struct Cell {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint64_t tile = 0; ///< the rest of its bytes, which say which tile and how it is flipped
};

/// Where cells lie in their map.
struct Grid {
    Affine steps{};
    Vec2 oddRows{}; ///< how far they are shifted
    Vec2 oddColumns{};

    [[nodiscard]] Vec2 placeOf(const Cell& cell) const {
        return steps({static_cast<double>(cell.x), static_cast<double>(cell.y)}) +
               (cell.y % 2 != 0 ? oddRows : Vec2{}) + (cell.x % 2 != 0 ? oddColumns : Vec2{});
    }
};

/// What a cell holds, about the cell's place.
struct Tile {
    struct Solid {
        Figure figure{};
        Affine place{};
        ShapeDef surface{};
    };

    std::vector<Solid> solids{};
    std::optional<Texture> texture{};
    Affine picture{}; ///< the centre and the axes of the texture
    double depth = 0;
};

struct TileLayer {
    std::vector<Cell> cells{};
    double depth = 0;
};

struct TileMap {
    Grid grid{};
    std::vector<TileLayer> layers{};
    /// Throws Error if the tile is mangled.
    std::function<Tile(std::uint64_t tile)> tileOf{};
};

/// Each takes the surface that a tile has where its map says nothing.
TileMap tileMapOfThree(Level& level, const Node& node, const ShapeDef& model);
TileMap tileMapOfFour(Level& level, const Node& node, const ShapeDef& model);

} // namespace fulcrum::formats::godot
