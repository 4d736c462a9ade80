// Tools that make and reshape outlines, for Polygon and Chain shapes.
// An outline is closed, and may be given in either winding. Results are counter-clockwise.
// Those that need a simple outline throw Error, with the reason and the place, for any other.
#pragma once

#include <fulcrum/geometry.hpp>

#include <functional>
#include <string>

namespace fulcrum {

using Outline = std::vector<Vec2>;

/// Above zero if it runs counter-clockwise.
double signedArea(std::span<const Vec2> outline);
/// Whether a point is inside, by the even-odd rule.
bool encloses(std::span<const Vec2> outline, Vec2 point);
bool isConvex(std::span<const Vec2> outline);
/// Why a Polygon would refuse it, or nothing if it is simple.
std::optional<std::string> faultOf(std::span<const Vec2> outline);

/// `sides` corners on a circle about the origin, with a level side at the bottom.
Outline regularPolygon(std::size_t sides, double radius);
/// A shape's boundary in its body's frame, with curves as chords within `tolerance` of them.
/// An edge or a chain gives its vertices.
Outline outlineOf(const ShapeDef& shape, double tolerance = 1e-3);

/// Without repeated or in-line points, so it has fewer than three if all are in line.
Outline convexHull(std::span<const Vec2> points);
/// Few convex parts, though not always the fewest. Large round areas are cut into wedges.
std::vector<Outline> convexDecomposition(std::span<const Vec2> outline,
                                         std::size_t maxVertices = Convex::maxVertices);
/// The constrained Delaunay triangulation, which has the fewest slivers.
std::vector<Outline> triangulation(std::span<const Vec2> outline);
/// The simple outlines that fill a self-crossing one, by the even-odd rule.
std::vector<Outline> simpleDecomposition(std::span<const Vec2> outline);

/// The pieces left by cutting wherever the segment passes right through. Uncut, it is one piece.
std::vector<Outline> cutOutline(std::span<const Vec2> outline, Vec2 from, Vec2 to);
/// Fewer vertices, with none of the old ones further than `tolerance` away. It stays simple.
Outline simplified(std::span<const Vec2> outline, double tolerance);
/// Every side moved outward by `distance`, or inward if it is below zero. Sharp corners are
/// bevelled. Shrinking may leave several outlines, or none; a hollow that closes is filled.
std::vector<Outline> inflated(std::span<const Vec2> outline, double distance);

/// Simple outlines that fill the part of `region` where `field` is below zero, by marching squares
/// on cells of about `cellSize`. An area with a hole comes in pieces that have none.
std::vector<Outline> traceField(const std::function<double(Vec2)>& field, const Bounds& region,
                                double cellSize);

} // namespace fulcrum
