#include "geometry/planar.hpp"

#include <fmt/core.h>

namespace fulcrum::planar {
namespace {

Solid coreOf(const Circle& circle) {
    requirePositive("a circle's radius", circle.radius);
    return {{Vec2{}}, circle.radius};
}

Solid coreOf(const Box& box) {
    requirePositive("a box's width", box.size.x);
    requirePositive("a box's height", box.size.y);
    requireNotNegative("a box's radius", box.radius);
    const Vec2 half = box.size / 2;
    return {{-half, {half.x, -half.y}, half, {-half.x, half.y}}, box.radius};
}

Solid coreOf(const Polygon& polygon) {
    requireNotNegative("a polygon's radius", polygon.radius);
    return {simpleCorners(polygon.vertices), polygon.radius};
}

Solid coreOf(const Capsule& capsule) {
    requireFinite("a capsule's a", capsule.a);
    requireFinite("a capsule's b", capsule.b);
    requirePositive("a capsule's radius", capsule.radius);
    const std::array ends{capsule.a, capsule.b};
    if (length(capsule.b - capsule.a) <= 1e-9 * capsule.radius + noiseOf(ends)) {
        return {{capsule.a}, capsule.radius};
    }
    return {{capsule.a, capsule.b}, capsule.radius};
}

Convex placedPart(std::span<const Vec2> core, double radius, const ShapeTransform& transform) {
    Convex part{.count = core.size(), .radius = radius};
    for (std::size_t i = 0; i < core.size(); ++i) {
        part.vertices[i] = transform.toBody(core[i]);
    }
    for (std::size_t i = 0; i < core.size(); ++i) {
        const Vec2 vertex = part.vertices[i];
        if (!std::isfinite(dot(vertex, vertex) + radius * radius)) {
            throw Error("the shape is too large to compute with");
        }
        const Vec2 side = part.vertices[(i + 1) % core.size()] - vertex;
        if (core.size() > 1 && dot(side, side) == 0) {
            throw Error("the shape is too small for its offset and scale: its vertices merge");
        }
    }
    return part;
}

std::vector<Convex> chainParts(const Chain& chain, const ShapeTransform& transform) {
    std::span<const Vec2> vertices = chain.vertices;
    requireFinite(vertices);
    // A loop may be written with its first vertex again at its end.
    if (chain.loop && vertices.size() > 1 && vertices.front() == vertices.back()) {
        vertices = vertices.first(vertices.size() - 1);
    }
    const std::size_t count = vertices.size();
    if (const std::size_t least = chain.loop ? 3 : 2; count < least) {
        throw Error(fmt::format("a {} needs at least {} vertices, not {}",
                                chain.loop ? "looped chain" : "chain", least, count));
    }
    std::vector<Convex> parts;
    for (std::size_t i = 0; i < (chain.loop ? count : count - 1); ++i) {
        const std::array ends{vertices[i], vertices[(i + 1) % count]};
        if (length(ends[1] - ends[0]) <= noiseOf(ends)) {
            throw Error(fmt::format("a chain's edge has no length: vertices {} and {} are both at "
                                    "({}, {})",
                                    i, (i + 1) % count, ends[0].x, ends[0].y));
        }
        parts.push_back(placedPart(ends, 0, transform));
    }
    return parts;
}

Convex edgePart(const Edge& edge, const ShapeTransform& transform) {
    requireFinite("an edge's a", edge.a);
    requireFinite("an edge's b", edge.b);
    const std::array ends{edge.a, edge.b};
    if (length(edge.b - edge.a) <= noiseOf(ends)) {
        throw Error(
            fmt::format("an edge has no length: a and b are both at ({}, {})", edge.a.x, edge.a.y));
    }
    return placedPart(ends, 0, transform);
}

} // namespace

std::optional<Solid> solidOf(const ShapeDef& shape) {
    requireFinite("a shape's offset", shape.offset);
    requireFinite("a shape's angle", shape.angle);
    requirePositive("a shape's scale", shape.scale);
    return std::visit(
        [](const auto& geometry) -> std::optional<Solid> {
            if constexpr (requires { geometry.radius; }) {
                return coreOf(geometry);
            } else {
                return std::nullopt;
            }
        },
        shape.geometry);
}

} // namespace fulcrum::planar

namespace fulcrum {

std::vector<Convex> convexParts(const ShapeDef& shape) {
    const auto solid = planar::solidOf(shape);
    const planar::ShapeTransform transform(shape);
    if (!solid) {
        if (const auto* chain = std::get_if<Chain>(&shape.geometry)) {
            return planar::chainParts(*chain, transform);
        }
        return {planar::edgePart(std::get<Edge>(shape.geometry), transform)};
    }
    const double radius = shape.scale * solid->radius;
    if (!std::holds_alternative<Polygon>(shape.geometry)) {
        return {planar::placedPart(solid->core, radius, transform)};
    }
    std::vector<Convex> parts;
    for (const Outline& core : planar::decompose(solid->core, Convex::maxVertices)) {
        parts.push_back(planar::placedPart(core, radius, transform));
    }
    return parts;
}

Convex transformed(const Convex& convex, const Pose& pose) {
    Convex moved = convex;
    for (std::size_t i = 0; i < convex.count; ++i) {
        moved.vertices[i] = pose.toWorld(convex.vertices[i]);
    }
    return moved;
}

Bounds boundsOf(const Convex& convex) {
    return planar::boundsOf(convex.core()).padded(convex.radius);
}

} // namespace fulcrum
