// A part that moves meets another where a ray meets their Minkowski difference, rounded by both
// radii. So a cast of any shape is a few line and circle tests, with nothing to iterate.
#include "geometry/difference.hpp"
#include "query/search.hpp"

namespace fulcrum::search {
namespace {

struct Entry {
    double distance = infinity;
    Vec2 normal{};
    Vec2 onCore{}; ///< of the target
};

/// Where the ray from the origin along `way` enters the rounded difference.
Entry firstEntry(const planar::Difference& difference, double radius, Vec2 way) {
    Entry best;
    const auto offer = [&](double distance, Vec2 normal, Vec2 onCore) {
        if (distance >= 0 && distance < best.distance) {
            best = {distance, normal, onCore};
        }
    };
    for (std::size_t i = 0; i < difference.sides(); ++i) {
        const Vec2 normal = planar::outward(difference.vertex(i), difference.vertex(i + 1));
        const Vec2 a = difference.vertex(i) + radius * normal;
        const Vec2 b = difference.vertex(i + 1) + radius * normal;
        // Two sides judge their common vertex by the same sum, so no ray slips between them.
        const double left = cross(way, a);
        const double right = cross(way, b);
        if (left >= 0 && right <= 0 && left > right) {
            const double share = left / (left - right);
            offer(dot(lerp(a, b, share), way), normal,
                  lerp(difference.onA(i), difference.onA(i + 1), share));
        }
    }
    for (std::size_t i = 0; radius > 0 && i < std::max<std::size_t>(difference.sides(), 1); ++i) {
        const Vec2 centre = difference.vertex(i);
        if (const double aside = cross(way, centre); std::abs(aside) < radius) {
            const double back = std::sqrt((radius - aside) * (radius + aside));
            offer(dot(centre, way) - back, -(back * way + aside * perp(way)) / radius,
                  difference.onA(i));
        }
    }
    return best;
}

std::optional<CastHit> castPart(const Convex& target, const Convex& mover, Vec2 travel,
                                const Separation& start) {
    const double reach = length(travel);
    const Vec2 way = travel / reach;
    // Between convex things, a gap that does not start to close never will.
    if (start.distance > reach || dot(start.normal, way) > -1e-9) {
        return std::nullopt;
    }
    if (start.distance <= 1e-12) {
        return CastHit{.point = start.pointA, .normal = start.normal};
    }
    const Entry entry =
        firstEntry(planar::Difference(target, mover), target.radius + mover.radius, way);
    if (entry.distance > reach) {
        return std::nullopt;
    }
    return CastHit{.point = entry.onCore + target.radius * entry.normal,
                   .normal = entry.normal,
                   .fraction = entry.distance / reach,
                   .distance = entry.distance};
}

/// Whether a point that is in or on one of a shape's parts is truly within the shape.
bool isWithin(const World& world, ShapeId id, Vec2 point, double partDistance) {
    constexpr double skin = 1e-9;
    const ShapeDef& shape = world.shape(id);
    const auto* polygon = std::get_if<Polygon>(&shape.geometry);
    if (partDistance < -skin || polygon == nullptr) {
        return partDistance < -skin;
    }
    const Vec2 own = planar::Placing(shape).toShape(world.toLocal(id.body, point));
    return encloses(polygon->vertices, own) &&
           shape.scale * length(planar::nearestOnOutline(polygon->vertices, own) - own) > skin;
}

enum class Start : std::uint8_t { SkipsWhatItIsIn, HitsWhatItIsIn };

/// A hit for each part that is met, in no order.
std::vector<CastHit> partHits(const World& world, std::span<const Convex> movers, Vec2 travel,
                              const QueryFilter& filter, Start rule) {
    planar::requireFinite("the travel", travel);
    planar::requireFinite("the travel's length", length(travel));
    std::vector<CastHit> hits;
    if (length(travel) == 0) {
        return hits;
    }
    std::vector<ShapeId> skipped;
    for (const Convex& mover : movers) {
        visit(world, boundsOf(mover), travel, filter, [&](ShapeId shape, const Convex& part) {
            const Separation start = separationOf(part, mover);
            if (rule == Start::SkipsWhatItIsIn && start.distance <= 1e-12 &&
                isWithin(world, shape, mover.vertices[0], start.distance)) {
                skipped.push_back(shape);
            } else if (auto hit = castPart(part, mover, travel, start)) {
                hit->shape = shape;
                hits.push_back(*hit);
            }
        });
    }
    std::erase_if(hits, [&](const CastHit& hit) {
        return std::find(skipped.begin(), skipped.end(), hit.shape) != skipped.end();
    });
    return hits;
}

std::vector<CastHit> rayHits(const World& world, Vec2 origin, Vec2 travel,
                             const QueryFilter& filter) {
    planar::requireFinite("the ray's origin", origin);
    return partHits(world, std::array{pointPart(origin)}, travel, filter, Start::SkipsWhatItIsIn);
}

/// Ties are settled by what was hit, never by the order of the search.
bool isNearer(const CastHit& a, const CastHit& b) {
    return std::tie(a.distance, a.shape, a.normal.x, a.normal.y, a.point.x, a.point.y) <
           std::tie(b.distance, b.shape, b.normal.x, b.normal.y, b.point.x, b.point.y);
}

std::optional<CastHit> firstOf(const std::vector<CastHit>& hits) {
    const auto first = std::min_element(hits.begin(), hits.end(), isNearer);
    return first == hits.end() ? std::nullopt : std::optional{*first};
}

std::vector<CastHit> firstOnEachShape(std::vector<CastHit> hits) {
    std::sort(hits.begin(), hits.end(), [](const CastHit& a, const CastHit& b) {
        return a.shape == b.shape ? isNearer(a, b) : a.shape < b.shape;
    });
    const auto sameShape = [](const CastHit& a, const CastHit& b) { return a.shape == b.shape; };
    hits.erase(std::unique(hits.begin(), hits.end(), sameShape), hits.end());
    std::sort(hits.begin(), hits.end(), isNearer);
    return hits;
}

} // namespace
} // namespace fulcrum::search

namespace fulcrum {

std::optional<CastHit> castRay(const World& world, Vec2 origin, Vec2 travel,
                               const QueryFilter& filter) {
    return search::firstOf(search::rayHits(world, origin, travel, filter));
}

std::vector<CastHit> castRayAll(const World& world, Vec2 origin, Vec2 travel,
                                const QueryFilter& filter) {
    return search::firstOnEachShape(search::rayHits(world, origin, travel, filter));
}

std::optional<CastHit> castShape(const World& world, const ShapeDef& shape, const Pose& pose,
                                 Vec2 travel, const QueryFilter& filter) {
    return search::firstOf(search::partHits(world, search::partsAt(shape, pose), travel, filter,
                                            search::Start::HitsWhatItIsIn));
}

std::vector<CastHit> castShapeAll(const World& world, const ShapeDef& shape, const Pose& pose,
                                  Vec2 travel, const QueryFilter& filter) {
    return search::firstOnEachShape(search::partHits(world, search::partsAt(shape, pose), travel,
                                                     filter, search::Start::HitsWhatItIsIn));
}

} // namespace fulcrum
