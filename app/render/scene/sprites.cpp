#include "render/scene/sprites.hpp"

namespace fulcrum::render {
namespace {

double meanScale(const World& world) {
    return std::sqrt(world.def().scale.x * world.def().scale.y);
}

} // namespace

Sprites::Sprites(const LoadedScene& scene) : scale_(meanScale(scene.world)) {
    std::set<std::filesystem::path> files;
    for (const Sprite& sprite : scene.sprites) {
        files.insert(sprite.image);
    }
    atlas_ = std::make_shared<const Atlas>(files);
    for (const Sprite& sprite : scene.sprites) {
        if (const std::optional<Bounds> region = atlas_->regionOf(sprite.image)) {
            placed_.emplace_back(sprite, *region);
        }
    }
}

std::span<const std::string> Sprites::failures() const {
    return atlas_ ? atlas_->failures() : std::span<const std::string>{};
}

void Sprites::draw(const Stage& stage, Figures& figures) const {
    // Line art, made for a game's own background, shows against the body's fill.
    for (const auto& [sprite, region] : placed_) {
        if (stage.world.contains(sprite.body) && !figures[sprite.body].dressed) {
            figures.dress(sprite.body);
            const Colour colour = figures.colourOf(sprite.body, stage.palette);
            paintBody(stage, sprite.body, {.fill = stage.palette.fillOf(colour)});
        }
    }
    const double unit = scale_ / meanScale(stage.world);
    for (const auto& [sprite, region] : placed_) {
        if (!stage.world.contains(sprite.body)) {
            continue;
        }
        const Pose& body = figures[sprite.body].pose;
        const Pose pose{body.toWorld(unit * sprite.centre), body.rotation * rotation(sprite.angle)};
        stage.canvas.sprite(atlas_, region, pose, 0.5 * unit * sprite.size, sprite.repeats,
                            sprite.smooth);
    }
}

} // namespace fulcrum::render
