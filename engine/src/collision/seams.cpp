#include "collision/seams.hpp"

namespace fulcrum::detail {
namespace {

/// Tiles with a gap or a step smaller than this count as one surface.
constexpr double seamWidth = 0.001;

/// Whether `covers(hull, frame)` holds for a neighbour near a point of the world.
template <class Covers>
bool anyNeighbour(const State& state, const Pair& pair, Vec2 point, const Covers& covers) {
    const bool isStatic = state.bodies[pair.bodies[0]].type == BodyType::Static;
    bool found = false;
    const auto look = [&](std::uint32_t id) {
        if (found || id == pair.parts[0]) {
            return;
        }
        const Part& part = state.parts[id];
        const Body& body = state.bodies[part.body];
        const bool joined =
            part.body == pair.bodies[0] || (isStatic && body.type == BodyType::Static);
        if (joined && part.solid && (!part.oneWay || state.parts[pair.parts[0]].oneWay) &&
            filtersMeet(part, state.parts[pair.parts[1]])) {
            found = covers(state.hulls[part.hull], body.frame());
        }
    };
    state.grid.search({point, point}, look, Grid::Among::Fixed);
    return found;
}

std::optional<std::size_t> sideAlong(const Hull& hull, Vec2 normal) {
    for (std::size_t i = 0; i < hull.convex.count; ++i) {
        if (std::abs(cross(hull.normals[i], normal)) < 1e-6 && dot(hull.normals[i], normal) > 0) {
            return i;
        }
    }
    return {};
}

/// A face is covered if the space just outside it is solid. The probe steps toward the visitor,
/// so that a floor stays a floor right up to a wall.
bool faceCovered(const State& state, const Pair& pair, std::size_t side, Vec2 point, Vec2 visitor) {
    const Hull& hull = state.hulls[pair.hulls[0]];
    const Vec2 normal = hull.normals[side];
    const Vec2 from = hull.convex.vertices[side];
    const double width = cross(normal, hull.convex.vertices[hull.after(side)] - from);
    const double inset = std::min(seamWidth, width / 2);
    const double toward = std::clamp(cross(normal, visitor - point), -contactMargin, contactMargin);
    const double place = std::clamp(cross(normal, point - from) + toward, inset, width - inset);
    const Vec2 probe = state.bodies[pair.bodies[0]].frame().toWorld(
        from + place * perp(normal) + (hull.convex.radius + seamWidth) * normal);
    return anyNeighbour(state, pair, probe, [&](const Hull& other, const Pose& frame) {
        return distanceTo(other, frame.toLocal(probe)) < 0;
    });
}

/// A corner is covered if a neighbour meets it and reaches farther along the normal.
bool cornerCovered(const State& state, const Pair& pair, Vec2 localPoint, Vec2 localNormal) {
    const Pose own = state.bodies[pair.bodies[0]].frame();
    const Vec2 corner = own.toWorld(localPoint);
    return anyNeighbour(state, pair, corner, [&](const Hull& other, const Pose& frame) {
        const Vec2 point = frame.toLocal(corner);
        const Vec2 normal = unrotate(frame.rotation, rotate(own.rotation, localNormal));
        if (distanceTo(other, point) >= seamWidth) {
            return false;
        }
        // It may stand out by a step, or rise from the seam by however little.
        const Vec2 foot = nearestOnCore(other, point);
        return std::ranges::any_of(other.convex.core(), [&](Vec2 vertex) {
            return dot(vertex - point, normal) + other.convex.radius > seamWidth ||
                   dot(vertex - foot, normal) > 1e-6 * other.sweep;
        });
    });
}

/// A face may cut a side that runs into it. The corner that meets it is then that side's end.
Vec2 leadingCorner(const Hull& hull, Vec2 point, Vec2 normal) {
    const auto height = [&](Vec2 vertex) { return dot(vertex, normal); };
    const Vec2 tip = std::ranges::max(hull.convex.core(), {}, height) + hull.convex.radius * normal;
    return dot(tip - point, normal) > 0.5 * length(tip - point) ? tip : point;
}

void keepOpenPoints(const State& state, const Pair& pair, Vec2 visitor, Manifold& manifold) {
    const auto side = sideAlong(state.hulls[pair.hulls[0]], manifold.normal);
    if (!side) {
        // Only the nearest point is a corner; the other stands or falls with it.
        const bool second = manifold.count == 2 && manifold.gap() < manifold.points[0].separation;
        const Vec2 corner = leadingCorner(state.hulls[pair.hulls[0]],
                                          manifold.points[second ? 1 : 0].onA, manifold.normal);
        if (cornerCovered(state, pair, corner, manifold.normal)) {
            manifold.count = 0;
        }
        return;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        if (!faceCovered(state, pair, *side, manifold.points[i].onA, visitor)) {
            manifold.points[kept++] = manifold.points[i];
        }
    }
    manifold.count = kept;
}

/// The visitor's corners over one side of a hull, as they would meet an uncut floor: the lowest,
/// and the lower of its neighbours.
Manifold cornersOver(const Hull& hull, std::size_t side, const Hull& other, const Pose& visitor,
                     double margin) {
    const Vec2 normal = hull.normals[side];
    const Vec2 from = hull.convex.vertices[side];
    const double width = cross(normal, hull.convex.vertices[hull.after(side)] - from);
    const Vec2 up = unrotate(visitor.rotation, normal);
    const auto facing = std::span(other.normals).first(other.convex.count);
    const auto under = static_cast<std::size_t>(
        std::ranges::min_element(facing, {}, [&](Vec2 it) { return dot(it, up); }) -
        facing.begin());
    Manifold manifold{.normal = normal};
    const std::array corners{other.after(under), under};
    for (const std::size_t corner :
         std::span(corners).first(std::min<std::size_t>(facing.size(), 2))) {
        const Vec2 tip = visitor.toWorld(other.convex.vertices[corner]) - from;
        const double gap = dot(normal, tip) - hull.convex.radius - other.convex.radius;
        const double place = cross(normal, tip);
        if (gap <= margin && std::max(-place, place - width) < seamWidth - std::min(gap, 0.0) / 4) {
            manifold.points[manifold.count++] = {
                from + place * perp(normal) + hull.convex.radius * normal, gap};
        }
    }
    return manifold;
}

/// A part that is tilted over a seam is nearest to a covered corner, or has its shortest way out of
/// each tile through the next. It is held by the open face that its own corners are over.
Manifold openFace(const State& state, const Pair& pair, const Pose& visitor, double margin,
                  bool overlaps) {
    const Hull& hull = state.hulls[pair.hulls[0]];
    const Hull& other = state.hulls[pair.hulls[1]];
    const Vec2 middle = visitor.toWorld(other.middle());
    Manifold best;
    for (std::size_t side = 0; side < hull.convex.count && hull.convex.count > 1; ++side) {
        if (dot(hull.normals[side], middle - hull.convex.vertices[side]) <= 0) {
            continue;
        }
        const Manifold found = cornersOver(hull, side, other, visitor, margin);
        if (found.count > 0 && (overlaps || found.gap() > -seamWidth) &&
            (best.count == 0 || found.gap() > best.gap()) &&
            !faceCovered(state, pair, side, found.points[0].onA, visitor.position)) {
            best = found;
        }
    }
    return best;
}

/// A part that is half through an edge may have its shortest way out on the far side.
bool pullsThrough(const State& state, const Pair& pair, const Pose& visitor,
                  const Manifold& manifold) {
    const Hull& edge = state.hulls[pair.hulls[0]];
    const Hull& other = state.hulls[pair.hulls[1]];
    if (edge.convex.count != 2 || manifold.gap() > -0.5 * other.thickness) {
        return false;
    }
    const double side =
        dot(edge.normals[0], visitor.toWorld(other.middle()) - edge.convex.vertices[0]);
    return std::copysign(1, side) * dot(edge.normals[0], manifold.normal) < -0.7;
}

} // namespace

void dropCoveredPoints(const State& state, const Pair& pair, const Pose& visitor, double margin,
                       Manifold& manifold) {
    const bool overlaps = manifold.gap() < 0;
    if (pullsThrough(state, pair, visitor, manifold)) {
        manifold.count = 0;
    } else {
        keepOpenPoints(state, pair, visitor.position, manifold);
    }
    if (manifold.count == 0) {
        manifold = openFace(state, pair, visitor, margin, overlaps);
    }
}

} // namespace fulcrum::detail
