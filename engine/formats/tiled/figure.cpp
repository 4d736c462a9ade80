#include "tiled/figure.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::formats::tiled {
namespace {

std::vector<Vec2> pointsOf(const Element& object, const char* name) {
    std::vector<Vec2> points;
    if (!object.isXml()) {
        for (const Element& point : object.children({}, name)) {
            points.push_back(point.pair("x", "y"));
        }
        return points;
    }
    for (std::string_view rest = trimmed(object.child(name).text("points")); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        const std::size_t comma = word.find(',');
        const auto x = numberFrom<double>(word.substr(0, comma));
        const auto y = numberFrom<double>(word.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y || !(length({*x, *y}) <= 1e9)) {
            object.refuse("a point must be x,y and not " + cited(word));
        }
        points.push_back({*x, *y});
        rest = trimmed(rest.substr(word.size()));
    }
    return points;
}

bool isSquareCorner(Vec2 u, Vec2 v) { return std::abs(dot(u, v)) <= 1e-9 * length(u) * length(v); }

/// Whether circles stay circles.
bool keepsShape(Vec2 u, Vec2 v) {
    return isSquareCorner(u, v) && std::abs(length(u) - length(v)) <= 1e-6 * length(u);
}

std::vector<Vec2> mapped(std::vector<Vec2> points, const Affine& map) {
    std::ranges::transform(points, points.begin(), map);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

ShapeDef rectangleShape(Vec2 size, const Affine& map) {
    const Vec2 u = size.x * map.across;
    const Vec2 v = size.y * map.down;
    const Vec2 centre = map(0.5 * size);
    if (size.x == 0 || size.y == 0) {
        return {.geometry = Edge{.a = -0.5 * (u + v), .b = 0.5 * (u + v)}, .offset = centre};
    }
    if (!isSquareCorner(u, v)) {
        const Vec2 p = 0.5 * (u + v);
        const Vec2 q = 0.5 * (u - v);
        return {.geometry = Polygon{.vertices = {p, q, -p, -q}}, .offset = centre};
    }
    if (u.x == 0 || u.y == 0) {
        return {.geometry = Box{.size = {std::abs(u.x + v.x), std::abs(u.y + v.y)}},
                .offset = centre};
    }
    return {.geometry = Box{.size = {length(u), length(v)}}, .offset = centre, .angle = angleOf(u)};
}

ShapeDef ellipseShape(Vec2 size, const Affine& map) {
    const Affine radii{0.5 * size.x * map.across, 0.5 * size.y * map.down};
    if (keepsShape(radii.across, radii.down)) {
        return {.geometry = Circle{.radius = length(radii.across)}, .offset = map(0.5 * size)};
    }
    // With 48 sides and the ellipse's own area, it strays by 0.15% of a radius at most.
    constexpr int sides = 48;
    constexpr double turn = 2 * pi / sides;
    const double reach = std::sqrt(turn / rotation(turn).s);
    std::vector<Vec2> points;
    points.reserve(sides);
    for (int i = 0; i < sides; ++i) {
        points.push_back(radii(rotate(rotation((i + 0.5) * turn), {reach, 0})));
    }
    return {.geometry = Polygon{.vertices = std::move(points)}, .offset = map(0.5 * size)};
}

ShapeDef capsuleShape(Vec2 size, const Affine& map) {
    const double radius = 0.5 * std::min(std::abs(size.x), std::abs(size.y));
    const Vec2 half{0.5 * std::abs(size.x) - radius, 0.5 * std::abs(size.y) - radius};
    const Affine linear{map.across, map.down};
    if (half == Vec2{}) {
        return ellipseShape(size, map);
    }
    if (keepsShape(map.across, map.down)) {
        return {.geometry = Capsule{linear(-half), linear(half), radius * length(map.across)},
                .offset = map(0.5 * size)};
    }
    const Outline round = outlineOf({.geometry = Capsule{-half, half, radius}}, 0.002 * radius);
    return {.geometry = Polygon{.vertices = mapped(round, linear)}, .offset = map(0.5 * size)};
}

std::vector<ShapeDef> outlineShapes(const Figure& figure, const Affine& map) {
    std::vector<Vec2> points = mapped(figure.points, map);
    const bool closed = points.size() > 2 && points.front() == points.back();
    if (closed) {
        points.pop_back();
    }
    if (points.size() < 2) {
        throw Error("it has fewer than two points");
    }
    if (points.size() == 2) {
        return {{.geometry = Edge{.a = points[0], .b = points[1]}}};
    }
    if (figure.kind == Figure::Kind::Polyline) {
        return {{.geometry = Chain{.vertices = std::move(points), .loop = closed}}};
    }
    const std::optional<std::string> fault = faultOf(points);
    std::vector<ShapeDef> shapes;
    for (Outline& piece : fault ? simpleDecomposition(points) : std::vector<Outline>{points}) {
        shapes.push_back({.geometry = Polygon{.vertices = std::move(piece)}});
    }
    return shapes.empty() ? throw Error(fault.value_or("it has no area")) : shapes;
}

} // namespace

Affine Affine::turning(double angleInDegrees) {
    Rotation turn = rotation(radians(angleInDegrees));
    if (std::fmod(angleInDegrees, 90) == 0) {
        turn = {std::round(turn.c), std::round(turn.s)};
    }
    return {.across = {turn.c, turn.s}, .down = {-turn.s, turn.c}};
}

Figure figureOf(const Element& object, const Element& pattern) {
    using enum Figure::Kind;
    Figure figure{.size = object.pair("width", "height", pattern.pair("width", "height"))};
    for (const Element& source : {object, pattern}) {
        if (source.child("polygon") || source.child("polyline")) {
            const bool closed = static_cast<bool>(source.child("polygon"));
            figure.kind = closed ? Polygon : Polyline;
            figure.points = pointsOf(source, closed ? "polygon" : "polyline");
            return figure;
        }
        if (source.child("point") || source.child("text")) {
            return figure;
        }
        if (source.child("ellipse") || source.child("capsule")) {
            const bool flat = figure.size.x == 0 || figure.size.y == 0;
            figure.kind = flat ? Marker : source.child("ellipse") ? Ellipse : Capsule;
            return figure;
        }
    }
    figure.kind = figure.size == Vec2{} ? Marker : Rectangle;
    return figure;
}

std::vector<ShapeDef> shapesOf(const Figure& figure, const Affine& toMetres) {
    switch (figure.kind) {
    case Figure::Kind::Marker:
        return {};
    case Figure::Kind::Rectangle:
        return {rectangleShape(figure.size, toMetres)};
    case Figure::Kind::Ellipse:
        return {ellipseShape(figure.size, toMetres)};
    case Figure::Kind::Capsule:
        return {capsuleShape(figure.size, toMetres)};
    case Figure::Kind::Polygon:
    case Figure::Kind::Polyline:
        break;
    }
    return outlineShapes(figure, toMetres);
}

} // namespace fulcrum::formats::tiled
