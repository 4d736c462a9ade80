// A tile layer as one static body. Cells that are solid from side to side merge into boxes: first
// along each row, so that a floor's top is one face, and then down.
#include "tiled/reading.hpp"

#include <unordered_map>

namespace fulcrum::formats::tiled {
namespace {

/// A box that is as wide as its cell. Heights are in metres, from the cell's middle.
struct Strip {
    std::uint32_t surface = 0;
    double middle = 0;
    double height = 0;
    friend auto operator<=>(const Strip&, const Strip&) = default;
};

/// What one gid puts in a cell, about its middle.
struct Stamp {
    std::optional<std::uint32_t> strip{}; ///< in place of its shapes
    std::vector<ShapeDef> shapes{};
    std::vector<std::uint32_t> surfaces{};
    std::size_t pieces = 0;
    BodyType type = BodyType::Static;
    std::optional<Sprite> picture{};
};

/// Cells that have one strip. The ends are just past them.
struct Block {
    std::uint32_t strip = 0;
    std::int64_t left = 0;
    std::int64_t right = 0;
    std::int64_t top = 0;
    std::int64_t bottom = 0;
};

/// Sorts them by `key`, and lets each take in the next for as long as `join` says that it has.
template <class Key, class Join>
void joinBlocks(std::vector<Block>& blocks, const Key& key, const Join& join) {
    std::ranges::stable_sort(blocks, {}, key);
    std::size_t kept = 0;
    for (const Block& block : blocks) {
        if (kept == 0 || blocks[kept - 1].strip != block.strip || !join(blocks[kept - 1], block)) {
            blocks[kept++] = block;
        }
    }
    blocks.resize(kept);
}

class TileLayerReader {
public:
    TileLayerReader(Reading& reading, const Layer& layer)
        : reading_(&reading), layer_(&layer), cell_(reading.toMetres()(reading.cellSize())),
          origin_(reading.toMetres()(layer.offset)) {}

    void read() {
        const std::vector<Chunk> chunks = chunksOf(layer_->element);
        for (const Chunk& chunk : chunks) {
            reading_->spendOnCells(chunk);
        }
        for (const Chunk& chunk : chunks) {
            readChunk(chunk);
        }
        mergeBlocks();
        addPictures(addFixedBodies());
    }

private:
    [[nodiscard]] Vec2 cornerOf(std::int64_t x, std::int64_t y) const {
        return {static_cast<double>(x) * cell_.x, static_cast<double>(y) * cell_.y};
    }

    [[nodiscard]] std::string freshName() const {
        const std::string_view name = layer_->element.text("name");
        return reading_->import().freshName(name.empty() ? "layer" : name);
    }

    /// Tiles that have the same values share one, and so can merge.
    std::uint32_t surfaceOf(const ShapeDef& shape, const Holders& ofTile) {
        std::vector<Deciders>& all = reading_->origins().deciders;
        const auto [found, fresh] =
            surfaces_.try_emplace(std::tuple(shape.density, shape.friction, shape.restitution,
                                             shape.sensor, shape.layers, shape.masks, shape.group),
                                  static_cast<std::uint32_t>(all.size()));
        if (fresh) {
            all.emplace_back();
        }
        for (std::size_t i = 0; i < conventions.size(); ++i) {
            const Holder* decider = ofTile.deciderOf(conventions.at(i).property);
            all[found->second].at(i).insert(decider != nullptr ? decider : layer_->own);
        }
        return found->second;
    }

    void addShapes(Stamp& stamp, const Figure& figure, const Affine& toCell, const Holders& ofTile,
                   const std::string& label) {
        for (CountedShape& shape : reading_->shapesOf(figure, reading_->toMetres() * toCell,
                                                      ofTile.then(layer_->holders), label)) {
            stamp.surfaces.push_back(surfaceOf(shape.def, ofTile));
            stamp.shapes.push_back(std::move(shape.def));
            stamp.pieces += shape.pieces;
        }
    }

