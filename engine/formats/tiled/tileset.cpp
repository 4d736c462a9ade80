#include "tiled/tileset.hpp"

#include "tiled/reading.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

Vec2 anchorNamed(std::string_view name) {
    if (name.empty() || name == "unspecified") {
        return {0, 1};
    }
    const auto share = [](bool low, bool high) { return low ? 0 : high ? 1 : 0.5; };
    return {share(name.ends_with("left"), name.ends_with("right")),
            share(name.starts_with("top"), name.starts_with("bottom"))};
}

/// As the file states it, which serves when the image is missing.
Vec2 statedImageSize(const Element& owner) {
    return owner.isXml() ? owner.child("image").pair("width", "height")
                         : owner.pair("imagewidth", "imageheight");
}

} // namespace

Affine Tile::inBox(Gid gid, Vec2 box) const {
    Vec2 scale{box.x / size.x, box.y / size.y};
    if (set->keepsAspect()) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Affine swap = gid.swaps() ? Affine{.across = {0, 1}, .down = {1, 0}} : Affine{};
    const Affine flip = Affine::scaling({gid.flipsX() ? -1.0 : 1.0, gid.flipsY() ? -1.0 : 1.0});
    const Affine scaled = Affine::scaling(scale);
    return Affine::moving(scaled(set->offset())) * flip * swap * scaled *
           Affine::moving(-0.5 * size);
}

Sprite placedPicture(Sprite picture, Vec2 size, const Affine& toBody) {
    const Vec2 right = size.x * toBody.across;
    const Vec2 up = -size.y * toBody.down;
    const double mirror = cross(right, up) < 0 ? -1 : 1;
    picture.centre = toBody(0.5 * size);
    picture.size = {mirror * length(right), length(up)};
    picture.angle = angleOf(mirror * right);
    return picture;
}

Tileset::Tileset(Element element, Reading& reading)
    : element_(element), reading_(&reading), label_("tileset " + cited(element.text("name"))),
      offset_(element.child("tileoffset").pair("x", "y")),
      anchor_(anchorNamed(element.text("objectalignment"))) {
    for (const Element& tile : element.children("tile", "tiles")) {
        described_[tile.whole("id", numberFrom<std::int64_t>(tile.json().key()).value_or(-1))] =
            tile;
    }
    reading.holderOf(element, label_, false);
}

void Tileset::cutFromSheet(Tile& tile, std::uint32_t id) {
    const std::optional<ImageFile> image = reading_->imageOf(element_, label_);
    const double margin = element_.number("margin");
    const double spacing = element_.number("spacing");
    if (!image || margin < 0 || spacing < 0) {
        return;
    }
    const Vec2 pitch = tile.size + Vec2{spacing, spacing};
    const double fitting = std::floor((image->size.x - margin + spacing) / pitch.x);
    const double stated = element_.number("columns");
    const double columns = std::max(stated > 0 ? stated : fitting, 1.0);
    const double row = std::floor(id / columns);
    const Vec2 corner{margin + (id - row * columns) * pitch.x, margin + row * pitch.y};
    const Bounds region{corner, corner + tile.size};
    if (region.max.x > image->size.x || region.max.y > image->size.y) {
        reading_->import().report(label_, "some tiles lie outside its image, and are not drawn");
        return;
    }
    // Smoothing would bring in the edges of its neighbours.
    tile.picture = Sprite{.image = image->path, .smooth = false, .region = region};
}

void Tileset::takeOwnImage(Tile& tile, const Element& described, const std::string& label) {
    constexpr double largestPixelArt = 32;
    const std::optional<ImageFile> image = reading_->imageOf(described, label);
    const Vec2 whole = image ? image->size : statedImageSize(described);
    const Vec2 size = described.pair("width", "height", whole);
    if (size.x > 0 && size.y > 0) {
        tile.size = size;
    }
    if (image) {
        const Vec2 corner = described.pair("x", "y");
        tile.picture = Sprite{.image = image->path,
                              .smooth = std::max(size.x, size.y) > largestPixelArt,
                              .region = size == whole ? Bounds{} : Bounds{corner, corner + size}};
    }
}

const Tile& Tileset::tile(std::uint32_t id) {
    const auto [found, fresh] = tiles_.try_emplace(id);
    Tile& tile = found->second;
    if (!fresh) {
        return tile;
    }
    reading_->spendOnPieces(1);
    const std::string label = fmt::format("tile {} of {}", id, label_);
    const Element described = described_.contains(id) ? described_.at(id) : Element{};
    tile.set = this;
    tile.size = element_.pair("tilewidth", "tileheight");
    if (tile.size.x <= 0 || tile.size.y <= 0) {
        tile.size = reading_->cellSize();
    }
    if (described.child("image")) {
        takeOwnImage(tile, described, label);
    } else if (element_.child("image")) {
        cutFromSheet(tile, id);
    } else if (element_ && !described) {
        reading_->import().report(label_, "the map uses tiles that it does not have");
    }
    if (described.child("animation")) {
        reading_->import().report(label_, "its animations are not played");
    }
    // Tiled 1.1 and earlier keep these apart in JSON.
    const Element older = element_.child("tileproperties").child(std::to_string(id).c_str());
    tile.holder = older ? reading_->holderOf(older, label, propertiesIn(older))
                        : reading_->holderOf(described, label);
    const Element group = described.child("objectgroup");
    for (const Element& object : group.children("object", "objects")) {
        if (Figure figure = figureOf(object); figure.kind != Figure::Kind::Marker) {
            tile.parts.push_back(
                {std::move(figure),
                 Affine::moving(object.pair("x", "y")) * Affine::turning(object.number("rotation")),
                 reading_->holderOf(object, "a shape of " + label)});
        }
    }
    return tile;
}

} // namespace fulcrum::formats::tiled
