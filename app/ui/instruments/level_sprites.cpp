#include "ui/instruments/level_sprites.hpp"

#include "render/scene/sprites.hpp"

namespace fulcrum::ui {
namespace {

struct LevelSprites {
    std::weak_ptr<const LoadedScene> level{};
    render::Sprites sprites{};
};

} // namespace

void drawLevelSprites(Context& context, const render::Stage& stage) {
    const std::shared_ptr<const LoadedScene>& level = context.session.source().loaded;
    if (!level || level->sprites.empty() || !stage.layers.sprites) {
        return;
    }
    auto& kept = context.state<LevelSprites>();
    if (kept.level.lock() != level) {
        kept = {level, render::Sprites(*level)};
        for (const std::string& failure : kept.sprites.failures()) {
            context.notify(host::Notice::Level::Warning, failure);
        }
    }
    kept.sprites.draw(stage, context.view.figures);
}

} // namespace fulcrum::ui
