#include "query/search.hpp"

#include <fmt/core.h>

namespace fulcrum::search {
namespace {

void addOverlapping(const World& world, std::span<const Convex> probes, const QueryFilter& filter,
                    std::vector<ShapeId>& found) {
    for (const Convex& probe : probes) {
        const Bounds box = boundsOf(probe);
        // Rounding must not open a crack between two parts of one shape.
        const double slack = 1e-12 + 1e-15 * length(box.centre());
        visit(world, box.padded(slack), {}, filter, [&](ShapeId shape, const Convex& part) {
            if (separationOf(part, probe).distance <= slack) {
                found.push_back(shape);
            }
        });
    }
}

template <class Id> std::vector<Id> eachOnce(std::vector<Id> ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

std::vector<ShapeId> overlapping(const World& world, std::span<const Convex> probes,
                                 const QueryFilter& filter) {
    std::vector<ShapeId> found;
    addOverlapping(world, probes, filter, found);
    return eachOnce(std::move(found));
}

} // namespace
} // namespace fulcrum::search

namespace fulcrum {

std::vector<ShapeId> shapesAt(const World& world, Vec2 point, const QueryFilter& filter) {
    planar::requireFinite("the point", point);
    return search::overlapping(world, std::array{search::pointPart(point)}, filter);
}

std::vector<ShapeId> shapesIn(const World& world, const Bounds& box, const QueryFilter& filter) {
    if (box == Bounds{}) {
        return {};
    }
    planar::requireFinite("the box's min", box.min);
    planar::requireFinite("the box's max", box.max);
    if (box.empty()) {
        throw Error(fmt::format("the box's min ({}, {}) must not be above its max ({}, {})",
                                box.min.x, box.min.y, box.max.x, box.max.y));
    }
    std::vector<ShapeId> found;
    search::visit(world, box, {}, filter, [&](ShapeId shape, const Convex& part) {
        // Only the box's share near the part matters, and a vast one would cost the part its
        // digits.
        const Bounds near = boundsOf(part).padded(1);
        const Vec2 low{std::max(box.min.x, near.min.x), std::max(box.min.y, near.min.y)};
        const Vec2 high{std::min(box.max.x, near.max.x), std::min(box.max.y, near.max.y)};
        Convex probe{.vertices = {low, high}, .count = low == high ? 1U : 2U};
        if (low.x < high.x && low.y < high.y) {
            probe = {.vertices = {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, .count = 4};
        }
        if (box.overlaps(near) && separationOf(part, probe).distance <= 1e-12) {
            found.push_back(shape);
        }
    });
    return search::eachOnce(std::move(found));
}

std::vector<ShapeId> shapesOverlapping(const World& world, const ShapeDef& shape, const Pose& pose,
                                       const QueryFilter& filter) {
    return search::overlapping(world, search::partsAt(shape, pose), filter);
}

std::vector<ShapeId> shapesOverlapping(const World& world, BodyId body, const QueryFilter& filter) {
    std::vector<ShapeId> found;
    for (const ShapeDef& shape : world.shapes(body)) {
        search::addOverlapping(world, search::partsAt(shape, world.state(body).pose), filter,
                               found);
    }
    std::erase_if(found, [&](ShapeId shape) { return shape.body == body; });
    return search::eachOnce(std::move(found));
}

std::vector<BodyId> bodiesOf(std::span<const ShapeId> shapes) {
    std::vector<BodyId> bodies;
    bodies.reserve(shapes.size());
    for (const ShapeId shape : shapes) {
        bodies.push_back(shape.body);
    }
    return search::eachOnce(std::move(bodies));
}

} // namespace fulcrum
