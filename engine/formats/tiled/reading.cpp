#include "tiled/reading.hpp"

#include "common/differences.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

constexpr std::size_t mostCells = 20'000'000;
constexpr std::size_t mostPieces = 2'000'000;

} // namespace

Reading::Reading(Origins& origins, Import& import)
    : origins_(&origins), import_(&import), map_(origins.documents.front().root()),
      cellSize_(map_.pair("tilewidth", "tileheight")),
      toMetres_(Affine::scaling(Vec2{1, -1} / origins.options.pixelsPerMetre)) {
    if (cellSize_.x < 1 || cellSize_.y < 1) {
        map_.refuse("its tilewidth and tileheight must be at least 1");
    }
    holderOf(map_, "the map", false);
    for (const Element& entry : map_.children("tileset", "tilesets")) {
        addTileset(tilesets_, entry);
    }
}

const Document* Reading::open(const Element& referrer, std::string_view reference,
                              std::string_view kind) {
    std::string relative(reference);
    std::ranges::replace(relative, '\\', '/');
    const std::filesystem::path path = referrer.document().file().parent_path() / relative;
    std::error_code absent;
    const std::filesystem::path identity = std::filesystem::canonical(path, absent);
    if (absent || !std::filesystem::is_regular_file(identity, absent)) {
        import_->report(fmt::format("{} {}", kind, cited(reference)),
                        "the file is missing, so its shapes, properties and pictures are left out");
        return nullptr;
    }
    if (!opened_.contains(identity)) {
        const SceneLimits& limits = origins_->options.limits;
        opened_[identity] =
            &origins_->documents.emplace_back(readWholeFile(path, limits.bytes), path, limits);
        import_->scene().parts.push_back(path);
    }
    const Element root = opened_.at(identity)->root();
    const bool untyped = !root.isXml() && root.kind().empty() && !root.has("layers");
    if (root.kind() != kind && !untyped) {
        referrer.refuse(fmt::format("{} is not a {}", cited(reference), kind));
    }
    // Tiled writes no such chain, and refusing it rules out every cycle.
    if (root.has("source") || root.child("object").has("template")) {
        referrer.refuse(fmt::format("the {} {} refers to a {} in its turn, which may be itself",
                                    kind, cited(reference), kind));
    }
    return opened_.at(identity);
}

void Reading::addTileset(TilesetList& list, const Element& entry) {
    Element element = entry;
    if (entry.has("source")) {
        const Document* file = open(entry, entry.text("source"), "tileset");
        element = file != nullptr ? file->root() : Element{};
    }
    list[entry.whole("firstgid", 1)] = &sets_.try_emplace(element, element, *this).first->second;
}

const Tile& Reading::tileOf(Gid gid, const TilesetList* tilesets) {
    const TilesetList& list = tilesets != nullptr ? *tilesets : tilesets_;
    const auto after = list.upper_bound(gid.number());
    if (after == list.begin()) {
        import_->report("the map", "it uses tiles that are in no tileset");
        return sets_.try_emplace(Element{}, Element{}, *this).first->second.tile(0);
    }
    const auto& [first, set] = *std::prev(after);
    return set->tile(static_cast<std::uint32_t>(gid.number() - first));
}

const Template* Reading::templateOf(const Element& object) {
    const Document* file = open(object, object.text("template"), "template");
    if (file == nullptr) {
        return nullptr;
    }
    const auto [found, fresh] = templates_.try_emplace(file);
    Template& pattern = found->second;
    if (fresh) {
        pattern.object = file->root().child("object");
        pattern.holder = holderOf(pattern.object, "template " + cited(object.text("template")));
        if (const Element entry = file->root().child("tileset")) {
            addTileset(pattern.tilesets, entry);
        }
    }
    return &pattern;
}

const Holder* Reading::holderOf(const Element& element, std::string label, bool read) {
    if (read) {
        return holderOf(element, std::move(label), propertiesOf(element));
    }
    for (const CustomProperty& property : propertiesOf(element)) {
        unread_.insert(property.name);
    }
    return nullptr;
}

