// What a body is made of. docs/reference.md gives every field's unit and range.
#pragma once

#include <fulcrum/math.hpp>

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace fulcrum {

struct Circle {
    double radius = 0.5;
    friend bool operator==(const Circle&, const Circle&) = default;
};

struct Box {
    Vec2 size{1, 1};   ///< full width and height
    double radius = 0; ///< rounds it outward
    friend bool operator==(const Box&, const Box&) = default;
};

/// Any simple outline, in either winding. A concave one is cut into convex parts.
struct Polygon {
    std::vector<Vec2> vertices{};
    double radius = 0; ///< rounds it outward
    friend bool operator==(const Polygon&, const Polygon&) = default;
};

struct Capsule {
    Vec2 a{-0.5, 0};
    Vec2 b{0.5, 0};
    double radius = 0.25;
    friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// A line with no mass, solid from both sides.
struct Edge {
    Vec2 a{-0.5, 0};
    Vec2 b{0.5, 0};
    friend bool operator==(const Edge&, const Edge&) = default;
};

/// Edges end to end.
struct Chain {
    std::vector<Vec2> vertices{};
    bool loop = false;
    friend bool operator==(const Chain&, const Chain&) = default;
};

using Geometry = std::variant<Circle, Box, Polygon, Capsule, Edge, Chain>;

inline constexpr std::uint32_t allLayers = 0xFFFFFFFF;

/// A point p of the geometry lies at scale * (offset + p turned by angle) in the body's frame.
struct ShapeDef {
    Geometry geometry{};
    Vec2 offset{};
    double angle = 0;
    double scale = 1;

    double density = 1;
    double friction = 0.3;
    std::optional<double> staticFriction{}; ///< holds until sliding starts; `friction` if unset
    double rollingFriction = 0;             ///< m: resisting torque over normal force
    double restitution = 0;

    bool sensor = false;
    std::uint32_t layers = 1;
    std::uint32_t masks = allLayers;
    /// Shapes that share a group always collide if it is above zero, and never if it is below.
    std::int32_t group = 0;

    double surfaceSpeed = 0; ///< a conveyor: clockwise, so its top carries things to the right
    bool oneWay = false;     ///< solid only to what comes from the shape's own +y side

    bool fluid = false; ///< buoys and drags what it overlaps, and does not collide
    double fluidDensity = 2;
    double fluidDrag = 2; ///< 1/s: force per kg of displaced fluid and m/s of speed

    std::uint64_t userData = 0; ///< the caller's own; not in a scene file

    friend bool operator==(const ShapeDef&, const ShapeDef&) = default;
};

/// Whether the layers, masks and groups of two shapes let them meet.
inline bool filtersMeet(const ShapeDef& a, const ShapeDef& b) {
    if (a.group != 0 && a.group == b.group) {
        return a.group > 0;
    }
    return (a.layers & b.masks) != 0 && (b.layers & a.masks) != 0;
}

} // namespace fulcrum
