// Where in a map each body came from, so that a tuned value can go back there.
#pragma once

#include "tiled/conventions.hpp"
#include "tiled/figure.hpp"

#include <deque>
#include <set>

namespace fulcrum::formats::tiled {

struct ObjectOrigin {
    BodyId body{};
    const Holder* own = nullptr;
    Holders holders{};
    Figure figure{};
    Vec2 place{};          ///< its x and y
    double rotation = 0;   ///< in degrees
    Vec2 middle{};         ///< the body's origin from (x, y), as a share of the figure's size
    bool fillsBox = false; ///< its one shape is as large as its width and height
};

/// For each convention, the holders on which a new value has to be set.
using Deciders = std::array<std::set<const Holder*>, conventions.size()>;

/// The body of a tile layer's fixed cells, or of one cell that moves.
struct CellsOrigin {
    BodyId body{};
    const Holder* layer = nullptr;
    bool fixed = true;
    std::vector<std::uint32_t> surfaces{}; ///< for each shape, a place in Origins::deciders
};

struct Origins {
    LoadOptions options{};
    std::deque<Document> documents{}; ///< the map is the first
    std::deque<Holder> holders{};
    std::vector<Deciders> deciders{};
    std::vector<ObjectOrigin> objects{};
    std::vector<CellsOrigin> cells{};
    World world{}; ///< as it was imported
};

Rewritten rewrittenMap(const Origins& origins, const World& tuned);
/// The world alone of a map's text, with no pictures.
World worldOfMap(std::string text, const std::filesystem::path& file, const LoadOptions& options);

} // namespace fulcrum::formats::tiled
