#include "collision/seams.hpp"

namespace fulcrum::detail {
namespace {

/// One part of a pair as a piece of a surface, and the other as its visitor.
struct Tile {
    const State& state;
    std::uint32_t id;
    const Part& part;
    const Part& visitor;
    const Body& body;
    const Hull& hull;
    const Hull& other;

    Tile(const State& in, const Pair& pair, std::size_t side)
        : state(in), id(pair.parts[side]), part(in.parts[id]),
          visitor(in.parts[pair.parts[1 - side]]), body(in.bodies[pair.bodies[side]]),
          hull(in.hulls[pair.hulls[side]]), other(in.hulls[pair.hulls[1 - side]]) {}
};

/// Whether `covers(hull, frame)` holds for a neighbour near a point of the world.
template <class Covers> bool anyNeighbour(const Tile& tile, Vec2 point, const Covers& covers) {
    const auto test = [&](std::uint32_t id) {
        const Part& part = tile.state.parts[id];
        const Body& body = tile.state.bodies[part.body];
        const bool joined = part.body == tile.part.body ||
                            (tile.body.type == BodyType::Static && body.type == BodyType::Static);
        return joined && id != tile.id && part.solid && (!part.oneWay || tile.part.oneWay) &&
               filtersMeet(part, tile.visitor) && covers(tile.state.hulls[part.hull], body.frame());
    };
    return tile.state.grid.any({point, point}, test, tile.body.dynamic() ? Grid::All : Grid::Fixed);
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
bool faceCovered(const Tile& tile, std::size_t side, Vec2 point, Vec2 visitor) {
    const Hull& hull = tile.hull;
    const Vec2 normal = hull.normals[side];
    const Vec2 from = hull.convex.vertices[side];
    const double width = cross(normal, hull.convex.vertices[hull.after(side)] - from);
    const double inset = std::min(seamWidth, width / 2);
    const double toward = std::clamp(cross(normal, visitor - point), -contactMargin, contactMargin);
    const double place = std::clamp(cross(normal, point - from) + toward, inset, width - inset);
    const Vec2 probe = tile.body.frame().toWorld(from + place * perp(normal) +
                                                 (hull.convex.radius + seamWidth) * normal);
    return anyNeighbour(tile, probe, [&](const Hull& other, const Pose& frame) {
        return distanceTo(other, frame.toLocal(probe)) < 0;
    });
}

/// A corner is covered if a neighbour meets it and reaches farther along the normal.
bool cornerCovered(const Tile& tile, Vec2 localPoint, Vec2 localNormal) {
    const Pose own = tile.body.frame();
    const Vec2 corner = own.toWorld(localPoint);
    return anyNeighbour(tile, corner, [&](const Hull& other, const Pose& frame) {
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

void keepOpenPoints(const Tile& tile, Vec2 visitor, Manifold& manifold) {
    const auto side = sideAlong(tile.hull, manifold.normal);
    if (!side) {
        // Only the nearest point is a corner; the other stands or falls with it.
        const bool second = manifold.count == 2 && manifold.gap() < manifold.points[0].separation;
        const Vec2 corner =
            leadingCorner(tile.hull, manifold.points[second ? 1 : 0].onA, manifold.normal);
        if (cornerCovered(tile, corner, manifold.normal)) {
            manifold.count = 0;
        }
        return;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        if (!faceCovered(tile, *side, manifold.points[i].onA, visitor)) {
            manifold.points[kept++] = manifold.points[i];
        }
    }
    manifold.count = kept;
}

/// The visitor's corners over one side of a hull, as they would meet an uncut floor: the lowest,
/// and the lower of its neighbours.
Manifold cornersOver(const Tile& tile, std::size_t side, const Pose& visitor, double margin,
                     double overhang) {
    const Hull& hull = tile.hull;
    const Hull& other = tile.other;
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
        if (gap <= margin && std::max(-place, place - width) < overhang - std::min(gap, 0.0) / 4) {
            manifold.points[manifold.count++] = {
                from + place * perp(normal) + hull.convex.radius * normal, gap};
        }
    }
    return manifold;
}

/// A part that is tilted over a seam is nearest to a covered corner, or has its shortest way out of
/// each tile through the next. It is held by the open face that its own corners are over.
Manifold openFace(const Tile& tile, const Pose& visitor, double margin, bool overlaps) {
    const Hull& hull = tile.hull;
    const Vec2 middle = visitor.toWorld(tile.other.middle());
    Manifold best;
    for (std::size_t side = 0; side < hull.convex.count && hull.convex.count > 1; ++side) {
        if (dot(hull.normals[side], middle - hull.convex.vertices[side]) <= 0) {
            continue;
        }
        const Manifold found = cornersOver(tile, side, visitor, margin, seamWidth);
        // The far end of a large visitor may be behind a face, and nowhere near it.
        const double deepest =
            !overlaps ? seamWidth : 2 * (tile.body.dynamic() ? hull : tile.other).thickness;
        if (found.count > 0 && found.gap() > -deepest &&
            (best.count == 0 || found.gap() > best.gap()) &&
            !faceCovered(tile, side, found.points[0].onA, visitor.position)) {
            best = found;
        }
    }
    return best;
}

/// A part that is half through an edge may have its shortest way out on the far side.
bool pullsThrough(const Tile& tile, const Pose& visitor, const Manifold& manifold) {
    const Hull& edge = tile.hull;
    const Hull& other = tile.other;
    if (tile.body.dynamic() || edge.convex.count != 2 || manifold.gap() > -0.5 * other.thickness) {
        return false;
    }
    const double side =
        dot(edge.normals[0], visitor.toWorld(other.middle()) - edge.convex.vertices[0]);
    return std::copysign(1, side) * dot(edge.normals[0], manifold.normal) < -0.7;
}

/// The end of a side that is tilted off a covered corner, if nothing covers that too.
Manifold farEnd(const Tile& tile, Manifold manifold) {
    manifold.points[0] = manifold.points[manifold.gap() < manifold.points[0].separation ? 0 : 1];
    const bool open = manifold.count == 2 && !sideAlong(tile.hull, manifold.normal) &&
                      !cornerCovered(tile, manifold.points[0].onA, manifold.normal);
    manifold.count = open ? 1 : 0;
    return manifold;
}

/// Makes a manifold that of the uncut surface. Returns whether it has changed.
bool uncut(const Tile& tile, const Pose& visitor, double margin, Manifold& manifold) {
    const Manifold given = manifold;
    if (pullsThrough(tile, visitor, manifold)) {
        manifold.count = 0;
    } else {
        keepOpenPoints(tile, visitor.position, manifold);
    }
    if (manifold.count == given.count) {
        return false;
    }
    if (manifold.count == 0) {
        manifold = openFace(tile, visitor, margin, given.gap() < 0);
    }
    if (manifold.count == 0 && tile.body.dynamic()) {
        manifold = farEnd(tile, given);
    }
    return true;
}

/// The same contact with its parts exchanged, in the frame in which the first stands at `pose`.
Manifold turnedRound(const Manifold& manifold, const Pose& pose) {
    Manifold turned = flipped(manifold);
    turned.normal = rotate(pose.rotation, turned.normal);
    for (Manifold::Point& point : turned.points) {
        point.onA = pose.toWorld(point.onA);
    }
    return turned;
}

/// Whether a side of one hull ends on a side of another that faces much the same way.
bool runsOn(const Hull& hull, const Hull& other) {
    const auto liesOnLikeSide = [&](Vec2 corner, Vec2 normal) {
        const Vec2 point = corner + hull.convex.radius * normal;
        for (std::size_t k = 0; k < other.convex.count; ++k) {
            const double height = dot(other.normals[k], point - other.convex.vertices[k]);
            if (dot(normal, other.normals[k]) > seamCosine &&
                std::abs(height - other.convex.radius) < seamWidth) {
                return distanceTo(other, point) < seamWidth;
            }
        }
        return false;
    };
    for (std::size_t i = 0; i < hull.convex.count; ++i) {
        if (liesOnLikeSide(hull.convex.vertices[i], hull.normals[i]) ||
            liesOnLikeSide(hull.convex.vertices[hull.after(i)], hull.normals[i])) {
            return true;
        }
    }
    return false;
}

} // namespace

void markSeams(State& state, std::uint32_t body) {
    std::size_t count = 0;
    state.eachPart(body, [&](std::uint32_t) { ++count; });
    const bool all = !state.bodies[body].dynamic() || count > manyParts;
    state.eachPart(body, [&](std::uint32_t id) {
        bool seamed = all;
        for (std::uint32_t other = state.bodies[body].firstPart; other != none && !seamed;
             other = state.parts[other].next) {
            seamed = other != id && runsOn(state.hullOf(id), state.hullOf(other));
        }
        state.parts[id].seamed = seamed;
    });
}

void dropCoveredPoints(const State& state, const Pair& pair, const Pose& visitor, double margin,
                       Manifold& manifold) {
    if (hasSeams(state, pair, 0)) {
        uncut(Tile(state, pair, 0), visitor, margin, manifold);
    }
    if (manifold.count > 0 && hasSeams(state, pair, 1)) {
        const Pose first = seenFrom(visitor, {});
        Manifold own = turnedRound(manifold, first);
        if (uncut(Tile(state, pair, 1), first, margin, own)) {
            manifold = turnedRound(own, visitor);
        }
    }
}

Manifold faceAhead(const State& state, const Pair& pair, const Pose& visitor, Vec2 travel) {
    const Tile tile(state, pair, 0);
    const Hull& hull = tile.hull;
    for (std::size_t side = 0; side < hull.convex.count && hull.convex.count > 1; ++side) {
        const Vec2 normal = hull.normals[side];
        const double closing = -dot(travel, normal);
        if (closing < touchDistance / 8 || cross(normal, travel) == 0) {
            continue;
        }
        Manifold found = cornersOver(tile, side, visitor, closing, length(travel));
        const Vec2 entry =
            hull.convex.vertices[cross(normal, travel) > 0 ? side : hull.after(side)];
        const Vec2 corner = entry + hull.convex.radius * normal;
        if (found.count > 0 && found.gap() > -0.25 * tile.other.thickness &&
            cornerCovered(tile, corner, normal) &&
            !faceCovered(tile, side, corner, corner + travel)) {
            // A body that has sunk a little is behind the planes that it has yet to come to.
            for (Manifold::Point& point : std::span(found.points).first(found.count)) {
                const double share = cross(normal, corner - point.onA) / cross(normal, travel);
                point.separation = std::max(point.separation, std::min(share, 1.0) * closing / 2);
            }
            return found;
        }
    }
    return {};
}

} // namespace fulcrum::detail
