// A tile map's shapes and pictures. Rectangles that abut are merged, since most tiles are those.
#include "godot/tile_set.hpp"

#include <fulcrum/outline.hpp>

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

constexpr std::size_t mostPictures = 250'000;

/// A rectangle along a map's axes, in its pixels.
struct Slab {
    std::size_t surface = 0;
    Bounds box{};
};

/// A tile, ready to be copied to each of its cells.
struct Stamp {
    std::vector<Slab> slabs{};
    std::vector<ShapeDef> shapes{};
    std::size_t vertices = 0;
    std::optional<Sprite> sprite{};
    double depth = 0;
};

std::optional<Bounds> rectangleOf(const Tile::Solid& solid) {
    const Vec2 half = solid.figure.size / 2;
    Outline corners = solid.figure.points;
    if (solid.figure.kind == Figure::Kind::Rectangle) {
        corners = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
    } else if (solid.figure.kind != Figure::Kind::Solid) {
        return std::nullopt;
    }
    Bounds box;
    for (Vec2& corner : corners) {
        box.include(corner = solid.place(corner));
    }
    const double area = box.size().x * box.size().y;
    const bool upright = solid.place.y.x == 0 && solid.place.y.y > 0;
    const bool full = std::abs(std::abs(signedArea(corners)) - area) < 1e-9 * area;
    return full && (upright || !solid.surface.oneWay) ? std::optional(box) : std::nullopt;
}

/// Joins those that touch along one axis and are level across it.
void mergeAlong(std::vector<Slab>& slabs, double Vec2::* along, double Vec2::* across,
                const std::function<bool(std::size_t surface)>& allowed) {
    const auto lane = [&](const Slab& slab) {
        return std::tuple(slab.surface, slab.box.min.*across, slab.box.max.*across);
    };
    std::ranges::stable_sort(slabs, [&](const Slab& a, const Slab& b) {
        return lane(a) != lane(b) ? lane(a) < lane(b) : a.box.min.*along < b.box.min.*along;
    });
    std::vector<Slab> merged;
    for (const Slab& slab : slabs) {
        if (!merged.empty() && lane(merged.back()) == lane(slab) &&
            slab.box.min.*along <= merged.back().box.max.*along && allowed(slab.surface)) {
            merged.back().box.include(slab.box);
        } else {
            merged.push_back(slab);
        }
    }
    slabs = std::move(merged);
}

class TileReader {
public:
    TileReader(Level& level, const Node& node, Body& body, const ShapeDef& model)
        : level_(&level), node_(&node), body_(&body), place_(body.frame.inverse() * node.settled),
          map_(level.version == 3 ? tileMapOfThree(level, node, model)
                                  : tileMapOfFour(level, node, model)) {}

    void read() {
        std::size_t cells = 0;
        for (const TileLayer& layer : map_.layers) {
            cells += layer.cells.size();
        }
        const Look& look = level_->looks[node_->index];
        drawn_ = level_->pictured && look.shown && !look.onScreen;
        if (drawn_ && level_->pictures.size() + cells > mostPictures) {
            drawn_ = false;
            level_->report(*node_,
                           fmt::format("its tiles are drawn as shapes, as the level has more "
                                       "than {} pictures",
                                       mostPictures));
        }
        reserve();
        for (const TileLayer& layer : map_.layers) {
            for (const Cell& cell : layer.cells) {
                put(stampOf(cell.tile), map_.grid.placeOf(cell), look.depth + layer.depth);
            }
        }
        mergeAlong(slabs_, &Vec2::x, &Vec2::y, [](std::size_t) { return true; });
        mergeAlong(slabs_, &Vec2::y, &Vec2::x,
                   [&](std::size_t surface) { return !surfaces_[surface].oneWay; });
        makeRoom(slabs_.size());
        for (const Slab& slab : slabs_) {
            const Figure figure{.kind = Figure::Kind::Rectangle, .size = slab.box.size()};
            const Affine place = place_ * shiftBy(slab.box.centre());
            for (ShapeDef& shape :
                 shapesOf(figure, place, surfaces_[slab.surface], level_->units)) {
                add(std::move(shape));
            }
        }
    }

private:
    void makeRoom(std::size_t shapes) {
        if (body_->node == node_) { // a parent may be lent many small maps
            body_->def.shapes.reserve(body_->def.shapes.size() + shapes);
            body_->sources.reserve(body_->sources.size() + shapes);
        }
    }

