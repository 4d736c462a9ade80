#include "render/scene/gearing.hpp"

namespace fulcrum::render {
namespace {

constexpr double teethOnSmallerWheel = 14;

int teethFor(double radius, double pitch) {
    return static_cast<int>(std::clamp(std::round(2 * pi * radius / pitch), 5.0, 400.0));
}

/// A tooth that stands across the pitch line at `at`.
void drawTooth(Canvas& canvas, Vec2 at, Vec2 out, double pitch, Colour colour) {
    const Vec2 root = at - 0.3 * pitch * out;
    const Vec2 tip = at + 0.24 * pitch * out;
    const Vec2 side = pitch * perp(out);
    canvas.polygon(
        std::array{root - 0.29 * side, tip - 0.11 * side, tip + 0.11 * side, root + 0.29 * side},
        colour);
}

void drawBelt(const Hardware& parts, Vec2 a, double radiusA, Vec2 b, double radiusB, bool crossed) {
    const double other = crossed ? -radiusB : radiusB;
    const double lean = std::acos(std::clamp((radiusA - other) / length(b - a), -1.0, 1.0));
    for (const double side : {lean, -lean}) {
        const Vec2 normal = heading(angleOf(b - a) + side);
        parts.canvas.line(a + radiusA * normal, b + other * normal, parts.pen());
    }
    const double width = parts.pen().width;
    const Paint rim{faded(parts.colour, 0.12), parts.colour, width};
    parts.canvas.circle(a, radiusA + parts.canvas.metres(width / 2), rim);
    parts.canvas.circle(b, radiusB + parts.canvas.metres(width / 2), rim);
}

} // namespace

/// The radius of the body's circle about the shaft that is nearest to `near`, or else its size.
double Gearing::rimOf(const Shaft& shaft, double near) const {
    const BodyFigure& body = stage_.figures[shaft.body];
    double best = infinity;
    for (const ShapeDef& shape : stage_.world.shapes(shaft.body)) {
        if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
            const double radius = shape.scale * circle->radius;
            const Vec2 centre = body.pose.toWorld(inBodyFrame(shape, {}));
            if (length(centre - shaft.centre) < 0.2 * radius &&
                std::abs(radius - near) < std::abs(best - near)) {
                best = radius;
            }
        }
    }
    return std::isfinite(best) ? best : body.thickness();
}

const Gearing::Cog* Gearing::find(const Shaft& shaft, double radius) const {
    const auto found = std::ranges::find_if(cogs_, [&](const Cog& cog) {
        return cog.shaft.body == shaft.body && std::abs(cog.radius - radius) < 0.04 * radius;
    });
    return found == cogs_.end() ? nullptr : &*found;
}

void Gearing::draw(const Cog& cog) {
    cogs_.push_back(cog);
    Canvas& canvas = stage_.canvas;
    const double pitch = cog.pitch();
    const double sense = cog.inward ? -1 : 1;
    const Colour colour = stage_.figures.colourOf(cog.shaft.body, stage_.palette);
    const double band = 0.22 * pitch;
    const double outer = cog.radius - sense * 0.27 * pitch + (cog.inward ? band : 0);
    if (!cog.inward) {
        // Clear the body's own rim from between the teeth.
        canvas.circle(
            cog.shaft.centre, cog.radius + canvas.metres(0.75),
            {.edge = stage_.palette.background, .edgeWidth = canvas.points(0.3 * pitch) + 0.75});
    }
    canvas.circle(cog.shaft.centre, outer, {.edge = colour, .edgeWidth = canvas.points(band)});
}

Gearing::Cog Gearing::driver(const Shaft& shaft, double radius, double pitch, bool inward) {
    if (const Cog* known = find(shaft, radius)) {
        return *known;
    }
    const Cog cog{shaft, radius, teethFor(radius, pitch), stage_.figures[shaft.body].angle, inward};
    draw(cog);
    return cog;
}

void Gearing::mesh(const Hardware& parts, Cog first, Cog second) {
    if (find(first.shaft, first.radius) == nullptr &&
        find(second.shaft, second.radius) != nullptr) {
        std::swap(first, second);
    }
    const double pitch = 2 * pi * std::min(first.radius, second.radius) / teethOnSmallerWheel;
    const bool internal = first.inward || second.inward;
    const double toward = angleOf(second.shaft.centre - first.shaft.centre);
    const double contact = second.inward ? toward + pi : toward;
    first = driver(first.shaft, first.radius, pitch, first.inward);
    if (find(second.shaft, second.radius) == nullptr) {
        // Where they touch, one's tooth is in the other's gap.
        const double tooth = first.toothAt(contact);
        second.teeth = teethFor(second.radius, first.pitch());
        second.phase = internal ? contact - (0.5 + tooth) * 2 * pi / second.teeth
                                : contact + pi - (0.5 - tooth) * 2 * pi / second.teeth;
        draw(second);
    }
    bites_.push_back({first.shaft.centre + first.radius * heading(contact), parts.colour});
}

