#include "query/search.hpp"

#include <map>

namespace fulcrum::search {
namespace {

/// Inside a polygon, a part's nearest side may be a seam, so the outline itself is asked.
NearestShape fromInside(const World& world, NearestShape found, Vec2 point) {
    const ShapeDef& shape = world.shape(found.shape);
    const auto* polygon = std::get_if<Polygon>(&shape.geometry);
    if (polygon == nullptr) {
        return found;
    }
    const planar::ShapeTransform placing(shape);
    const Pose pose = world.state(found.shape.body).pose;
    const Vec2 own = placing.toShape(pose.toLocal(point));
    const Vec2 gap = planar::nearestOnOutline(polygon->vertices, own) - own;
    if (encloses(polygon->vertices, own) && shape.scale * length(gap) > 1e-9) {
        found.normal = rotate(pose.rotation * placing.turn(), normalised(gap));
        found.distance = -shape.scale * (length(gap) + polygon->radius);
        found.point = point - found.distance * found.normal;
    }
    return found;
}

/// Each shape within reach, in order of handle.
std::vector<NearestShape> shapesNear(const World& world, Vec2 point, double reach,
                                     const QueryFilter& filter) {
    std::map<ShapeId, NearestShape> nearest;
    const Convex probe = pointPart(point);
    visit(world, boundsOf(probe).padded(reach), {}, filter, [&](ShapeId shape, const Convex& part) {
        const Separation gap = separationOf(part, probe);
        const NearestShape found{shape, gap.pointA, gap.normal, gap.distance};
        NearestShape& best = nearest.emplace(shape, found).first->second;
        if (std::tie(gap.distance, gap.normal.x, gap.normal.y) <
            std::tie(best.distance, best.normal.x, best.normal.y)) {
            best = found;
        }
    });
    std::vector<NearestShape> out;
    for (const auto& entry : nearest) {
        const NearestShape& found = entry.second;
        out.push_back(found.distance <= 1e-9 ? fromInside(world, found, point) : found);
    }
    std::erase_if(out, [&](const NearestShape& found) { return found.distance > reach; });
    return out;
}

void requirePointAndReach(Vec2 point, double reach) {
    planar::requireFinite("the point", point);
    if (reach != infinity) {
        planar::requireNotNegative("reach", reach);
    }
}

std::vector<std::pair<ShapeId, Convex>> partsOfBody(const World& world, BodyId body) {
    std::vector<std::pair<ShapeId, Convex>> parts;
    ShapeId id{body, 0};
    for (const ShapeDef& shape : world.shapes(body)) {
        for (const Convex& part : partsAt(shape, world.state(body).pose)) {
            parts.emplace_back(world.idOf(world.handleOf(id)), part);
        }
        ++id.index;
    }
    return parts;
}

} // namespace
} // namespace fulcrum::search

namespace fulcrum {

std::optional<BodySeparation> separationOf(const World& world, BodyId a, BodyId b) {
    const auto partsA = search::partsOfBody(world, a);
    const auto partsB = search::partsOfBody(world, b);
    std::optional<BodySeparation> best;
    for (const auto& [shapeA, partA] : partsA) {
        for (const auto& [shapeB, partB] : partsB) {
            const Separation separation = separationOf(partA, partB);
            if (!best || separation.distance < best->separation.distance) {
                best = {shapeA, shapeB, separation};
            }
        }
    }
    return best;
}

std::optional<NearestShape> nearestShape(const World& world, Vec2 point, double reach,
                                         const QueryFilter& filter) {
    search::requirePointAndReach(point, reach);
    // Look near first, so that a full world costs no more than the point's own neighbourhood.
    const double limit = std::min(reach, 1e15);
    double radius = std::min(limit, 1.0);
    auto found = search::shapesNear(world, point, radius, filter);
    while (found.empty() && radius < limit) {
        radius = std::min(radius * (radius < 100 ? 4 : radius), limit);
        found = search::shapesNear(world, point, radius, filter);
    }
    const auto best =
        std::min_element(found.begin(), found.end(),
                         [](const auto& a, const auto& b) { return a.distance < b.distance; });
    return best == found.end() ? std::nullopt : std::optional{*best};
}

std::optional<ShapeId> pickShape(const World& world, Vec2 point, double reach,
                                 const QueryFilter& filter) {
    search::requirePointAndReach(point, reach);
    const auto rank = [&](const NearestShape& found) {
        const ShapeDef& shape = world.shape(found.shape);
        return std::tuple{shape.sensor || shape.fluid, std::max(found.distance, 0.0),
                          world.state(found.shape.body).type != BodyType::Dynamic,
                          found.distance > 0 ? 0 : momentsOf(shape).area};
    };
    const auto found = search::shapesNear(world, point, std::min(reach, 1e15), filter);
    const auto best =
        std::min_element(found.begin(), found.end(),
                         [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return best == found.end() ? std::nullopt : std::optional{best->shape};
}

} // namespace fulcrum
