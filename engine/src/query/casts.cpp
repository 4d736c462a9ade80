// A part that moves meets another where a ray meets their Minkowski difference, rounded by both
// radii. So a cast of any shape is a few line and circle tests, with nothing to iterate.
#include "geometry/difference.hpp"
#include "query/seams.hpp"

#include <set>
#include <utility>

namespace fulcrum::search {
namespace {

struct Entry {
    double distance = infinity;
    Vec2 normal{};
    Vec2 onCore{}; ///< of the target
};

/// Where the ray from the origin along `way` enters the rounded difference.
Entry firstEntry(const planar::MinkowskiDifference& difference, double radius, Vec2 way) {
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

bool opposes(Vec2 normal, Vec2 travel) { return dot(normal, travel) <= -1e-9 * length(travel); }

std::optional<CastHit> castPart(const Convex& target, const Convex& mover, Vec2 travel,
                                const Separation& start) {
    const double reach = length(travel);
    const Vec2 way = travel / reach;
    // Between convex things, a gap that does not start to close never will.
    if (start.distance > reach || !opposes(start.normal, travel)) {
        return std::nullopt;
    }
    if (start.distance <= 1e-12) {
        return CastHit{.point = start.pointA, .normal = start.normal};
    }
    const Entry entry =
        firstEntry(planar::MinkowskiDifference(target, mover), target.radius + mover.radius, way);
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
    const Vec2 own = planar::ShapeTransform(shape).toShape(world.toLocal(id.body, point));
    return encloses(polygon->vertices, own) &&
           shape.scale * length(planar::nearestOnOutline(polygon->vertices, own) - own) > skin;
}

bool goesAnywhere(Vec2 travel) {
    planar::requireFinite("the travel", travel);
    planar::requireFinite("the travel's length", length(travel));
    return length(travel) > 0;
}

/// Gathers a hit for each part that a ray meets, in no order.
class Ray {
public:
    Ray(const World& world, Vec2 origin, Vec2 travel, const QueryFilter& filter)
        : world_(world), filter_(filter), origin_(origin), travel_(travel) {
        planar::requireFinite("the ray's origin", origin);
        length_ = goesAnywhere(travel) ? length(travel) : 0;
    }

    std::vector<CastHit> allHits() {
        search(0, length_);
        return std::move(hits_);
    }

    /// Among them is the first. The search goes by stretches that grow, so its cost goes by the
    /// distance to that hit, and not by the ray's length.
    std::vector<CastHit> nearHits() {
        double done = 0;
        const auto isFound = [&](const CastHit& hit) { return hit.distance < done; };
        while (done < length_ && std::ranges::none_of(hits_, isFound)) {
            const double next = std::min(4 * done + 1, length_);
            search(std::exchange(done, next), next);
        }
        return std::move(hits_);
    }

private:
    void search(double from, double to) {
        if (from == to) {
            return;
        }
        const Convex mover = pointPart(origin_);
        const Vec2 way = travel_ / length_;
        const Bounds start = boundsOf(pointPart(origin_ + from * way));
        const double rounding = 1e-12 * (to + length(origin_));
        const auto meet = [&](ShapeId shape, const Convex& part) {
            const Separation gap = separationOf(part, mover);
            if (gap.distance <= 1e-12 && isWithin(world_, shape, origin_, gap.distance)) {
                skipped_.push_back(shape);
            } else if (auto hit = castPart(part, mover, travel_, gap)) {
                hit->shape = shape;
                hits_.push_back(*hit);
            }
        };
        visit(world_, start.padded(rounding), (to - from) * way, filter_, meet);
        std::erase_if(hits_, [&](const CastHit& hit) {
            return std::ranges::find(skipped_, hit.shape) != skipped_.end();
        });
    }

    const World& world_;
    const QueryFilter& filter_;
    Vec2 origin_;
    Vec2 travel_;
    double length_ = 0;
    std::vector<CastHit> hits_;
    std::vector<ShapeId> skipped_; // those that it starts inside
};

struct SeamHit {
    CastHit hit{};
    ShapeId cover{};
};

/// In no order.
struct ShapeHits {
    std::vector<CastHit> open{};
    std::vector<SeamHit> seams{};
};

/// A part that is touched at a seam is met by its nearest open face, if at all.
void castAtTile(const Tile& tile, const Convex& mover, Vec2 travel, CastHit hit, ShapeHits& hits) {
    const Convex there = transformed(mover, {.position = hit.fraction * travel});
    hit.normal = tile.snapped(hit.normal);
    const std::optional<ShapeId> cover = tile.coverOf(there, hit);
    const std::optional<Vec2> open = cover ? tile.nearestOpenFace(there) : hit.normal;
    if (open && opposes(*open, travel)) {
        hit.normal = *open;
        hits.open.push_back(hit);
    } else if (cover && opposes(hit.normal, travel)) {
        hits.seams.push_back({hit, *cover});
    }
}

ShapeHits shapeHits(const World& world, std::span<const Convex> movers, Vec2 travel,
                    const QueryFilter& filter) {
    ShapeHits hits;
    if (!goesAnywhere(travel)) {
        return hits;
    }
    for (const Convex& mover : movers) {
        std::vector<std::pair<Convex, CastHit>> touches;
        visit(world, boundsOf(mover), travel, filter, [&](ShapeId shape, const Convex& part) {
            const Separation start = separationOf(part, mover);
            // The shortest way out of a part may be through a seam, so it settles nothing yet.
            auto hit = start.distance <= 1e-12
                           ? CastHit{.point = start.pointA, .normal = start.normal}
                           : castPart(part, mover, travel, start);
            if (hit) {
                hit->shape = shape;
                touches.emplace_back(part, *hit);
            }
        });
        for (const auto& [part, hit] : touches) {
            castAtTile(Tile(world, filter, hit.shape, part), mover, travel, hit, hits);
        }
    }
    return hits;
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

/// A mover that has gone into a shape goes on through its seams, into those behind it.
std::vector<CastHit> withHitsBehind(ShapeHits hits) {
    std::set<ShapeId> entered;
    for (const CastHit& hit : hits.open) {
        entered.insert(hit.shape);
    }
    const double first = firstOf(hits.open).value_or(CastHit{}).distance;
    std::ranges::sort(hits.seams, isNearer, &SeamHit::hit);
    for (const auto& [hit, cover] : hits.seams) {
        if (hit.distance > first && entered.contains(cover) && entered.insert(hit.shape).second) {
            hits.open.push_back(hit);
        }
    }
    return std::move(hits.open);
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
    return search::firstOf(search::Ray(world, origin, travel, filter).nearHits());
}

std::vector<CastHit> castRayAll(const World& world, Vec2 origin, Vec2 travel,
                                const QueryFilter& filter) {
    return search::firstOnEachShape(search::Ray(world, origin, travel, filter).allHits());
}

std::optional<CastHit> castShape(const World& world, const ShapeDef& shape, const Pose& pose,
                                 Vec2 travel, const QueryFilter& filter) {
    return search::firstOf(
        search::shapeHits(world, search::partsAt(shape, pose), travel, filter).open);
}

std::vector<CastHit> castShapeAll(const World& world, const ShapeDef& shape, const Pose& pose,
                                  Vec2 travel, const QueryFilter& filter) {
    return search::firstOnEachShape(search::withHitsBehind(
        search::shapeHits(world, search::partsAt(shape, pose), travel, filter)));
}

} // namespace fulcrum