    void findStrip(Stamp& stamp) {
        const ShapeDef& shape = stamp.shapes.front();
        const auto* box = std::get_if<Box>(&shape.geometry);
        if (box == nullptr || shape.angle != 0 || !isSame(box->size.x, cell_.x) ||
            !isSame(shape.offset.x, 0)) {
            return;
        }
        const bool full = isSame(box->size.y, -cell_.y) && isSame(shape.offset.y, 0);
        const Strip strip{stamp.surfaces.front(), full ? 0 : shape.offset.y,
                          full ? -cell_.y : box->size.y};
        const auto [found, fresh] =
            stripPlaces_.try_emplace(strip, static_cast<std::uint32_t>(strips_.size()));
        if (fresh) {
            strips_.emplace_back(strip, shape);
        }
        stamp.strip = found->second;
    }

    /// But for rounding.
    [[nodiscard]] bool isSame(double a, double b) const { return std::abs(a - b) < 1e-9 * cell_.x; }

    Stamp stampFor(Gid gid) {
        const Tile& tile = reading_->tileOf(gid);
        const Vec2 cell = reading_->cellSize();
        const Vec2 box = tile.set->fillsCells() ? cell : tile.size;
        const Vec2 spare = (gid.swaps() ? Vec2{box.y, box.x} : box) - cell; // goes up and right
        const Affine toCell = Affine::moving({spare.x / 2, -spare.y / 2}) * tile.inBox(gid, box);
        const Holders ofTile = Holders{}.then(tile.holder);
        Stamp stamp{.type = ofTile.then(layer_->holders).bodyType()};
        if (tile.picture) {
            stamp.picture = placedPicture(*tile.picture, tile.size, reading_->toMetres() * toCell);
        }
        if (!layer_->solid && !ofTile.marksSolid() && tile.parts.empty()) {
            return stamp;
        }
        if (!layer_->solid && layer_->scenery) {
            reading_->import().report(layer_->label, "it has parallax, so its tiles are not solid");
            return stamp;
        }
        for (const Tile::Part& part : tile.parts) {
            addShapes(stamp, part.figure, toCell * part.place,
                      Holders{}.then(part.holder).then(ofTile), part.holder->label);
        }
        if (tile.parts.empty()) {
            addShapes(stamp, {.kind = Figure::Kind::Rectangle, .size = cell},
                      Affine::moving(-0.5 * cell), ofTile, layer_->label);
        }
        if (stamp.shapes.size() == 1 && stamp.type == BodyType::Static) {
            findStrip(stamp);
        }
        return stamp;
    }

    const Stamp& stampOf(Gid gid) {
        auto found = stamps_.find(gid.bits);
        if (found == stamps_.end()) {
            found = stamps_.emplace(gid.bits, stampFor(gid)).first;
        }
        return found->second;
    }

    void readChunk(const Chunk& chunk) {
        const std::vector<Gid> cells = cellsOf(layer_->element, chunk);
        std::int64_t index = 0;
        for (const Gid gid : cells) {
            if (gid.number() != 0) {
                put(stampOf(gid), chunk.x + index % chunk.width, chunk.y + index / chunk.width);
            }
            ++index;
        }
    }

    void put(const Stamp& stamp, std::int64_t x, std::int64_t y) {
        const Vec2 middle = cornerOf(x, y) + 0.5 * cell_;
        BodyId body;
        if (stamp.strip) {
            Block* last = blocks_.empty() ? nullptr : &blocks_.back();
            if (last != nullptr && last->strip == *stamp.strip && last->top == y &&
                last->right == x) {
                ++last->right;
            } else {
                reading_->spendOnPieces(1);
                blocks_.push_back({*stamp.strip, x, x + 1, y, y + 1});
            }
        } else if (!stamp.shapes.empty()) {
            reading_->spendOnPieces(stamp.pieces);
            if (stamp.type == BodyType::Static) {
                placed_.push_back({&stamp, middle});
            } else {
                body = addMovingBody(stamp, middle);
            }
        }
        if (stamp.picture && pictured_.size() <= mostPictures) { // past that, none is drawn
            pictured_.push_back({&stamp, body ? Vec2{} : middle, body});
        }
    }

