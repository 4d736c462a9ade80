// The pictures of sprites, and the order in which all pictures are drawn.
#include "godot/level.hpp"

#include "common/differences.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

bool isClear(const Variant& colour) {
    const std::vector<double> channels = colour.numbers();
    return channels.size() == 4 && channels[3] <= 0;
}

Look lookOf(const Node& node, Look look, const Look& fresh) {
    if (node.role == Role::Plain) {
        const bool layer = node.type == "CanvasLayer" || node.type == "ParallaxBackground" ||
                           node.type.ends_with("Viewport");
        return {.onScreen = look.onScreen || layer, .smooth = fresh.smooth};
    }
    look.shown = look.shown && node["visible"].flag(true) && !isClear(node["modulate"]);
    look.onScreen = look.onScreen || node.type == "Parallax2D";
    look.depth = (node["z_as_relative"].flag(true) ? look.depth : 0) + node["z_index"].number() -
                 (node["show_behind_parent"].flag() ? 0.25 : 0);
    if (const std::int64_t filter = node["texture_filter"].whole(); filter != 0) {
        look.smooth = filter % 2 == 0;
    }
    return look;
}

class SpriteReader {
public:
    explicit SpriteReader(Level& level) : level_(&level) {}

    void read(const Node& node) {
        const bool animated = node.type.starts_with("Animated");
        const Variant reference = animated ? frameOf(node) : node["texture"];
        if (!reference || isClear(node["self_modulate"])) {
            return;
        }
        Texture texture = level_->project.texture(reference);
        if (!animated) {
            texture.region = cellOf(node, texture.region);
        }
        if (texture.region.empty()) {
            return;
        }
        const Vec2 centre = node["offset"].vector() +
                            (node["centered"].flag(true) ? Vec2{} : texture.region.size() / 2);
        const Affine own{{node["flip_h"].flag() ? -1.0 : 1.0, 0},
                         {0, node["flip_v"].flag() ? -1.0 : 1.0},
                         centre};
        const Body* body = level_->bearers[node.index];
        const Affine frame = body != nullptr ? body->frame : Affine{};
        level_->pictures.push_back(
            {spriteOf(*level_, node, texture, frame.inverse() * node.settled * own), body,
             level_->looks[node.index].depth, node.index});
    }

private:
    /// The part of a sheet that a sprite shows.
    static Bounds cellOf(const Node& node, Bounds sheet) {
        if (node["region_enabled"].flag()) {
            const Bounds part = node["region_rect"].rectangle();
            if (part.empty()) {
                return part;
            }
            sheet = {sheet.min + part.min, sheet.min + part.max};
        }
        const std::int64_t columns = std::max<std::int64_t>(1, node["hframes"].whole(1));
        const std::int64_t rows = std::max<std::int64_t>(1, node["vframes"].whole(1));
        const std::int64_t frame = std::max<std::int64_t>(0, node["frame"].whole());
        const std::int64_t row = frame / columns % rows;
        const Vec2 size{sheet.size().x / static_cast<double>(columns),
                        sheet.size().y / static_cast<double>(rows)};
        const Vec2 corner = sheet.min + times(size, {static_cast<double>(frame % columns),
                                                     static_cast<double>(row)});
        return {corner, corner + size};
    }

    /// The texture that an animated sprite starts on.
    Variant frameOf(const Node& node) {
        const Resource set =
            level_->project.resource(node[node["frames"] ? "frames" : "sprite_frames"]);
        const auto [known, fresh] = animations_.try_emplace(set.section);
        Animations& animations = known->second;
        if (fresh) {
            for (const Variant& animation : set["animations"].items()) {
                animations[animation["name"].text()] = animation["frames"].items();
            }
        }
        const auto found =
            animations.find(node["animation"] ? node["animation"].text() : "default");
        if (found == animations.end() || found->second.empty()) {
            return {};
        }
        const std::vector<Variant>& frames = found->second;
        const Variant frame =
            frames[std::min(static_cast<std::size_t>(node["frame"].whole()), frames.size() - 1)];
        return frame.source.starts_with('{') ? frame["texture"] : frame;
    }

    using Animations = std::map<std::string, std::vector<Variant>>;

    Level* level_;
    std::map<const Section*, Animations> animations_;
};

} // namespace

void readLooks(Level& level) {
    const std::int64_t filter =
        level.project.setting("rendering", "textures/canvas_textures/default_texture_filter")
            .whole(1);
    const Look fresh{.smooth = filter == 1 || filter == 2};
    for (const Node* node : level.tree.nodes()) {
        const Look above = node->parent != nullptr ? level.looks[node->parent->index] : fresh;
        level.looks.push_back(above);
        level.attempt(*node, [&] { level.looks.back() = lookOf(*node, above, fresh); });
    }
}

Sprite spriteOf(const Level& level, const Node& node, const Texture& texture, const Affine& place) {
    const Split split(place);
    const Vec2 scale = Vec2{split.stretch.x.x, split.stretch.y.y} / level.units.pixels;
    Sprite sprite{.image = texture.image.path,
                  .centre = level.units.toMetres(split.origin),
                  .size = times(texture.region.size(), scale),
                  .angle = 0 - split.angle,
                  .smooth = level.version == 3 ? texture.smooth : level.looks[node.index].smooth};
    const Bounds whole{{}, texture.image.size};
    const Vec2 copies{texture.region.size().x / whole.max.x, texture.region.size().y / whole.max.y};
    if (copies.x > 1 || copies.y > 1) { // a region larger than its image is how Godot tiles one
        sprite.repeats = copies;
    } else if (texture.region != whole) {
        sprite.region = texture.region;
    }
    if (!isFinite(sprite.centre) || !isFinite(sprite.size) || !isFinite(sprite.repeats)) {
        throw Error("it is too large to draw");
    }
    return sprite;
}

void addSprites(Level& level) {
    SpriteReader reader(level);
    std::map<std::string, std::vector<std::string>> undrawn;
    for (const Node* node : level.tree.nodes()) {
        const Look& look = level.looks[node->index];
        if (node->role != Role::Sprite || !look.shown || !level.pictured) {
            continue;
        }
        try {
            if (look.onScreen) {
                throw Error("it moves with the camera");
            }
            reader.read(*node);
        } catch (const Error& error) {
            undrawn[error.what()].push_back(node->label());
        }
    }
    for (const auto& [cause, labels] : undrawn) {
        level.import.report(someOf(labels), "not drawn: " + cause);
    }
    std::vector<Picture*> order;
    order.reserve(level.pictures.size());
    for (Picture& picture : level.pictures) {
        order.push_back(&picture);
    }
    std::ranges::stable_sort(
        order, {}, [](const Picture* picture) { return std::pair(picture->depth, picture->node); });
    std::vector<Sprite>& sprites = level.import.scene().sprites;
    sprites.reserve(order.size());
    for (Picture* picture : order) {
        Sprite& sprite = sprites.emplace_back(std::move(picture->sprite));
        if (const Body* body = picture->body; body != nullptr && body->id) {
            sprite.body = body->id;
        } else if (body != nullptr) { // such as a map with nothing solid
            sprite.centre = level.units.toMetres(body->frame(level.units.toPixels(sprite.centre)));
            sprite.angle -= angleOf(body->frame.x);
        }
    }
}

} // namespace fulcrum::formats::godot
