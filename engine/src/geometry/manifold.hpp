// Where two convex parts touch, or nearly do.
#pragma once

#include "geometry/hull.hpp"

namespace fulcrum::detail {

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

inline Pose seenFrom(const Pose& a, const Pose& b) {
    return {a.toLocal(b.position), inverse(a.rotation) * b.rotation};
}

/// The same contact, with a and b exchanged, and still in a's frame.
Manifold flipped(Manifold manifold);

/// The points within `margin`, in a's frame, in which b stands at `poseB`. They are ordered along
/// perp(normal).
Manifold collide(const Hull& a, const Hull& b, const Pose& poseB, double margin);

/// From a point to the hull's surface; below zero inside.
double distanceTo(const Hull& hull, Vec2 point);
Vec2 nearestOnCore(const Hull& hull, Vec2 point);

} // namespace fulcrum::detail
