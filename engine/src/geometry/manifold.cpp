#include "geometry/manifold.hpp"

namespace fulcrum::detail {
namespace {

/// The side that a set of points lies farthest outside of.
struct FarthestSide {
    std::size_t index = 0;
    double separation = -infinity;
};

struct Segment {
    Vec2 from{};
    Vec2 to{};
};

/// A hull's outline, in some frame.
struct Rim {
    const Vec2* vertices = nullptr;
    const Vec2* normals = nullptr;
    std::size_t count = 0;
    double radius = 0;

    [[nodiscard]] std::span<const Vec2> core() const { return {vertices, count}; }
};

Rim rimOf(const Hull& hull) {
    return {hull.convex.vertices.data(), hull.normals.data(), hull.convex.count,
            hull.convex.radius};
}

FarthestSide farthestSide(const Rim& hull, std::span<const Vec2> points) {
    FarthestSide best;
    for (std::size_t i = 0; i < hull.count; ++i) {
        const Vec2 normal = hull.normals[i];
        double least = infinity;
        for (const Vec2 point : points) {
            least = std::min(least, dot(normal, point));
        }
        least -= dot(normal, hull.vertices[i]);
        if (least > best.separation) {
            best = {i, least};
        }
    }
    return best;
}

Segment sideOf(const Rim& hull, std::size_t i) {
    return {hull.vertices[i], hull.vertices[i + 1 == hull.count ? 0 : i + 1]};
}

Vec2 nearestOn(const Segment& segment, Vec2 point) {
    const Vec2 along = segment.to - segment.from;
    const double share = dot(point - segment.from, along) / dot(along, along);
    return lerp(segment.from, segment.to, std::clamp(share, 0.0, 1.0));
}

/// From a hull's core to a point.
struct CoreGap {
    Vec2 nearest{};
    Vec2 normal{};
    double distance = 0;
};

CoreGap coreGap(const Rim& hull, Vec2 point) {
    if (hull.count == 1) {
        const Vec2 offset = point - hull.vertices[0];
        const double distance = length(offset);
        return {hull.vertices[0], distance > 0 ? offset / distance : Vec2{0, 1}, distance};
    }
    const FarthestSide side = farthestSide(hull, {&point, 1});
    const Vec2 normal = hull.normals[side.index];
    const Segment segment = sideOf(hull, side.index);
    const bool before = cross(normal, point - segment.from) < 0;
    const bool beyond = cross(normal, point - segment.to) > 0;
    const bool inside = side.separation <= 0 && hull.count > 2;
    if (inside || (!before && !beyond)) {
        return {point - side.separation * normal, normal, side.separation};
    }
    const Vec2 corner = before ? segment.from : segment.to;
    return {corner, normalised(point - corner, normal), length(point - corner)};
}

Manifold onePoint(const CoreGap& gap, double radiusA, double radiusB, double margin) {
    Manifold manifold{.normal = gap.normal};
    manifold.points[0] = {gap.nearest + radiusA * gap.normal, gap.distance - radiusA - radiusB};
    manifold.count = manifold.points[0].separation <= margin ? 1 : 0;
    return manifold;
}

/// For segments that do not cross, one of the nearest points is an end.
CoreGap segmentGap(const Segment& a, const Segment& b, Vec2 fallback) {
    const std::array<Segment, 4> bridges{{{nearestOn(a, b.from), b.from},
                                          {nearestOn(a, b.to), b.to},
                                          {a.from, nearestOn(b, a.from)},
                                          {a.to, nearestOn(b, a.to)}}};
    const Segment shortest = *std::ranges::min_element(bridges, {}, [](const Segment& bridge) {
        return dot(bridge.to - bridge.from, bridge.to - bridge.from);
    });
    const double distance = length(shortest.to - shortest.from);
    return {shortest.from, distance > 1e-9 ? (shortest.to - shortest.from) / distance : fallback,
            distance};
}

/// The nearest ends of two sides may each be nearer still to the other's next side. The way from
/// one to the other then runs along the surface, and would stop a slide.
CoreGap roundCorners(const Rim& a, const Rim& b, CoreGap gap) {
    const Vec2 onA = gap.nearest;
    const CoreGap toB = coreGap(a, onA + gap.distance * gap.normal);
    const CoreGap toA = coreGap(b, onA);
    if (std::min(toA.distance, toB.distance) < gap.distance * (1 - 1e-6)) {
        gap = toB.distance < toA.distance ? toB : CoreGap{onA, -toA.normal, toA.distance};
    }
    return gap;
}

Segment sideFacing(const Rim& hull, Vec2 normal) {
    std::size_t best = 0;
    double least = infinity;
    for (std::size_t i = 0; i < hull.count; ++i) {
        const double facing = dot(hull.normals[i], normal);
        if (facing < least) {
            least = facing;
            best = i;
        }
    }
    return sideOf(hull, best);
}

/// Cuts b's facing side to the width of one of a's sides.
Manifold clipToSide(const Rim& a, const FarthestSide& side, const Rim& b, double margin) {
    const Vec2 normal = a.normals[side.index];
    const Segment face = sideOf(a, side.index);
    const Segment other = sideFacing(b, normal);
    const double radii = a.radius + b.radius;
    // Places along the face. The two sides run opposite ways.
    const double width = cross(normal, face.to - face.from);
    const double low = cross(normal, other.to - face.from);
    const double high = cross(normal, other.from - face.from);

    const bool beside = std::max(low, high) < 0 || std::min(low, high) > width;
    double distance = infinity;
    if (beside || (radii > 0 && side.separation > 0)) {
        const CoreGap gap = segmentGap(face, other, normal);
        if (beside || dot(gap.normal, normal) < 0.9995) {
            return onePoint(roundCorners(a, b, gap), a.radius, b.radius, margin);
        }
        distance = gap.distance;
    }

    const double heightLow = dot(normal, other.to - face.from);
    const double heightHigh = dot(normal, other.from - face.from);
    const bool endOn = high - low < 1e-12;
    const double slope = endOn ? 0 : (heightHigh - heightLow) / (high - low);
    const double base = endOn ? std::min(heightLow, heightHigh) : heightLow;
    Manifold manifold{.normal = normal};
    const std::array places{std::max(low, 0.0), std::min(high, width)};
    for (std::size_t i = 0; i < 2; ++i) {
        const double place = places[i];
        // The cut may have taken off the nearest point, and the gap must not jump for that.
        const bool nearer = (i == 1) == (slope < 0);
        const double separation =
            std::min(base + slope * (place - low), nearer ? distance : infinity) - radii;
        if (separation <= margin && !(endOn && manifold.count == 1)) {
            const Vec2 onA = face.from + place * perp(normal) + a.radius * normal;
            manifold.points[manifold.count++] = {onA, separation};
        }
    }
    return manifold;
}

} // namespace

Manifold flipped(Manifold manifold) {
    for (Manifold::Point& point : manifold.points) {
        point.onA += point.separation * manifold.normal;
    }
    if (manifold.count == 2) {
        std::swap(manifold.points[0], manifold.points[1]);
    }
    manifold.normal = -manifold.normal;
    return manifold;
}

Manifold collide(const Hull& hullA, const Hull& hullB, const Pose& poseB, double margin) {
    const Rim a = rimOf(hullA);
    Rim b = rimOf(hullB);
    if (b.count == 1) {
        return onePoint(coreGap(a, poseB.toWorld(b.vertices[0])), a.radius, b.radius, margin);
    }
    std::array<Vec2, Convex::maxVertices> vertices;
    std::array<Vec2, Convex::maxVertices> normals;
    for (std::size_t i = 0; i < b.count; ++i) {
        vertices[i] = poseB.toWorld(b.vertices[i]);
        normals[i] = rotate(poseB.rotation, b.normals[i]);
    }
    b.vertices = vertices.data();
    b.normals = normals.data();
    if (a.count == 1) {
        return flipped(onePoint(coreGap(b, a.vertices[0]), b.radius, a.radius, margin));
    }
    const double reach = margin + a.radius + b.radius;
    const FarthestSide ofA = farthestSide(a, b.core());
    if (ofA.separation > reach) {
        return {};
    }
    const FarthestSide ofB = farthestSide(b, a.core());
    if (ofB.separation > reach) {
        return {};
    }
    // A near tie goes to a, so that the choice does not flicker.
    if (ofB.separation > ofA.separation + 1e-4) {
        return flipped(clipToSide(b, ofB, a, margin));
    }
    return clipToSide(a, ofA, b, margin);
}

Vec2 nearestOnCore(const Hull& hull, Vec2 point) { return coreGap(rimOf(hull), point).nearest; }

double distanceTo(const Hull& hull, Vec2 point) {
    return coreGap(rimOf(hull), point).distance - hull.convex.radius;
}

} // namespace fulcrum::detail
