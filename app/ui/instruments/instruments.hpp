// What is drawn with the world to help in tuning it, and the work for each frame behind that.
#pragma once

#include "host/analysis/preview.hpp"
#include "render/scene/sprites.hpp"
#include "ui/context/context.hpp"

namespace fulcrum::ui {

class Instruments {
public:
    /// Call it each frame, once time has passed.
    void update(Context& context);
    /// Images, the pinned run and the preview.
    void drawBehindBodies(Context& context, const render::Stage& stage);
    /// Forces, loads and marks.
    void drawOverBodies(Context& context, const render::Stage& stage);

private:
    /// The step after the present, whose forces are shown while the last one's are out of date.
    struct StepAhead {
        host::Timeline::Version version{};
        std::uint64_t step = 0;
        std::optional<World> world{};
    };

    void drawSprites(Context& context, const render::Stage& stage);
    void updateTrails(Context& context);
    void drawTrails(Context& context, const render::Stage& stage) const;
    const World& worldOfForces(const host::Player& player);
    void drawForces(Context& context, const render::Stage& stage);

    std::weak_ptr<const LoadedScene> level_; ///< that the sprites are of
    render::Sprites sprites_;
    host::Preview preview_;
    host::Timeline::Version seen_;
    bool sliding_ = false;
    StepAhead ahead_;
    std::uint64_t plotsAdded_ = 0;
};

/// Those that ride on that body. The ones on `ground` lie behind the scene.
void drawImages(const Context& context, const render::Stage& stage, BodyId body);
/// Tracers, notes, rulers and protractors.
void drawMarkup(Context& context, const render::Stage& stage);
/// The handles of the selected mark.
void highlightMark(const Context& context, const render::Stage& stage);

/// The selected bodies and those of the selected joints, as far as they can move.
std::vector<BodyId> movingSelection(const Context& context, std::size_t most);

} // namespace fulcrum::ui