void Gearing::couple(const Hardware& parts, const Shaft& a, const Shaft& b, double ratio) {
    const double gap = length(b.centre - a.centre);
    const double size = std::abs(ratio);
    const double radiusA = gap / std::abs(1 - ratio);
    const double rimA = rimOf(a, radiusA);
    const double rimB = rimOf(b, size * radiusA);
    if (gap < parts.size || size < 1e-3 || size > 1e3 || rimA == 0 || rimB == 0) {
        parts.canvas.dashes(a.centre, b.centre, parts.pen(0.8));
        parts.spin(b.centre, 3 * parts.size, 0, 0);
        return;
    }
    const bool touch = ratio < 0 ? gap < 1.2 * (rimA + rimB)
                                 : gap < 1.2 * std::abs(rimA - rimB) && radiusA < 2 * rimA;
    if (touch) {
        mesh(parts, {.shaft = a, .radius = radiusA, .inward = ratio > 0 && ratio < 1},
             {.shaft = b, .radius = size * radiusA, .inward = ratio > 1});
        return;
    }
    const double pulley = std::min({0.8 * rimA, 0.8 * rimB / size, 0.9 * gap / (1 + size)});
    drawBelt(parts, a.centre, pulley, b.centre, size * pulley, ratio < 0);
}

void Gearing::rack(const Hardware& parts, const Shaft& pinion, double radius, BodyId slider,
                   Vec2 axis) {
    const BodyFigure& body = stage_.figures[slider];
    const double offset = cross(axis, body.centre - pinion.centre);
    if (body.localBounds.empty() || !(radius < 4 * std::abs(offset)) || radius < parts.size) {
        parts.canvas.dashes(pinion.centre, body.centre, parts.pen(0.8));
        return;
    }
    const Cog cog = driver(pinion, radius, 2 * pi * radius / teethOnSmallerWheel, false);
    const Vec2 toward = std::copysign(1.0, offset) * perp(axis);
    const Vec2 along = perp(toward);
    const Vec2 contact = pinion.centre + radius * toward;
    const Vec2 local = unrotate(body.pose.rotation, along);
    const Vec2 size = body.localBounds.size();
    const double half = 0.5 * (std::abs(local.x) * size.x + std::abs(local.y) * size.y);
    const double middle = dot(body.pose.toWorld(body.localBounds.centre()) - contact, along);
    const double pitch = cog.pitch();
    const Colour colour = stage_.figures.colourOf(slider, stage_.palette);

    const auto strip = [&](double depth, double thickness, Colour fill) {
        parts.canvas.box({contact + middle * along + depth * toward, {along.x, along.y}},
                         {half, thickness}, 0, {.fill = fill});
    };
    strip(0.14 * pitch, 0.16 * pitch + parts.canvas.metres(0.5), stage_.palette.background);
    strip(0.38 * pitch, 0.11 * pitch, colour);
    const double shift = 0.5 - cog.toothAt(angleOf(toward));
    const double first = std::ceil((middle - half) / pitch + 0.3 - shift) + shift;
    for (int i = 0; (first + i + 0.3) * pitch < middle + half && i < 1000; ++i) {
        teeth_.push_back({contact + (first + i) * pitch * along, -toward, pitch, colour});
    }
    bites_.push_back({contact, parts.colour});
}

void Gearing::finish() const {
    Canvas& canvas = stage_.canvas;
    for (const Cog& cog : cogs_) {
        const Colour colour = stage_.figures.colourOf(cog.shaft.body, stage_.palette);
        for (int i = 0; i < cog.teeth && canvas.points(cog.pitch()) > 3; ++i) {
            const Vec2 out = heading(cog.phase + 2 * pi * i / cog.teeth);
            drawTooth(canvas, cog.shaft.centre + cog.radius * out, cog.inward ? -out : out,
                      cog.pitch(), colour);
        }
    }
    for (const Tooth& tooth : teeth_) {
        drawTooth(canvas, tooth.at, tooth.out, tooth.pitch, tooth.colour);
    }
    for (const Bite& bite : bites_) {
        canvas.circle(bite.at, canvas.metres(4.5), {bite.colour, stage_.palette.background, 1});
    }
}

} // namespace fulcrum::render
