// The preview: where the selection will be, while time stands still or a slider is held.
#include "text/numbers.hpp"
#include "ui/instruments/instruments.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

constexpr std::size_t mostTrails = 64;

std::vector<BodyId> bodiesToTrail(const Context& context, bool sliding) {
    const World& world = context.world();
    std::vector<BodyId> bodies = movingSelection(context, mostTrails);
    if (!bodies.empty() || !sliding) {
        return bodies;
    }
    // With nothing selected, a slider still has something to show.
    if (world.contains(context.view.followed())) {
        return {context.view.followed()};
    }
    bodies = world.counts().bodies <= mostTrails ? world.bodies() : bodies;
    std::erase_if(bodies, [&](BodyId body) { return world.state(body).type == BodyType::Static; });
    return bodies;
}

/// Whether it ends clear of the body, where a label hides nothing.
bool drawTrail(const render::Stage& stage, const host::Trail& trail, std::size_t ghosts) {
    if (trail.points.size() < 2 || !stage.world.contains(trail.body)) {
        return false;
    }
    const Colour colour = stage.figures.colourOf(trail.body, stage.palette);
    const double reach = stage.figures[trail.body].reach;
    const auto apart = [&](const host::Trail::Point& a, const host::Trail::Point& b) {
        return stage.canvas.points(length(a.pose.toWorld({reach, 0}) - b.pose.toWorld({reach, 0})));
    };
    const std::size_t last = trail.points.size() - 1;
    for (std::size_t i = 1, from = 0; i <= last; ++i) {
        const Vec2 a = trail.points[from].centre;
        const Vec2 b = trail.points[i].centre;
        if (stage.canvas.points(length(b - a)) > 3) {
            const double age = static_cast<double>(i) / static_cast<double>(last);
            stage.canvas.line(a, b, {mix(colour, stage.palette.background, 0.1 + 0.5 * age), 1.6});
            from = i;
        }
    }
    for (std::size_t k = 1; k <= ghosts; ++k) {
        const host::Trail::Point& point = trail.points[k * last / ghosts];
        if (apart(point, trail.points.front()) > 3) {
            const double strength = k == ghosts ? 0.7 : 0.35;
            render::drawBodyAt(stage, trail.body, point.pose,
                               {faded(colour, 0.12 * strength), faded(colour, strength), 1.2});
        }
    }
    const double way = length(trail.points.back().centre - trail.points.front().centre);
    return stage.canvas.points(way - reach) > 16;
}

void drawComingBreak(const render::Stage& stage, const host::Forecast::Break& coming) {
    const double wait = coming.event.time - stage.world.time();
    if (wait <= 0 || !stage.world.contains(coming.event.joint)) {
        return;
    }
    render::Canvas& canvas = stage.canvas;
    canvas.circle(coming.place, canvas.metres(9),
                  {.edge = stage.palette.overloaded, .edgeWidth = 2});
    canvas.labelBeyond(
        coming.place - Vec2{0, canvas.metres(10)}, {0, -1},
        fmt::format("{} breaks in {:.2f} s", displayName(stage.world, coming.event.joint), wait),
        stage.palette.overloaded);
}

} // namespace

void Instruments::updateTrails(Context& context) {
    const host::Timeline& timeline = context.player.timeline();
    const bool changed = std::exchange(seen_, timeline.version()) != timeline.version();
    const bool edited = changed && timeline.given() > 0 &&
                        !host::isInput(timeline.commands()[timeline.given() - 1].command);
    sliding_ = ImGui::IsAnyItemActive() && ImGui::IsMouseDown(0) && (sliding_ || edited);
    const bool still = context.player.paused() || context.world().def().timeScale == 0;
    // What is half built would only scribble over the drawing.
    const bool building = context.tool != "hand" && context.tool != "select";
    const bool wanted = context.settings.preview && ((still && !building) || sliding_);
    preview_.update(timeline, context.simulation(),
                    wanted ? bodiesToTrail(context, sliding_) : std::vector<BodyId>{},
                    context.settings.previewSeconds);
}

void Instruments::drawTrails(Context& context, const render::Stage& stage) const {
    const host::Forecast& forecast = preview_.latest();
    bool labelled = false;
    for (const host::Trail& trail : forecast.trails) {
        if (drawTrail(stage, trail, forecast.trails.size() > 6 ? 1 : 3) &&
            !std::exchange(labelled, true)) {
            const host::Trail::Point& end = trail.points.back();
            stage.canvas.label(
                {end.centre,
                 fmt::format("+{} s", text::shortNumber(end.time - trail.points[0].time, 2)),
                 stage.palette.faint,
                 {0.5, 1.4}});
        }
    }
    if (!forecast.breaks.empty()) {
        drawComingBreak(stage, forecast.breaks.front());
    }
    context.readout("trails", static_cast<double>(forecast.trails.size()));
    if (!preview_.busy() && !forecast.trails.empty() && !forecast.trails[0].points.empty()) {
        const host::Trail::Point& end = forecast.trails[0].points.back();
        context.readout("preview", std::vector{end.time, end.centre.x, end.centre.y});
    }
}

} // namespace fulcrum::ui
