#include "godot/figure.hpp"

#include <fulcrum/outline.hpp>

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

using Kind = Figure::Kind;

/// Scales are saved to six digits, so two that are meant to be equal may differ by this share.
constexpr double savedNoise = 1e-4;

std::vector<Vec2> cornersOf(const Bounds& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

/// The rim of a circle or a capsule, for when a stretch leaves it neither.
std::vector<Vec2> rimOf(Vec2 size) {
    constexpr int sides = 32;
    std::vector<Vec2> rim;
    for (const double side : {1.0, -1.0}) {
        for (int i = 0; i <= sides / 2 - (size.x == size.y ? 1 : 0); ++i) {
            const Vec2 onArc = rotate(rotation(2 * pi * i / sides), {size.x / 2, 0});
            rim.push_back(side * (onArc + Vec2{0, (size.y - size.x) / 2}));
        }
    }
    return rim;
}

/// A slab that no level reaches the end of.
std::vector<Vec2> slabOf(Vec2 edge, Vec2 normal) {
    constexpr double halfWidth = 50'000;
    constexpr double depth = 5000;
    const Vec2 side = halfWidth * perp(normal);
    return {edge - side, edge + side, edge + side - depth * normal, edge - side - depth * normal};
}

void dropRepeats(std::vector<Vec2>& ring) {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
    }
}

std::vector<Geometry> solidsOf(std::vector<Vec2> ring) {
    dropRepeats(ring);
    if (ring.size() >= 3 && !faultOf(ring)) {
        return {Polygon{.vertices = std::move(ring)}};
    }
    const Outline hull = convexHull(ring);
    if (hull.size() == 2) {
        return {Edge{.a = hull[0], .b = hull[1]}};
    }
    std::vector<Geometry> pieces;
    for (Outline& piece : hull.size() < 2 ? std::vector<Outline>{} : simpleDecomposition(ring)) {
        pieces.emplace_back(Polygon{.vertices = std::move(piece)});
    }
    return pieces;
}

/// Joins the segments that run end to end.
std::vector<Geometry> chainsOf(std::span<const Vec2> pairs) {
    std::vector<std::vector<Vec2>> runs;
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        if (pairs[i] == pairs[i + 1]) {
            continue;
        }
        if (runs.empty() || runs.back().back() != pairs[i]) {
            runs.push_back({pairs[i]});
        }
        runs.back().push_back(pairs[i + 1]);
    }
    std::vector<Geometry> chains;
    for (std::vector<Vec2>& run : runs) {
        const bool loop = run.size() > 3 && run.front() == run.back();
        run.resize(run.size() - (loop ? 1 : 0));
        chains.emplace_back(Chain{.vertices = std::move(run), .loop = loop});
    }
    return chains;
}

std::vector<Geometry> geometriesOf(const Figure& figure, const Affine& stretch, Units units) {
    const auto baked = [&](std::vector<Vec2> points) {
        for (Vec2& point : points) {
            point = units.toMetres(stretch(point));
        }
        return points;
    };
    const Vec2 scale{std::abs(stretch.x.x), stretch.y.y};
    const Vec2 size = times(figure.size, scale) / units.pixels;
    const bool square = std::abs(stretch.x.y) <= savedNoise * scale.x;
    const bool round = square && std::abs(scale.x - scale.y) <= savedNoise * scale.x && size.x > 0;
    const Vec2 end{0, (figure.size.y - figure.size.x) / 2 * scale.y / units.pixels};
    std::vector<Vec2> points = baked(figure.points);
    switch (figure.kind) {
    case Kind::Circle:
        return round ? std::vector<Geometry>{Circle{.radius = size.x / 2}}
                     : solidsOf(baked(rimOf(figure.size)));
    case Kind::Capsule:
        return round ? std::vector<Geometry>{Capsule{.a = -end, .b = end, .radius = size.x / 2}}
                     : solidsOf(baked(rimOf(figure.size)));
    case Kind::Rectangle:
        return square && size.x > 0 && size.y > 0
                   ? std::vector<Geometry>{Box{.size = size}}
                   : solidsOf(baked(cornersOf({-0.5 * figure.size, 0.5 * figure.size})));
    case Kind::Solid:
        return solidsOf(std::move(points));
    case Kind::Outline:
        dropRepeats(points);
        return points.size() < 3 ? chainsOf(points)
                                 : std::vector<Geometry>{Chain{.vertices = points, .loop = true}};
    case Kind::Segments:
        return chainsOf(points);
    case Kind::HalfPlane:
        return solidsOf(baked(slabOf(figure.points[0], figure.points[1])));
    case Kind::Segment:
    case Kind::Ray:
        break;
    }
    return points[0] == points[1] ? std::vector<Geometry>{}
                                  : std::vector<Geometry>{Edge{.a = points[0], .b = points[1]}};
}

Bounds boundsAround(std::span<const Vec2> points, const Affine& place = {}) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(place(point));
    }
    return bounds;
}

} // namespace

