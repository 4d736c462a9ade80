#include "render/scene/stage.hpp"

namespace fulcrum::render {
namespace {

/// A velocity's arrow reaches to where the body would be after this long.
constexpr double velocityArrowSeconds = 0.25;

void drawCentreOfMass(const Stage& stage, const BodyFigure& body) {
    const double radius = std::min(stage.canvas.metres(6), 0.6 * body.reach);
    stage.canvas.circle(body.centre, radius, {.fill = stage.palette.background});
    for (const double start : {body.angle, body.angle + pi}) {
        stage.canvas.sector(body.centre, radius, start, start + pi / 2, stage.palette.ink);
    }
    stage.canvas.circle(body.centre, radius + stage.canvas.metres(0.6),
                        {.edge = stage.palette.ink, .edgeWidth = 1.2});
}

void drawContacts(const Stage& stage) {
    Canvas& canvas = stage.canvas;
    for (const Contact& contact : stage.world.contacts()) {
        for (const ContactPoint& point : std::span(contact.points).first(contact.pointCount)) {
            canvas.line(point.position, point.position + canvas.metres(12) * contact.normal,
                        {stage.palette.loaded, 1.2});
            canvas.circle(point.position, canvas.metres(2.8), {.fill = stage.palette.overloaded});
        }
    }
}

void drawBodyMarks(const Stage& stage, const BodyState& state) {
    Canvas& canvas = stage.canvas;
    const BodyFigure& body = stage.figures[state.id];
    const bool dynamic = state.type == BodyType::Dynamic;
    if (stage.layers.bounds && !body.localBounds.empty()) {
        const Bounds bounds = stage.world.bounds(state.id);
        canvas.box({bounds.centre()}, 0.5 * bounds.size(), 0,
                   {.edge = faded(stage.palette.kinematic, 0.8), .edgeWidth = 1});
    }
    if (stage.layers.velocities) {
        canvas.arrow(body.centre, body.centre + velocityArrowSeconds * state.velocity,
                     {stage.palette.accent, 1.6});
    }
    if (stage.layers.centres && dynamic) {
        drawCentreOfMass(stage, body);
    }
    if (canvas.points(body.reach) < 10) {
        return;
    }
    if (stage.layers.sleep && dynamic && !state.awake) {
        canvas.label({body.centre + Vec2{canvas.metres(6), canvas.metres(4)},
                      "z",
                      stage.palette.ink,
                      {0, 1}});
    }
    if (stage.layers.names && !stage.world.name(state.id).empty()) {
        canvas.label({body.centre - Vec2{0, canvas.metres(7)},
                      stage.world.name(state.id),
                      stage.palette.ink,
                      {0.5, 0}});
    }
}

} // namespace

void drawDebugLayers(const Stage& stage) {
    const Layers& layers = stage.layers;
    if (layers.bounds || layers.velocities || layers.centres || layers.sleep || layers.names) {
        for (const BodyState& state : stage.figures.states()) {
            drawBodyMarks(stage, state);
        }
    }
    if (layers.contacts) {
        drawContacts(stage);
    }
}

} // namespace fulcrum::render
