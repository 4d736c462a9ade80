// Draws the scene's marks.
#include "text/numbers.hpp"
#include "ui/instruments/instruments.hpp"
#include "ui/tools/marks.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

void drawRuler(Context& context, const render::Stage& stage, Vec2 from, Vec2 to, Colour colour) {
    render::Canvas& canvas = stage.canvas;
    const render::Pen pen{colour, 1.3};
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

void drawProtractor(Context& context, const render::Stage& stage, std::span<const Vec2> places,
                    Colour colour) {
    render::Canvas& canvas = stage.canvas;
    const render::Pen pen{colour, 1.3};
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

void drawTracer(Context& context, const render::Stage& stage, const host::Mark& tracer, Vec2 point,
                Colour colour) {
    render::Canvas& canvas = stage.canvas;
    const std::vector<Vec2> places = context.tracers.placesOf(context.player, tracer);
    const double fine = canvas.metres(1.5);
    Bounds extent;
    for (std::size_t i = 0, from = 0; i < places.size(); ++i) {
        if (!isFinite(places[i]) || !isFinite(places[from])) {
            from = i;
            continue;
        }
        extent.include(places[i]);
        if (tracer.every > 0) {
            canvas.circle(places[i], canvas.metres(2.6), {.fill = colour});
        } else if (length(places[i] - places[from]) > fine || i + 1 == places.size()) {
            canvas.line(places[from], places[i], {colour, 1.7});
            from = i;
        }
    }
    // An arm shows which body carries a point that lies off it.
    const render::BodyFigure& body = stage.figures[tracer.points[0].body];
    const Vec2 local = tracer.points[0].local;
    if (!body.hidden && !body.localBounds.overlaps({local, local})) {
        canvas.dashes(body.centre, point, {faded(colour, 0.6), 1});
    }
    canvas.circle(point, canvas.metres(3.6), {stage.palette.background, colour, 1.8});
    if (!extent.empty()) {
        context.readout(markName(context, tracer),
                        std::vector{static_cast<double>(places.size()), extent.min.x, extent.min.y,
                                    extent.max.x, extent.max.y});
    }
}

void outlineImage(const Context& context, const render::Stage& stage, const host::Mark& image,
                  Colour colour) {
    const auto [pose, half] = placeOfImage(context, image);
    stage.canvas.box(pose, half, 0, {.edge = colour, .edgeWidth = 1.2});
}

} // namespace

void drawImages(const Context& context, const render::Stage& stage, BodyId body) {
    const std::vector<host::Mark>& marks = context.markup().marks;
    for (std::size_t i = 0; i < marks.size() && stage.layers.sprites; ++i) {
        if (marks[i].kind != host::Mark::Kind::Image || marks[i].points[0].body != body) {
            continue;
        }
        const host::Mark image = host::atScaleOf(stage.world, marks[i]);
        const Picture& picture = pictureOf(image.file);
        const auto [pose, half] = placeOfImage(context, image);
        if (picture.region.empty()) {
            outlineImage(context, stage, image, stage.palette.faint);
            stage.canvas.label(
                {pose.position, picture.atlas->failures().at(0), stage.palette.loaded});
        } else {
            stage.canvas.sprite(picture.atlas, picture.region, pose,
                                {image.flipped ? -half.x : half.x, half.y}, {1, 1}, true,
                                image.opacity);
        }
    }
}

void drawMarkup(Context& context, const render::Stage& stage) {
    using Kind = host::Mark::Kind;
    for (std::size_t i = 0; i < context.markup().marks.size(); ++i) {
        const std::optional<host::Mark> mark = markAt(context, i);
        if (!mark || mark->kind == Kind::Image) {
            continue;
        }
        const std::vector<Vec2> places = handlesOf(context, *mark);
        const Colour usual = mark->kind == Kind::Tracer ? stage.palette.loaded : stage.palette.ink;
        const Colour colour = mark->colour ? render::rgb(*mark->colour) : usual;
        if (mark->kind == Kind::Tracer) {
            drawTracer(context, stage, *mark, places[0], colour);
            continue;
        }
        if (mark->kind == Kind::Note) {
            stage.canvas.label(
                {.position = places[0], .text = mark->text, .colour = colour, .note = true});
        } else if (mark->kind == Kind::Ruler) {
            drawRuler(context, stage, places[0], places[1], colour);
        } else {
            drawProtractor(context, stage, places, colour);
        }
        for (const Vec2 place : places) {
            stage.canvas.circle(place, stage.canvas.metres(mark->kind == Kind::Note ? 2.5 : 4),
                                {stage.palette.background, colour, 1.5});
        }
    }
}

void highlightMark(const Context& context, const render::Stage& stage) {
    const std::optional<host::Mark> mark =
        context.mark ? markAt(context, *context.mark) : std::nullopt;
    if (!mark) {
        return;
    }
    if (mark->kind == host::Mark::Kind::Image) {
        outlineImage(context, stage, *mark, stage.palette.accent);
    }
    for (const Vec2 handle : handlesOf(context, *mark)) {
        stage.canvas.circle(handle, stage.canvas.metres(6.5),
                            {faded(stage.palette.accent, 0.3), stage.palette.accent, 1.5});
    }
}

} // namespace fulcrum::ui
