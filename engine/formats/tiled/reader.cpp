// A map's tree of layers, and the import as a whole.
#include "tiled/reading.hpp"
#include "tiled/tiled.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

enum class LayerKind : std::uint8_t { None, Tiles, Objects, Image, Group };

LayerKind layerKindOf(const Element& element) {
    const std::string_view kind = element.kind();
    if (kind == "layer" || kind == "tilelayer") {
        return LayerKind::Tiles;
    }
    if (kind == "objectgroup") {
        return LayerKind::Objects;
    }
    return kind == "imagelayer" ? LayerKind::Image
           : kind == "group"    ? LayerKind::Group
                                : LayerKind::None;
}

void requireOrthogonalMap(const Element& root) {
    if (root.kind() == "tileset" || root.kind() == "template") {
        root.refuse(fmt::format("this is a Tiled {}; open a map that uses it", root.kind()));
    }
    if (root.isXml() && root.kind() != "map") {
        root.refuse("not a Tiled map, which is the only XML that Fulcrum reads");
    }
    if (!root.isXml() && !root.has("layers")) {
        root.refuse("a Tiled map must have layers; a tileset is opened through a map that uses it");
    }
    const std::string_view orientation = root.text("orientation");
    if (!orientation.empty() && orientation != "orthogonal") {
        root.refuse(fmt::format("its orientation is {}, and only orthogonal maps can be opened",
                                cited(orientation)));
    }
}

class MapReader {
public:
    MapReader(Origins& origins, Import& import, bool pictures)
        : options_(&origins.options), reading_(origins, import) {
        reading_.wantsPictures = pictures;
    }

    void read() {
        listLayers(reading_.map(), {}, 0);
        requireNamedLayers();
        for (const Layer& layer : layers_) {
            const LayerKind kind = layerKindOf(layer.element);
            if (kind == LayerKind::Tiles) {
                addTileLayer(reading_, layer);
            } else if (kind == LayerKind::Objects) {
                addObjectLayer(reading_, layer);
            } else if (kind == LayerKind::Image) {
                addImageLayer(layer);
            }
        }
        reading_.reportUnreadProperties();
        if (reading_.import().world().counts().bodies == 0) {
            offerLayers();
        }
    }

private:
    void listLayers(const Element& parent, const Layer& outer, std::size_t depth) {
        if (depth >= options_->limits.depth) {
            parent.refuse(fmt::format("groups nest deeper than the limit of {} levels", depth));
        }
        for (const Element& element : parent.children({}, "layers")) {
            const std::string_view name = element.text("name");
            if (layerKindOf(element) == LayerKind::None) {
                if (!element.isXml()) { // in XML, layers lie among other elements
                    reading_.import().report("layer " + cited(name),
                                             "left out: its type is " + cited(element.kind()));
                }
                continue;
            }
            Layer layer{.element = element,
                        .label = "layer " + cited(name),
                        .offset = outer.offset + element.pair("offsetx", "offsety"),
                        .scenery = outer.scenery ||
                                   element.pair("parallaxx", "parallaxy", {1, 1}) != Vec2{1, 1},
                        .visible = outer.visible && element.flag("visible", true),
                        .opacity = outer.opacity * element.number("opacity", 1)};
            layer.own = reading_.holderOf(element, layer.label);
            layer.holders = Holders{}.then(layer.own).then(outer.holders);
            layer.named = outer.named || std::ranges::count(options_->solidLayers, name) > 0;
            layer.solid = layer.named || layer.holders.marksSolid();
            layers_.push_back(layer);
            if (layerKindOf(element) == LayerKind::Group) {
                listLayers(element, layer, depth + 1);
            }
        }
    }

    [[nodiscard]] std::vector<std::string> layerNames(bool withGroups) const {
        std::vector<std::string> names;
        std::set<std::string_view> seen;
        for (const Layer& layer : layers_) {
            const LayerKind kind = layerKindOf(layer.element);
            if (kind != LayerKind::Image && (withGroups || kind != LayerKind::Group) &&
                seen.insert(layer.element.text("name")).second) {
                names.emplace_back(layer.element.text("name"));
            }
        }
        return names;
    }

    static std::string choiceOf(std::vector<std::string> names) {
        std::ranges::transform(names, names.begin(), cited);
        return names.empty() ? "it has no layer of tiles or objects"
                             : "choose " + alternatives(names);
    }

    void requireNamedLayers() {
        const std::vector<std::string> names = layerNames(true);
        for (const std::string& wanted : options_->solidLayers) {
            if (std::ranges::count(names, wanted) == 0) {
                throw Error(fmt::format("{}: no layer of tiles or objects is named {}; {}",
                                        reading_.import().file().string(), cited(wanted),
                                        choiceOf(names)));
            }
        }
    }

    void offerLayers() {
        std::vector<std::string>& names = reading_.import().scene().candidateLayers;
        names = layerNames(false);
        reading_.import().report("the map", "nothing in it is marked solid, so name its solid "
                                            "layers, as --solid does; " +
                                                choiceOf(names));
    }

    void addImageLayer(const Layer& layer) {
        const Element& element = layer.element;
        if (!layer.visible || (!element.child("image").xml() && element.text("image").empty())) {
            return;
        }
        const std::optional<ImageFile> image = reading_.imageOf(element, layer.label);
        if (!image || !reading_.draws(layer, 1)) {
            return;
        }
        reading_.import().scene().sprites.push_back(placedPicture(
            {.image = image->path}, image->size,
            reading_.toMetres() * Affine::moving(layer.offset + element.pair("x", "y"))));
        if (element.flag("repeatx") || element.flag("repeaty")) {
            reading_.import().report(layer.label, "its image is drawn once, and not repeated");
        }
    }

    const LoadOptions* options_;
    Reading reading_;
    std::vector<Layer> layers_; ///< from back to front, each group before its own
};

LoadedScene readMap(Origins& origins, bool pictures) {
    const Document& map = origins.documents.front();
    requireOrthogonalMap(map.root());
    const double scale = origins.options.pixelsPerMetre;
    Import import(SceneFormat::Tiled, map.file());
    try {
        import.world() = World({.scale = {scale, scale}});
    } catch (const Error& error) {
        throw Error(fmt::format("{}: pixels to the metre: {}", map.file().string(), error.what()));
    }
    MapReader(origins, import, pictures).read();
    return std::move(import.scene());
}

} // namespace

World worldOfMap(std::string text, const std::filesystem::path& file, const LoadOptions& options) {
    Origins origins{.options = options};
    origins.documents.emplace_back(std::move(text), file, options.limits);
    return std::move(readMap(origins, false).world);
}

} // namespace fulcrum::formats::tiled

namespace fulcrum::formats {

bool isTiled(Json root) {
    const std::string_view type = root["type"].text();
    return root["tiledversion"] || root["tilewidth"] || type == "map" || type == "template";
}

LoadedScene importTiled(std::string_view text, std::shared_ptr<const JsonDocument> parsed,
                        const std::filesystem::path& file, const LoadOptions& options) {
    const auto origins = std::make_shared<tiled::Origins>();
    origins->options = {.limits = options.limits,
                        .pixelsPerMetre = options.pixelsPerMetre,
                        .solidLayers = options.solidLayers};
    origins->documents.emplace_back(std::string(text), file, options.limits, std::move(parsed));
    LoadedScene scene = tiled::readMap(*origins, true);
    origins->world = scene.world;
    scene.rewrite = [origins](const World& tuned) { return tiled::rewrittenMap(*origins, tuned); };
    return scene;
}

} // namespace fulcrum::formats
