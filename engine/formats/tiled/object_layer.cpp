// Each solid object is a body, whose origin is the middle of its box, or a polygon's (x, y).
#include "common/differences.hpp"
#include "tiled/reading.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

/// An object, with what its template and its tile give it.
struct MapObject {
    ObjectOrigin origin{};
    std::string name{};
    const Tile* tile = nullptr;
    Gid gid{};
    Holders ownHolders{}; ///< itself and its template
    bool visible = true;

    [[nodiscard]] Vec2 middle() const { return Affine::scaling(origin.figure.size)(origin.middle); }
};

class ObjectLayerReader {
public:
    ObjectLayerReader(Reading& reading, const Layer& layer) : reading_(&reading), layer_(&layer) {}

    void read() {
        const bool byHeight = layer_->element.text("draworder") != "index";
        std::multimap<double, Sprite> pictures;
        for (const Element& element : layer_->element.children("object", "objects")) {
            MapObject object = objectOf(element);
            if (isSolid(object)) {
                addBody(object);
            } else if (object.tile == nullptr) {
                leftOut_.push_back(cited(object.name));
            }
            if (object.tile != nullptr && object.tile->picture && object.visible) {
                pictures.emplace(byHeight ? object.origin.place.y : 0, pictureOf(object));
            }
        }
        if (reading_->draws(*layer_, pictures.size())) {
            for (auto& [height, picture] : pictures) {
                reading_->import().scene().sprites.push_back(std::move(picture));
            }
        }
        if (!leftOut_.empty()) {
            reading_->import().report(layer_->label, "left out, as not solid: " + someOf(leftOut_));
        }
    }

private:
    static std::string nameOf(const Element& object, const Element& pattern) {
        for (const char* key : {"name", "type", "class"}) {
            for (const Element& source : {object, pattern}) {
                if (!source.text(key).empty()) {
                    return std::string(source.text(key));
                }
            }
        }
        return fmt::format("object{}", object.whole("id"));
    }

    MapObject objectOf(const Element& element) {
        static const Template none;
        const Template* found = element.has("template") ? reading_->templateOf(element) : nullptr;
        const Template& pattern = found != nullptr ? *found : none;
        const Element& shared = pattern.object;
        const std::string_view named = element.text("name");
        const std::string label = fmt::format("object {}{}", element.whole("id"),
                                              named.empty() ? "" : " " + cited(named));
        MapObject object{
            .origin = {.own = reading_->holderOf(element, label),
                       .figure = figureOf(element, shared),
                       .place = element.pair("x", "y"),
                       .rotation = element.number("rotation", shared.number("rotation"))},
            .name = nameOf(element, shared),
            .gid = {static_cast<std::uint32_t>(element.whole("gid", shared.whole("gid")))},
            .visible = element.flag("visible", shared.flag("visible", true))};
        ObjectOrigin& origin = object.origin;
        object.ownHolders = Holders{}.then(origin.own).then(pattern.holder);
        origin.fillsBox = origin.figure.points.empty();
        origin.middle = origin.fillsBox ? Vec2{0.5, 0.5} : Vec2{};
        if (object.gid.number() != 0) {
            const Tile& tile =
                reading_->tileOf(object.gid, element.has("gid") ? nullptr : &pattern.tilesets);
            const Vec2 size = origin.figure.size;
            object.tile = &tile;
            origin.figure = {
                .kind = Figure::Kind::Rectangle,
                .size = {size.x != 0 ? size.x : tile.size.x, size.y != 0 ? size.y : tile.size.y}};
            origin.middle = Vec2{0.5, 0.5} - tile.set->anchor();
            origin.fillsBox = tile.parts.empty();
        }
        origin.holders = holdersOf(object, nullptr);
        return object;
    }

    /// `part` is that of one of its tile's shapes, or null.
    [[nodiscard]] Holders holdersOf(const MapObject& object, const Holder* part) const {
        return object.ownHolders.then(part)
            .then(object.tile != nullptr ? object.tile->holder : nullptr)
            .then(layer_->holders);
    }

    bool isSolid(const MapObject& object) {
        if (object.origin.figure.kind == Figure::Kind::Marker) {
            return false;
        }
        if (layer_->solid || object.ownHolders.marksSolid()) {
            return true;
        }
        const bool byTile =
            object.tile != nullptr && (!object.tile->parts.empty() ||
                                       object.ownHolders.then(object.tile->holder).marksSolid());
        if (byTile && layer_->scenery) {
            reading_->import().report(layer_->label, "it has parallax, so its tiles are not solid");
        }
        return byTile && !layer_->scenery;
    }

    /// From its body's frame in pixels, to the map.
    [[nodiscard]] Affine frameOf(const MapObject& object) const {
        return Affine::moving(layer_->offset + object.origin.place) *
               Affine::turning(object.origin.rotation) * Affine::moving(object.middle());
    }

    std::vector<ShapeDef> shapesOf(const MapObject& object) {
        const ObjectOrigin& origin = object.origin;
        std::vector<ShapeDef> shapes;
        const auto add = [&](const Figure& figure, const Affine& place, const Holder* part) {
            for (CountedShape& shape :
                 reading_->shapesOf(figure, reading_->toMetres() * place, holdersOf(object, part),
                                    origin.own->label)) {
                reading_->spendOnPieces(shape.pieces);
                shapes.push_back(std::move(shape.def));
            }
        };
        if (object.tile == nullptr) {
            add(origin.figure, Affine::moving(-object.middle()), nullptr);
            return shapes;
        }
        const Affine image = object.tile->inBox(object.gid, origin.figure.size);
        for (const Tile::Part& part : object.tile->parts) {
            add(part.figure, image * part.place, part.holder);
        }
        if (object.tile->parts.empty()) {
            add({.kind = Figure::Kind::Rectangle, .size = object.tile->size}, image, nullptr);
        }
        return shapes;
    }

    void addBody(MapObject& object) {
        ObjectOrigin& origin = object.origin;
        BodyDef def{.type = origin.holders.bodyType(),
                    .position = reading_->toMetres()(frameOf(object).origin),
                    .angle = origin.rotation == 0 ? 0 : -radians(origin.rotation),
                    .shapes = shapesOf(object)};
        if (!def.shapes.empty()) {
            def.name = reading_->import().freshName(object.name);
            origin.body = reading_->addBody(def, origin.own->label);
        }
        if (origin.body) {
            reading_->origins().objects.push_back(origin);
        }
    }

    [[nodiscard]] Sprite pictureOf(const MapObject& object) const {
        const BodyId body = object.origin.body;
        Sprite picture =
            placedPicture(*object.tile->picture, object.tile->size,
                          reading_->toMetres() * (body ? Affine{} : frameOf(object)) *
                              object.tile->inBox(object.gid, object.origin.figure.size));
        picture.body = body ? body : ground;
        return picture;
    }

    Reading* reading_;
    const Layer* layer_;
    std::vector<std::string> leftOut_;
};

} // namespace

void addObjectLayer(Reading& reading, const Layer& layer) {
    ObjectLayerReader(reading, layer).read();
}

} // namespace fulcrum::formats::tiled
