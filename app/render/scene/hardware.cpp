#include "render/scene/hardware.hpp"

namespace fulcrum::render {

Pen Hardware::pen(double weight) const {
    return {colour, std::max(1.0, 0.38 * weight * canvas.points(size))};
}

void Hardware::pin(Vec2 at, double scale) const {
    const double radius = scale * size;
    if (canvas.points(radius) < 2.5) {
        canvas.circle(at, radius, {.fill = colour});
        return;
    }
    canvas.circle(at, radius + canvas.metres(1), {colour, palette.background, 1});
    canvas.circle(at, 0.38 * radius, {.fill = palette.background});
}

void Hardware::mount(Vec2 at, Vec2 away) const {
    const Vec2 depth = 2.6 * size * away;
    const Vec2 side = 0.62 * perp(depth);
    const std::array bracket{at, at + depth + side, at + depth - side};
    canvas.fill(bracket, palette.fillOf(palette.fixed));
    const Pen thin{palette.faint, 1.2};
    canvas.path(bracket, thin, true);
    canvas.line(at + depth + 1.5 * side, at + depth - 1.5 * side, thin);
    for (int i = -2; i <= 1; ++i) {
        const Vec2 root = at + depth + (0.7 * i + 0.15) * side;
        canvas.line(root, root + 0.3 * depth + 0.45 * side, {palette.faint, 1});
    }
}

void Hardware::rod(Vec2 a, Vec2 b) const {
    canvas.capsule(a, b, canvas.metres(0.5 * pen(2).width + 0.75),
                   {colour, palette.background, 0.75});
}

void Hardware::coil(Vec2 a, Vec2 b, double rest) const {
    const Vec2 side = 1.25 * size * perp(normalised(b - a));
    const int bends = 2 * static_cast<int>(std::clamp(rest / (2.4 * size), 4.0, 14.0));
    const Vec2 from = lerp(a, b, 0.12);
    const Vec2 to = lerp(a, b, 0.88);
    std::vector<Vec2> wire{a, from};
    for (int i = 0; i < bends; ++i) {
        wire.push_back(lerp(from, to, (i + 0.5) / bends) + (i % 2 == 0 ? side : -side));
    }
    wire.insert(wire.end(), {to, b});
    canvas.path(wire, pen(0.9));
}

void Hardware::rope(Vec2 a, Vec2 b, double length, Vec2 down) const {
    const double gap = fulcrum::length(b - a);
    if (!(length > 1.001 * gap) || std::isinf(length)) {
        canvas.line(a, b, pen());
        return;
    }
    // A parabola, whose depth is found by bisection so that it is as long as the rope.
    constexpr std::size_t pieces = 24;
    std::array<Vec2, pieces + 1> curve{};
    double low = 0;
    double high = length;
    for (int round = 0; round < 14; ++round) {
        const double depth = 0.5 * (low + high);
        double total = 0;
        for (std::size_t i = 0; i <= pieces; ++i) {
            const double t = static_cast<double>(i) / pieces;
            curve[i] = lerp(a, b, t) + 4 * depth * t * (1 - t) * down;
            total += i == 0 ? 0 : fulcrum::length(curve[i] - curve[i - 1]);
        }
        (total < length ? low : high) = depth;
    }
    canvas.path(curve, pen());
}

void Hardware::rail(Vec2 origin, Vec2 axis, double min, double max, double now) const {
    const double spare = 14 * size;
    const Vec2 from = origin + (std::isfinite(min) ? min : std::min(now, 0.0) - spare) * axis;
    const Vec2 to = origin + (std::isfinite(max) ? max : std::max(now, 0.0) + spare) * axis;
    canvas.capsule(from, to, 0.62 * size, {faded(palette.background, 0.55), colour, 1.2});
    const auto end = [&](Vec2 at, Vec2 outward, bool stops) {
        if (stops) {
            const Vec2 face = at + 1.3 * size * outward;
            canvas.line(face + 1.5 * size * perp(axis), face - 1.5 * size * perp(axis), pen(1.5));
        } else {
            canvas.dashes(at + size * outward, at + 6 * size * outward, {faded(colour, 0.6), 1.2});
        }
    };
    end(from, -axis, std::isfinite(min));
    end(to, axis, std::isfinite(max));
}

void Hardware::dial(Vec2 centre, double radius, double min, double max, double now) const {
    // A side that is open, or over a turn away, shows as most of a turn with no stop.
    const double from = std::max(min, std::min(now, max) - 1.9 * pi);
    const double to = std::min(max, std::max(now, min) + 1.9 * pi);
    const double sweep = std::min(to - from, 2 * pi);
    canvas.sector(centre, radius, from, from + sweep, faded(colour, 0.14));
    canvas.arc(centre, radius, from, from + sweep, {colour, 1.2});
    for (const double stop : {min, max}) {
        if (stop == from || stop == to) {
            canvas.line(centre + 0.75 * radius * heading(stop),
                        centre + 1.15 * radius * heading(stop), pen());
        }
    }
    canvas.line(centre, centre + radius * heading(now), {colour, 1.2});
}

void Hardware::spin(Vec2 centre, double radius, double angle, double sense) const {
    if (sense == 0) {
        canvas.circle(centre, radius, {.edge = colour, .edgeWidth = pen(0.8).width});
        return;
    }
    const double turn = std::copysign(1.0, sense);
    for (const double start : {angle, angle + pi}) {
        const double end = start + turn * 0.62 * pi;
        canvas.arc(centre, radius, start, end, pen(0.8));
        const Vec2 ahead = turn * perp(heading(end + 0.2 * turn));
        canvas.arrowHead(centre + radius * heading(end) + 1.2 * size * ahead, ahead, 1.3 * size,
                         colour);
    }
}

void Hardware::sheave(Vec2 centre, double radius, double angle) const {
    canvas.circle(centre, radius, {palette.fillOf(palette.fixed), palette.faint, 1.5});
    for (int i = 0; i < 3; ++i) {
        canvas.line(centre, centre + 0.8 * radius * heading(angle + i * 2 * pi / 3),
                    {palette.faint, 1.2});
    }
    pin(centre, 0.6);
}

void Hardware::crosshair(Vec2 at) const {
    canvas.circle(at, 1.2 * size, {.edge = colour, .edgeWidth = 1.3});
    for (const Vec2 arm : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        canvas.line(at + 0.7 * size * arm, at + 1.9 * size * arm, {colour, 1.3});
    }
}

} // namespace fulcrum::render
