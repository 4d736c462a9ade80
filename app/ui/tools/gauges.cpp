// The ruler and the protractor. They stay when another tool is taken, and ride on bodies.
#include "text/numbers.hpp"
#include "ui/tools/tools.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

/// Nothing while a body that it rides on is not there.
std::vector<Vec2> gaugePlaces(const Context& context, const Gauge& gauge) {
    std::vector<Vec2> places;
    for (const GaugeEnd& end : gauge.ends) {
        if (!context.world().contains(end.body)) {
            return {};
        }
        places.push_back(context.player.pose(end.body).toWorld(end.local));
    }
    if (places.size() == 3 && gauge.byAxis) {
        places[2] = places[0] + length(places[1] - places[0]) * gauge.axis;
    }
    return places;
}

/// The centre of mass or the anchor that is near the pointer, or else the point itself.
GaugeEnd gaugeEndAt(const Context& context, const Pointer& pointer) {
    const World& world = context.world();
    GaugeEnd end{ground, pointer.world};
    double nearest = pointer.control ? 0 : context.view.canvas.metres(10);
    const auto offer = [&](BodyId body, Vec2 point) {
        if (const double gap = length(point - pointer.world); gap < nearest) {
            nearest = gap;
            end = {body, world.toLocal(body, point)};
        }
    };
    for (const JointId joint : world.joints()) {
        offer(world.def(joint).bodyA, world.state(joint).anchorA);
        offer(world.def(joint).bodyB, world.state(joint).anchorB);
    }
    for (const BodyState& body : context.view.figures.states()) {
        if (world.contains(body.id)) {
            offer(body.id, world.state(body.id).centre);
        }
    }
    return end;
}

class GaugeTool final : public Tool {
public:
    explicit GaugeTool(bool angles) : angles_(angles) {}

    void update(Context& context, const Pointer& pointer) override {
        Gauge& gauge = gaugeIn(context);
        if (pointer.pressed) {
            take(context, gauge, pointer);
        }
        if (pointer.down && pointer.dragged && held_ < gauge.ends.size()) {
            gauge.ends[held_] = gaugeEndAt(context, pointer);
            gauge.byAxis = gauge.byAxis && held_ != 2;
            if (const std::vector<Vec2> places = gaugePlaces(context, gauge); !places.empty()) {
                const double quarters = angleOf(places[1] - places[0]) / (pi / 2);
                gauge.axis = render::heading(std::round(quarters) * pi / 2);
            }
        }
        if (pointer.released && !pointer.dragged && fresh_) {
            gauge = {};
        }
    }

    bool press(Context& context, Key key) override {
        const bool clears = key != Key::Confirm && !gaugeIn(context).ends.empty();
        if (clears) {
            gaugeIn(context) = {};
        }
        return clears;
    }

private:
    [[nodiscard]] Gauge& gaugeIn(Context& context) const {
        return angles_ ? context.gauges.protractor : context.gauges.ruler;
    }

    /// The end under the pointer, or else the free end of a new gauge.
    void take(const Context& context, Gauge& gauge, const Pointer& pointer) {
        const std::vector<Vec2> places = gaugePlaces(context, gauge);
        const auto near = std::ranges::find_if(places, [&](Vec2 place) {
            return length(place - pointer.world) < context.view.canvas.metres(9);
        });
        fresh_ = near == places.end();
        held_ = fresh_ ? 1 : static_cast<std::size_t>(near - places.begin());
        if (fresh_) {
            gauge = {std::vector(angles_ ? 3 : 2, gaugeEndAt(context, pointer))};
        }
    }

    bool angles_;
    std::size_t held_ = 0;
    bool fresh_ = false;
};

void drawRuler(Context& context, const render::Stage& stage, Vec2 from, Vec2 to) {
    render::Canvas& canvas = stage.canvas;
    const render::Pen pen{stage.palette.ink, 1.3};
    const double metres = length(to - from);
    const Vec2 along = normalised(to - from, {1, 0});
    const Vec2 side = along.x < 0 ? -perp(along) : perp(along);
    const bool pixels = context.settings.units == Units::Pixels;
    const Vec2 scale = context.world().def().scale;
    const double perMetre = pixels ? length({along.x * scale.x, along.y * scale.y}) : 1;
    const double spacing = render::roundUpNicely(canvas.metres(8) * perMetre) / perMetre;
    canvas.line(from, to, pen);
    for (int i = 1; i * spacing < metres && i < 2000; ++i) {
        const Vec2 foot = from + i * spacing * along;
        canvas.line(foot, foot - canvas.metres(i % 5 == 0 ? 8 : 4) * side, {pen.colour, 1});
    }
    const std::string text =
        pixels ? text::shortNumber(metres * perMetre) + " px" : text::withPrefix(metres, "m", 4);
    canvas.labelBeyond(lerp(from, to, 0.5) + canvas.metres(4) * side, side, text, pen.colour);
    context.readout("ruler", metres);
}

void drawProtractor(Context& context, const render::Stage& stage, std::span<const Vec2> places) {
    render::Canvas& canvas = stage.canvas;
    const render::Pen pen{stage.palette.ink, 1.3};
    const Vec2 vertex = places[0];
    const Vec2 arm = places[1] - vertex;
    const Vec2 base = places[2] - vertex;
    const double start = angleOf(base);
    const double turn = std::atan2(cross(base, arm), dot(base, arm));
    const double radius = std::min(canvas.metres(90), 0.7 * std::min(length(arm), length(base)));
    const double low = std::min(start, start + turn);
    canvas.sector(vertex, radius, low, low + std::abs(turn), faded(stage.palette.accent, 0.18));
    canvas.arc(vertex, radius, low, low + std::abs(turn), pen);
    canvas.line(vertex, places[1], pen);
    canvas.dashes(vertex, places[2], pen);
    constexpr double tick = 5 * pi / 180;
    for (int i = 1; i * tick < std::abs(turn); ++i) {
        const Vec2 out = render::heading(start + std::copysign(i * tick, turn));
        canvas.line(vertex + (i % 2 == 0 ? 0.9 : 0.95) * radius * out, vertex + radius * out,
                    {pen.colour, 1});
    }
    const Vec2 middle = render::heading(start + turn / 2);
    canvas.labelBeyond(
        vertex + radius * middle, middle,
        fmt::format("{:.1f}°, {:.3f} rad", std::abs(turn) * 180 / pi, std::abs(turn)), pen.colour);
    context.readout("protractor", std::abs(turn));
}

} // namespace

std::unique_ptr<Tool> makeRulerTool() { return std::make_unique<GaugeTool>(false); }
std::unique_ptr<Tool> makeProtractorTool() { return std::make_unique<GaugeTool>(true); }

void drawGauges(Context& context, const render::Stage& stage) {

    for (const Gauge* gauge : {&context.gauges.ruler, &context.gauges.protractor}) {
        const std::vector<Vec2> places = gaugePlaces(context, *gauge);
        if (places.size() == 2) {
            drawRuler(context, stage, places[0], places[1]);
        } else if (places.size() == 3) {
            drawProtractor(context, stage, places);
        }
        for (const Vec2 place : places) {
            stage.canvas.circle(place, stage.canvas.metres(4),
                                {stage.palette.background, stage.palette.ink, 1.5});
        }
    }
}

} // namespace fulcrum::ui