    /// Counting first also refuses a map that is too large before any of it is made.
    void reserve() {
        std::size_t shapes = 0;
        for (const TileLayer& layer : map_.layers) {
            for (const Cell& cell : layer.cells) {
                const Stamp& stamp = stampOf(cell.tile);
                level_->spend(stamp.vertices);
                shapes += stamp.shapes.size();
            }
        }
        makeRoom(shapes);
    }

    void add(ShapeDef shape) {
        const bool lent = body_->node != node_;
        if (lent && body_->node->role == Role::RigidBody) {
            const AreaMoments moments = momentsOf(shape);
            const double square = level_->units.pixels * level_->units.pixels;
            body_->lumps.push_back(
                {level_->units.toPixels(moments.centre), square * moments.area,
                 moments.area > 0 ? square * moments.inertia / moments.area : 0});
        }
        body_->def.shapes.push_back(std::move(shape));
        body_->sources.push_back({node_, lent ? node_->carrier : node_, false});
    }

    void put(const Stamp& stamp, Vec2 at, double depth) {
        for (const Slab& slab : stamp.slabs) {
            const Bounds box{slab.box.min + at, slab.box.max + at};
            // Cells mostly come in rows, which need not wait for the sort.
            Slab* last = slabs_.empty() ? nullptr : &slabs_.back();
            if (last != nullptr && last->surface == slab.surface &&
                last->box.max == Vec2{box.min.x, box.max.y} && last->box.min.y == box.min.y) {
                last->box.max = box.max;
            } else if (isFinite(box.size())) {
                slabs_.push_back({slab.surface, box});
            }
        }
        const Vec2 shift = level_->units.toMetres(place_.along(at));
        for (ShapeDef shape : stamp.shapes) {
            shape.offset += shift;
            add(std::move(shape));
        }
        if (stamp.sprite) {
            level_->pictures.push_back({*stamp.sprite, body_, depth + stamp.depth, node_->index});
            level_->pictures.back().sprite.centre += shift;
        }
    }

    std::size_t indexOf(const ShapeDef& surface) {
        const auto [found, fresh] =
            indices_.try_emplace({surface.friction, surface.restitution, surface.surfaceSpeed,
                                  surface.layers, surface.masks, surface.oneWay},
                                 surfaces_.size());
        if (fresh) {
            surfaces_.push_back(surface);
        }
        return found->second;
    }

    void addSolid(Stamp& stamp, const Tile::Solid& solid) {
        level_->checkOutline(*node_, solid.figure);
        if (const std::optional<Bounds> box = rectangleOf(solid)) {
            stamp.slabs.push_back({indexOf(solid.surface), *box});
            ++stamp.vertices;
            return;
        }
        for (ShapeDef& shape :
             shapesOf(solid.figure, place_ * solid.place, solid.surface, level_->units)) {
            convexParts(shape); // throws for a bad outline, so that only this tile's is lost
            stamp.shapes.push_back(std::move(shape));
        }
        stamp.vertices += std::max<std::size_t>(4, solid.figure.points.size());
    }

    const Stamp& stampOf(std::uint64_t code) {
        const auto [found, fresh] = stamps_.try_emplace(code);
        Stamp& stamp = found->second;
        if (!fresh) {
            return stamp;
        }
        const auto attempt = [&](const auto& carry) {
            try {
                carry();
            } catch (const Error& error) {
                level_->report(*node_,
                               fmt::format("a part of a tile is left out: {}", error.what()));
            }
        };
        Tile tile;
        attempt([&] { tile = map_.tileOf(code); });
        for (const Tile::Solid& solid : tile.solids) {
            attempt([&] { addSolid(stamp, solid); });
        }
        if (tile.texture && drawn_) {
            stamp.depth = tile.depth;
            attempt([&] {
                stamp.sprite = spriteOf(*level_, *node_, *tile.texture, place_ * tile.picture);
            });
        }
        return stamp;
    }

    Level* level_;
    const Node* node_;
    Body* body_;
    Affine place_; ///< of the map, in its body's frame
    TileMap map_;
    bool drawn_ = false;
    std::unordered_map<std::uint64_t, Stamp> stamps_;
    std::vector<Slab> slabs_;
    std::vector<ShapeDef> surfaces_;
    std::map<std::tuple<double, double, double, std::uint32_t, std::uint32_t, bool>, std::size_t>
        indices_;
};

} // namespace

void readTiles(Level& level, const Node& map, Body& body, const ShapeDef& model) {
    TileReader(level, map, body, model).read();
}

} // namespace fulcrum::formats::godot
