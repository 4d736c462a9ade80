// Tiles, their collision shapes and their pictures.
#pragma once

#include "tiled/cells.hpp"
#include "tiled/origins.hpp"

namespace fulcrum::formats::tiled {

class Reading;
class Tileset;

struct Tile {
    struct Part {
        Figure figure{};
        Affine place{}; ///< in the image
        const Holder* holder = nullptr;
    };

    const Tileset* set = nullptr;
    Vec2 size{};
    const Holder* holder = nullptr;
    std::vector<Part> parts{};       ///< its collision shapes
    std::optional<Sprite> picture{}; ///< not placed yet

    /// From its image to a box of that size about the origin, before which it is swapped and
    /// flipped.
    [[nodiscard]] Affine inBox(Gid gid, Vec2 box) const;
};

/// `picture`, whose `size` pixels `toBody` takes to metres.
Sprite placedPicture(Sprite picture, Vec2 size, const Affine& toBody);

class Tileset {
public:
    /// `element` is missing if its file is. Its tiles are then as large as cells, and bare.
    Tileset(Element element, Reading& reading);

    /// It is read when it is first used, so that nothing is reported of the others.
    const Tile& tile(std::uint32_t id);

    [[nodiscard]] Vec2 offset() const { return offset_; }
    /// The point of a tile object that its x and y give, as a share of its size from the top left.
    [[nodiscard]] Vec2 anchor() const { return anchor_; }
    [[nodiscard]] bool fillsCells() const { return element_.text("tilerendersize") == "grid"; }
    [[nodiscard]] bool keepsAspect() const {
        return element_.text("fillmode") == "preserve-aspect-fit";
    }

private:
    void cutFromSheet(Tile& tile, std::uint32_t id);
    void takeOwnImage(Tile& tile, const Element& described, const std::string& label);

    Element element_;
    Reading* reading_;
    std::string label_;
    Vec2 offset_;
    Vec2 anchor_;
    std::map<std::int64_t, Element> described_;
    std::map<std::uint32_t, Tile> tiles_;
};

/// The tilesets of a map or a template, by their first gids.
using TilesetList = std::map<std::int64_t, Tileset*>;

} // namespace fulcrum::formats::tiled
