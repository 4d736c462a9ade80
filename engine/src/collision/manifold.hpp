// Where two convex parts touch, or nearly do.
#pragma once

#include <fulcrum/geometry.hpp>

namespace fulcrum::detail {

/// A convex part with the outward normal of each side. Side i runs from vertex i to the next, so
/// an edge or a capsule has two.
struct Hull {
    Convex convex{};
    std::array<Vec2, Convex::maxVertices> normals{};

    [[nodiscard]] std::size_t after(std::size_t i) const {
        return i + 1 == convex.count ? 0 : i + 1;
    }
};

Hull hullOf(const Convex& convex);

struct Manifold {
    struct Point {
        Vec2 onA{};
        double separation = 0;
    };

    Vec2 normal{}; ///< from a to b
    std::array<Point, 2> points{};
    std::size_t count = 0;

    [[nodiscard]] double gap() const {
        return count == 2 ? std::min(points[0].separation, points[1].separation)
                          : points[0].separation;
    }
};

/// The points within `margin`, in a's frame, in which b stands at `poseB`. They are ordered along
/// perp(normal).
Manifold collide(const Hull& a, const Hull& b, const Pose& poseB, double margin);

/// From a point to the hull's surface; below zero inside.
double distanceTo(const Hull& hull, Vec2 point);

} // namespace fulcrum::detail
