#include "render/scene/stage.hpp"

namespace fulcrum::render {
namespace {

void strokeMark(Canvas& canvas, std::span<const Vec2> points, const Pen& pen, bool dashed,
                bool closed) {
    if (!dashed) {
        canvas.path(points, pen, closed);
        return;
    }
    double before = 0;
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        const Vec2 next = points[i % points.size()];
        canvas.dashes(points[i - 1], next, pen, before);
        before += length(next - points[i - 1]);
    }
}

void drawCircleMark(Canvas& canvas, const sdk::Mark& mark, const Pen& pen) {
    const Vec2 centre = mark.points.front();
    if (mark.style.fill) {
        canvas.circle(centre, mark.radius, {.fill = pen.colour});
    } else if (mark.style.dashed) {
        std::array<Vec2, 96> ring{};
        for (std::size_t i = 0; i < ring.size(); ++i) {
            ring[i] = centre + mark.radius * heading(2 * pi * static_cast<double>(i) / ring.size());
        }
        strokeMark(canvas, ring, pen, true, true);
    } else {
        canvas.circle(centre, mark.radius + canvas.metres(pen.width / 2),
                      {.edge = pen.colour, .edgeWidth = pen.width});
    }
}

void drawMark(Canvas& canvas, const sdk::Mark& mark, const Pen& pen) {
    const Vec2 first = mark.points.front();
    const Vec2 last = mark.points.back();
    switch (mark.kind) {
    case sdk::Mark::Kind::Line:
        strokeMark(canvas, mark.points, pen, mark.style.dashed, false);
        break;
    case sdk::Mark::Kind::Arrow:
        canvas.arrow(first, last, pen);
        canvas.labelBeyond(last, last - first, mark.text, pen.colour);
        break;
    case sdk::Mark::Kind::Polygon:
        if (!mark.style.fill) {
            strokeMark(canvas, mark.points, pen, mark.style.dashed, true);
        } else if (mark.style.opacity < 1) {
            canvas.fill(mark.points, pen.colour); // a smoothing stroke would show through
        } else {
            canvas.polygon(mark.points, pen.colour);
        }
        break;
    case sdk::Mark::Kind::Circle:
        drawCircleMark(canvas, mark, pen);
        break;
    case sdk::Mark::Kind::Label:
        canvas.label({first, mark.text, pen.colour});
        break;
    }
}

} // namespace

Colour inkOf(const Palette& palette, std::uint32_t colour) {
    if (colour == sdk::ink::text) {
        return palette.ink;
    }
    return colour == sdk::ink::faint ? palette.faint : rgb(colour);
}

void drawMarks(const Stage& stage, std::span<const sdk::Mark> marks, bool behind) {
    for (const sdk::Mark& mark : marks) {
        if (mark.style.behind == behind && !mark.points.empty()) {
            drawMark(stage.canvas, mark,
                     {faded(inkOf(stage.palette, mark.style.colour), mark.style.opacity),
                      mark.style.width});
        }
    }
}

} // namespace fulcrum::render
