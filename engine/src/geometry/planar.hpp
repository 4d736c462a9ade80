// Small tools that the geometry, the queries and the edits share.
#pragma once

#include <fulcrum/error.hpp>
#include <fulcrum/outline.hpp>

#include <string_view>

namespace fulcrum::planar {

inline constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

/// Takes a shape's geometry to its body's frame.
class ShapeTransform {
public:
    explicit ShapeTransform(const ShapeDef& shape)
        : pose_{shape.offset, rotation(shape.angle)}, scale_(shape.scale) {}

    [[nodiscard]] Vec2 toBody(Vec2 point) const { return scale_ * pose_.toWorld(point); }
    [[nodiscard]] Vec2 toShape(Vec2 point) const { return pose_.toLocal(point / scale_); }
    [[nodiscard]] Rotation turn() const { return pose_.rotation; }

private:
    Pose pose_;
    double scale_;
};

/// A shape with an area, in its own frame: all within `radius` of a counter-clockwise core.
struct Solid {
    Outline core{};
    double radius = 0;
};

/// Unset for an edge or a chain. Throws Error for a bad size, transform or outline.
std::optional<Solid> solidOf(const ShapeDef& shape);

/// The outward unit normal of a side of a counter-clockwise outline.
inline Vec2 outward(Vec2 from, Vec2 to) { return -perp(normalised(to - from)); }

inline Vec2 nearestOnSegment(Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 side = b - a;
    const double along = dot(point - a, side);
    if (along <= 0) {
        return a;
    }
    return along >= dot(side, side) ? b : a + (along / dot(side, side)) * side;
}

inline double distanceToSegment(Vec2 a, Vec2 b, Vec2 point) {
    return length(nearestOnSegment({}, b - a, point - a) - (point - a));
}

Vec2 nearestOnOutline(std::span<const Vec2> outline, Vec2 point);
Bounds boundsOf(std::span<const Vec2> points);

/// The distance under which two of these points are the same, by their spread and their rounding.
double noiseOf(std::span<const Vec2> points);
/// 1 if the path a, b, c turns left, -1 if right, and 0 if it is in line or repeats a point.
int turnOf(Vec2 a, Vec2 b, Vec2 c, double noise);
/// The outline less its repeated and in-line vertices.
Outline corners(std::span<const Vec2> outline, double noise);
/// The corners, counter-clockwise. Throws Error unless the outline is simple.
Outline simpleCorners(std::span<const Vec2> outline);
/// Where two segments cross or come within `noise`.
std::optional<Vec2> meeting(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double noise);

/// Calls `visit(i, j)` for each pair of boxes that overlap, until it returns false.
void visitOverlaps(std::span<const Bounds> boxes,
                   const std::function<bool(std::size_t, std::size_t)>& visit);

/// convexDecomposition, of what simpleCorners returned.
std::vector<Outline> decompose(const Outline& simple, std::size_t maxVertices);

// Each throws Error that names `what`.
void requireFinite(std::string_view what, double value);
void requireFinite(std::string_view what, Vec2 value);
void requireFinite(std::span<const Vec2> vertices);
void requirePositive(std::string_view what, double value);
void requireNotNegative(std::string_view what, double value);

} // namespace fulcrum::planar