Figure figureOf(const Resource& shape, int version) {
    const std::string& type = shape.type;
    const auto diameter = [&] { return 2 * std::abs(shape["radius"].number(10)); };
    if (type == "CircleShape2D") {
        return {.kind = Kind::Circle, .size = {diameter(), diameter()}};
    }
    if (type == "RectangleShape2D") {
        const Vec2 size = shape["size"].vector(2 * shape["extents"].vector({10, 10}));
        return {.kind = Kind::Rectangle, .size = {std::abs(size.x), std::abs(size.y)}};
    }
    if (type == "CapsuleShape2D") {
        const double height =
            version == 3 ? shape["height"].number(20) + diameter() : shape["height"].number(30);
        // Godot 4 saves the radius first, and then makes it fit the height.
        const bool narrowed = version == 4 && shape["height"];
        const double width = narrowed ? std::clamp(height, 0.0, diameter()) : diameter();
        return {.kind = Kind::Capsule, .size = {width, std::max(height, width)}};
    }
    if (type == "SegmentShape2D") {
        return {.kind = Kind::Segment, .points = {shape["a"].vector(), shape["b"].vector({0, 10})}};
    }
    if (type == "ConvexPolygonShape2D") {
        return {.kind = Kind::Solid, .points = shape["points"].points()};
    }
    if (type == "ConcavePolygonShape2D") {
        return {.kind = Kind::Segments, .points = shape["segments"].points()};
    }
    if (type == "RayShape2D" || type == "SeparationRayShape2D") {
        return {.kind = Kind::Ray, .points = {{}, {0, shape["length"].number(20)}}};
    }
    if (type == "LineShape2D" || type == "WorldBoundaryShape2D") {
        const Vec2 normal = normalised(shape["normal"].vector({0, -1}));
        const double distance = shape["distance"].number(shape["d"].number());
        return {.kind = Kind::HalfPlane, .points = {distance * normal, normal}};
    }
    throw Error(shape ? fmt::format("{} is no shape", cited(type)) : "it has no shape");
}

Figure figureOf(const Node& node, Project& project, int version) {
    if (node.type == "CollisionShape2D") {
        return figureOf(project.resource(node["shape"]), version);
    }
    return {.kind = node["build_mode"].whole() == 1 ? Kind::Outline : Kind::Solid,
            .points = node["polygon"].points()};
}

Split::Split(const Affine& transform) : origin(transform.origin) {
    const auto tidied = [](double value, double exact) {
        return std::abs(value - exact) < 1e-12 ? exact : value;
    };
    const Vec2 down = normalised(transform.y, {0, 1});
    const Vec2 right = -perp(down);
    angle = tidied(angleOf(right), 0);
    stretch = {{tidied(dot(transform.x, right), 1), tidied(dot(transform.x, down), 0)},
               {0, tidied(length(transform.y), 1)}};
}

std::vector<ShapeDef> shapesOf(const Figure& figure, const Affine& place, const ShapeDef& model,
                               Units units) {
    const Split split(place);
    std::vector<ShapeDef> shapes;
    for (Geometry& geometry : geometriesOf(figure, split.stretch, units)) {
        ShapeDef& shape = shapes.emplace_back(model);
        shape.geometry = std::move(geometry);
        shape.offset = units.toMetres(split.origin);
        shape.angle = 0 - split.angle;
    }
    if (shapes.empty()) {
        throw Error("it has no size");
    }
    return shapes;
}

std::vector<Lump> lumpsOf(const Figure& figure, const Affine& place) {
    const auto lump = [&](const Bounds& box, double share) {
        const Vec2 outer = boundsAround(cornersOf(box), place).size();
        const Vec2 own = times(box.size(), {length(place.x), length(place.y)});
        return Lump{place.origin, outer.x * outer.y, share * dot(own, own)};
    };
    const Bounds centred{-0.5 * figure.size, 0.5 * figure.size};
    switch (figure.kind) {
    case Kind::Circle:
        return {lump(centred, 1.0 / 16)};
    case Kind::Rectangle:
    case Kind::Capsule:
        return {lump(centred, 1.0 / 12)};
    case Kind::Segment:
        return {lump(boundsAround(figure.points), 1.0 / 12)};
    case Kind::Outline:
    case Kind::Segments:
        return {lump(boundsAround(figure.points), 0)};
    case Kind::Ray:
    case Kind::HalfPlane:
        return {};
    case Kind::Solid:
        break;
    }
    std::vector<Lump> lumps;
    for (const Geometry& solid : solidsOf(figure.points)) {
        const auto* polygon = std::get_if<Polygon>(&solid);
        if (polygon != nullptr && isConvex(polygon->vertices)) {
            lumps.push_back(lump(boundsAround(polygon->vertices), 1.0 / 12));
        } else if (polygon != nullptr) {
            for (const Outline& part :
                 convexDecomposition(polygon->vertices, polygon->vertices.size())) {
                lumps.push_back(lump(boundsAround(part), 1.0 / 12));
            }
        }
    }
    return lumps;
}

} // namespace fulcrum::formats::godot