const Holder* Reading::holderOf(const Element& element, std::string label,
                                std::vector<CustomProperty> properties) {
    for (const CustomProperty& property : properties) {
        if (!isConvention(property.name)) {
            unread_.insert(property.name);
        }
    }
    const Holder& holder =
        origins_->holders.emplace_back(element, std::move(label), std::move(properties));
    if (const CustomProperty* type = holder.find("bodyType");
        type != nullptr && !bodyTypeOf(holder)) {
        import_->report(holder.label,
                        "its bodyType is left out: it must be static, dynamic or kinematic, not " +
                            cited(type->value));
    }
    return &holder;
}

void Reading::reportUnreadProperties() {
    std::vector<std::string> names;
    std::ranges::transform(unread_, std::back_inserter(names), cited);
    if (!names.empty()) {
        import_->report("properties " + someOf(names), "they mean something only to the game");
    }
}

std::optional<ImageFile> Reading::imageOf(const Element& owner, std::string_view label) {
    const auto [found, fresh] = images_.try_emplace(owner);
    if (!fresh) {
        return found->second;
    }
    const Element image = owner.child("image");
    const std::string_view reference = owner.isXml() ? image.text("source") : owner.text("image");
    try {
        if (image.child("data")) {
            throw Error("its image is embedded, and is not drawn");
        }
        found->second = findImage(owner.document().file(), reference);
        if (image.has("trans") || owner.has("transparentcolor")) {
            throw Error("the colour that stands for transparent in its image is drawn too");
        }
    } catch (const Error& error) {
        import_->report(label, error.what());
    }
    return found->second;
}

std::vector<CountedShape> Reading::shapesOf(const Figure& figure, const Affine& toBody,
                                            const Holders& holders, std::string_view label) {
    const std::size_t mostVertices = origins_->options.limits.vertices;
    if (figure.points.size() > mostVertices) {
        map_.refuse(fmt::format("{} has more than the limit of {} points", label, mostVertices));
    }
    std::vector<CountedShape> shapes;
    const ShapeDef surface = holders.surface(*import_);
    import_->attempt(label, [&] {
        for (const ShapeDef& placed : tiled::shapesOf(figure, toBody)) {
            ShapeDef shape = surface;
            shape.geometry = placed.geometry;
            shape.offset = placed.offset;
            shape.angle = placed.angle;
            validate(BodyDef{.shapes = {shape}});
            shapes.push_back({shape, convexParts(shape).size()});
        }
    });
    spendOnPieces(figure.points.size() / Convex::maxVertices); // even if nothing came of them
    return shapes;
}

BodyId Reading::addBody(const BodyDef& def, std::string_view label) {
    const SceneLimits& limits = origins_->options.limits;
    if (import_->world().counts().bodies >= limits.bodies) {
        map_.refuse(fmt::format("it makes more than the limit of {} bodies", limits.bodies));
    }
    BodyId body;
    import_->attempt(label, [&] { body = import_->world().add(def); });
    return body;
}

void Reading::spendOnCells(const Chunk& chunk) {
    cells_ += static_cast<double>(chunk.width) * static_cast<double>(chunk.height);
    if (cells_ > mostCells) {
        map_.refuse(fmt::format("its layers have more than the limit of {} cells", mostCells));
    }
}

void Reading::spendOnPieces(std::size_t count) {
    pieces_ += count;
    if (pieces_ > mostPieces) {
        map_.refuse(fmt::format("it makes more than the limit of {} convex pieces", mostPieces));
    }
}

bool Reading::draws(const Layer& layer, std::size_t pictures) {
    if (!wantsPictures || !layer.visible || pictures == 0) {
        return false;
    }
    if (import_->scene().sprites.size() + pictures > mostPictures) {
        import_->report(layer.label, fmt::format("its pictures are not drawn, as the map has more "
                                                 "than the limit of {}",
                                                 mostPictures));
        return false;
    }
    if (layer.opacity < 0.5) { // drawn opaque, it would hide the level
        import_->report(layer.label, "it is mostly transparent, and is not drawn");
        return false;
    }
    if (layer.scenery || layer.opacity < 1 || layer.element.has("tintcolor")) {
        import_->report(layer.label, "it is drawn with no parallax, transparency or tint");
    }
    return true;
}

} // namespace fulcrum::formats::tiled