    BodyId addMovingBody(const Stamp& stamp, Vec2 middle) {
        const BodyId body = reading_->addBody({.name = freshName(),
                                               .type = stamp.type,
                                               .position = origin_ + middle,
                                               .shapes = stamp.shapes},
                                              layer_->label);
        if (body) {
            reading_->origins().cells.push_back({body, layer_->own, false, stamp.surfaces});
        }
        return body;
    }

    void mergeBlocks() {
        joinBlocks(
            blocks_, [](const Block& each) { return std::pair(each.top, each.left); },
            [](Block& block, const Block& next) { // across the edges of chunks
                const bool meets = block.top == next.top && block.right == next.left;
                block.right = meets ? next.right : block.right;
                return meets;
            });
        joinBlocks(
            blocks_, [](const Block& each) { return each.left; },
            [&](Block& block, const Block& next) {
                const bool meets = block.left == next.left && block.right == next.right &&
                                   block.bottom == next.top &&
                                   strips_[block.strip].first.height == -cell_.y;
                block.bottom = meets ? next.bottom : block.bottom;
                return meets;
            });
    }

    [[nodiscard]] ShapeDef boxOf(const Block& block) const {
        auto [strip, shape] = strips_[block.strip];
        const Vec2 span = cornerOf(block.right - block.left, block.bottom - block.top);
        shape.geometry =
            Box{.size = {span.x, block.bottom - block.top > 1 ? -span.y : strip.height}};
        shape.offset = cornerOf(block.left, block.top) + 0.5 * span + Vec2{0, strip.middle};
        return shape;
    }

    /// One, unless it would have more shapes than a scene file may. Returns the first.
    BodyId addFixedBodies() {
        BodyDef def{.type = BodyType::Static, .position = origin_};
        CellsOrigin made{.layer = layer_->own};
        BodyId first;
        const auto finish = [&] {
            def.name = freshName();
            made.body = reading_->addBody(def, layer_->label);
            if (made.body) {
                first = first ? first : made.body;
                reading_->origins().cells.push_back(made);
            }
            def.shapes.clear();
            made.surfaces.clear();
        };
        const auto add = [&](ShapeDef shape, std::uint32_t surface) {
            def.shapes.push_back(std::move(shape));
            made.surfaces.push_back(surface);
            if (def.shapes.size() >= reading_->origins().options.limits.shapes) {
                finish();
            }
        };
        for (const Block& block : blocks_) {
            add(boxOf(block), strips_[block.strip].first.surface);
        }
        for (const Placed& cell : placed_) {
            for (std::size_t i = 0; i < cell.stamp->shapes.size(); ++i) {
                ShapeDef shape = cell.stamp->shapes[i];
                shape.offset += cell.middle;
                add(std::move(shape), cell.stamp->surfaces[i]);
            }
        }
        if (!def.shapes.empty()) {
            finish();
        }
        return first;
    }

    void addPictures(BodyId fixed) {
        if (!reading_->draws(*layer_, pictured_.size())) {
            return;
        }
        for (const Placed& cell : pictured_) {
            Sprite& sprite = reading_->import().scene().sprites.emplace_back(*cell.stamp->picture);
            const BodyId body = cell.body ? cell.body : fixed;
            sprite.body = body ? body : ground;
            sprite.centre += body ? cell.middle : origin_ + cell.middle;
        }
    }

    struct Placed {
        const Stamp* stamp = nullptr;
        Vec2 middle{}; ///< in its body's frame
        BodyId body{}; ///< if the cell has its own
    };

    using Values = std::tuple<double, double, double, bool, std::uint32_t, std::uint32_t, int>;

    Reading* reading_;
    const Layer* layer_;
    Vec2 cell_; ///< in metres, so its y is below 0
    Vec2 origin_;
    std::unordered_map<std::uint32_t, Stamp> stamps_;
    std::map<Values, std::uint32_t> surfaces_;
    std::map<Strip, std::uint32_t> stripPlaces_;
    std::vector<std::pair<Strip, ShapeDef>> strips_;
    std::vector<Block> blocks_;
    std::vector<Placed> placed_;
    std::vector<Placed> pictured_;
};

} // namespace

void addTileLayer(Reading& reading, const Layer& layer) { TileLayerReader(reading, layer).read(); }

} // namespace fulcrum::formats::tiled
