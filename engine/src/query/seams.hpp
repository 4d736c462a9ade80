// Parts that abut are one surface to a cast: the faces and corners between them are not met.
#pragma once

#include "base/tolerances.hpp"
#include "query/search.hpp"

namespace fulcrum::search {

/// One part as a piece of a surface, which takes in the solid parts of its body, and for a static
/// body those of all static bodies.
class Tile {
public:
    Tile(const World& world, const QueryFilter& filter, ShapeId shape, const Convex& part)
        : world_(world), filter_(filter), shape_(shape), part_(part) {}

    /// The normal of the face that `normal` is all but equal to, or else itself. Rounding tilts a
    /// grazing hit on a corner by the root of its error.
    [[nodiscard]] Vec2 snapped(Vec2 normal) const {
        const auto side = sideAlong(normal);
        return side ? normalOf(*side) : normal;
    }

    /// The neighbour that hides the place where `mover` touches the part.
    [[nodiscard]] std::optional<ShapeId> coverOf(const Convex& mover, const CastHit& hit) const {
        if (part_.count < 2 || !isSolid(shape_)) {
            return {};
        }
        if (const auto side = sideAlong(hit.normal)) {
            return coverOfFace(*side, mover);
        }
        // A corner is none of the surface's if a neighbour meets it and reaches farther.
        const double reach = reachOf(part_, hit.normal) + planar::noiseOf(part_.core()) / 100;
        return neighbourAt(hit.point, seamWidth,
                           [&](const Convex& other) { return reachOf(other, hit.normal) > reach; });
    }

    /// The normal of the uncovered face that `mover` is least far behind.
    [[nodiscard]] std::optional<Vec2> nearestOpenFace(const Convex& mover) const {
        std::optional<Vec2> best;
        double least = infinity;
        for (std::size_t side = 0; side < part_.count; ++side) {
            const Vec2 normal = normalOf(side);
            const double depth = reachOf(mover, -normal) + reachOf(part_, normal);
            if (depth < least && !coverOfFace(side, mover)) {
                best = normal;
                least = depth;
            }
        }
        return best;
    }

private:
    static constexpr double seamWidth = detail::seamWidth;

    /// How far a part extends along a unit vector.
    static double reachOf(const Convex& convex, Vec2 way) {
        const auto along = [&](Vec2 vertex) { return dot(vertex, way); };
        return along(std::ranges::max(convex.core(), {}, along)) + convex.radius;
    }

    [[nodiscard]] Vec2 endOf(std::size_t side) const {
        return part_.vertices[(side + 1) % part_.count];
    }
    [[nodiscard]] Vec2 normalOf(std::size_t side) const {
        return planar::outward(part_.vertices[side], endOf(side));
    }
    [[nodiscard]] std::optional<std::size_t> sideAlong(Vec2 normal) const {
        for (std::size_t side = 0; side < part_.count && part_.count > 1; ++side) {
            if (length(normalOf(side) - normal) < 1e-5) {
                return side;
            }
        }
        return {};
    }
    [[nodiscard]] bool isSolid(ShapeId id) const {
        return !world_.shape(id).sensor && !world_.shape(id).fluid;
    }
    [[nodiscard]] bool isStatic(ShapeId id) const {
        return world_.state(id.body).type == BodyType::Static;
    }

    /// Of several, the one with the least handle.
    template <class Test>
    [[nodiscard]] std::optional<ShapeId> neighbourAt(Vec2 point, double within,
                                                     const Test& test) const {
        std::optional<ShapeId> found;
        visit(world_, Bounds{point, point}.padded(within), {}, filter_,
              [&](ShapeId id, const Convex& other) {
                  const bool joined = id.body == shape_.body || (isStatic(id) && isStatic(shape_));
                  if (joined && isSolid(id) && test(other) &&
                      separationOf(other, pointPart(point)).distance <= within) {
                      found = std::min(found.value_or(id), id);
                  }
              });
        return found;
    }

    /// What lies just outside a face, if it is solid at the ends and the middle of the stretch that
    /// `mover` is abreast of.
    [[nodiscard]] std::optional<ShapeId> coverOfFace(std::size_t side, const Convex& mover) const {
        const Vec2 from = part_.vertices[side];
        const Vec2 normal = normalOf(side);
        const Vec2 along = perp(normal);
        const double width = dot(endOf(side) - from, along);
        const double seam = std::min(seamWidth, width / 4);
        const double low = -reachOf(mover, -along) - dot(from, along);
        const double high = reachOf(mover, along) - dot(from, along);
        const auto coverAt = [&](double place) {
            const Vec2 probe = from + std::clamp(place, seam, width - seam) * along +
                               (part_.radius + seam) * normal;
            return neighbourAt(probe, 0, [](const Convex&) { return true; });
        };
        return coverAt(low) && coverAt(high) ? coverAt((low + high) / 2) : std::nullopt;
    }

    const World& world_;
    const QueryFilter& filter_;
    ShapeId shape_;
    const Convex& part_;
};

} // namespace fulcrum::search
