// A map that is being imported: its files, its limits, and what its layers share.
#pragma once

#include "tiled/tileset.hpp"

namespace fulcrum::formats::tiled {

inline constexpr std::size_t mostPictures = 250'000;

/// A layer, with what its groups pass on to it.
struct Layer {
    Element element{};
    std::string label{};
    const Holder* own = nullptr;
    Holders holders{};
    Vec2 offset{};
    bool named = false;   ///< as solid, by the user
    bool solid = false;   ///< all that is in it
    bool scenery = false; ///< it has parallax
    bool visible = true;
    double opacity = 1;
};

/// What an object takes from its template.
struct Template {
    Element object{};
    const Holder* holder = nullptr;
    TilesetList tilesets{};
};

/// A shape, and how many convex pieces the world will make of it.
struct CountedShape {
    ShapeDef def{};
    std::size_t pieces = 0;
};

class Reading {
public:
    /// The map is the first of `origins`' documents.
    Reading(Origins& origins, Import& import);

    Import& import() { return *import_; }
    Origins& origins() { return *origins_; }
    [[nodiscard]] const Element& map() const { return map_; }
    [[nodiscard]] Vec2 cellSize() const { return cellSize_; }
    /// From pixels, with y down.
    [[nodiscard]] const Affine& toMetres() const { return toMetres_; }

    /// Keeps an element's properties. Those that are not read will be reported.
    const Holder* holderOf(const Element& element, std::string label, bool read = true);
    const Holder* holderOf(const Element& element, std::string label,
                           std::vector<CustomProperty> properties);
    /// The tile that a gid means in the map, or in a template's `tilesets`.
    const Tile& tileOf(Gid gid, const TilesetList* tilesets = nullptr);
    /// Null if its file is missing, which is reported.
    const Template* templateOf(const Element& object);
    /// The `image` of a tileset, a tile or a layer. If it cannot be had, that is reported.
    std::optional<ImageFile> imageOf(const Element& owner, std::string_view label);

    /// With the values of `holders`. An outline that is no shape is reported under `label`.
    std::vector<CountedShape> shapesOf(const Figure& figure, const Affine& toBody,
                                       const Holders& holders, std::string_view label);
    /// A handle to nothing if the world refuses it, which is reported.
    BodyId addBody(const BodyDef& def, std::string_view label);

    // Each refuses the map once it has passed a limit.
    void spendOnCells(const Chunk& chunk);
    void spendOnPieces(std::size_t count);

    /// Whether a layer's pictures are drawn. It reports how they will differ.
    bool draws(const Layer& layer, std::size_t pictures);
    void reportUnreadProperties();

    bool wantsPictures = true;

private:
    /// Null if it is missing, which is reported. It refuses a file of another `kind`.
    const Document* open(const Element& referrer, std::string_view reference,
                         std::string_view kind);
    void addTileset(TilesetList& list, const Element& entry);

    Origins* origins_;
    Import* import_;
    Element map_;
    Vec2 cellSize_;
    Affine toMetres_;
    std::map<std::filesystem::path, const Document*> opened_;
    std::map<Element, Tileset> sets_;
    TilesetList tilesets_;
    std::map<const Document*, Template> templates_;
    std::map<Element, std::optional<ImageFile>> images_;
    std::set<std::string_view> unread_;
    double cells_ = 0;
    std::size_t pieces_ = 0;
};

void addTileLayer(Reading& reading, const Layer& layer);
void addObjectLayer(Reading& reading, const Layer& layer);

} // namespace fulcrum::formats::tiled
