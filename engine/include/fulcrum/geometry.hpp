// Shapes as convex parts, and the measures and tests that need no world.
#pragma once

#include <fulcrum/shape.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace fulcrum {

/// All points within `radius` of a convex core. One vertex is a circle, two are a capsule or an
/// edge, and more are a polygon, counter-clockwise, with no three in line.
struct Convex {
    static constexpr std::size_t maxVertices = 8;

    std::array<Vec2, maxVertices> vertices{};
    std::size_t count = 0;
    double radius = 0;

    [[nodiscard]] std::span<const Vec2> core() const { return {vertices.data(), count}; }
};

/// A shape's parts in its body's frame. Throws Error, with the reason, for a bad outline.
std::vector<Convex> convexParts(const ShapeDef& shape);

Convex transformed(const Convex& convex, const Pose& pose);
Bounds boundsOf(const Convex& convex);

/// An area and its moments. Times a density, they are mass and inertia.
struct AreaMoments {
    double area = 0;
    Vec2 centre{};
    double inertia = 0; ///< polar, about `centre`
};

/// Of a shape in its body's frame. An edge or a chain has no area.
AreaMoments momentsOf(const ShapeDef& shape);
/// Of the region that two parts share.
AreaMoments overlapOf(const Convex& a, const Convex& b);

/// The nearest points of two parts' surfaces.
struct Separation {
    double distance = 0; ///< below zero by the depth of an overlap
    Vec2 pointA{};
    Vec2 pointB{};
    Vec2 normal{}; ///< from a to b
};

Separation separationOf(const Convex& a, const Convex& b);

} // namespace fulcrum
