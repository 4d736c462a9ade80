#include "query/search.hpp"

#include <fmt/core.h>

namespace fulcrum::search {
namespace {

bool seesType(const QueryFilter& filter, BodyType type) {
    if (type == BodyType::Dynamic) {
        return filter.dynamicBodies;
    }
    return type == BodyType::Static ? filter.staticBodies : filter.kinematicBodies;
}

bool sees(const World& world, const QueryFilter& filter, const ShapeDef& probe, ShapeId id) {
    const ShapeDef& shape = world.shape(id);
    const bool wanted = (!shape.sensor && !shape.fluid) || (shape.sensor && filter.sensors) ||
                        (shape.fluid && filter.fluids);
    const bool anyType = filter.dynamicBodies && filter.staticBodies && filter.kinematicBodies;
    return wanted && id.body != filter.except &&
           (filter.bypassLayers || filtersMeet(probe, shape)) &&
           (anyType || seesType(filter, world.state(id.body).type)) &&
           (!filter.accept || filter.accept(id));
}

} // namespace

void visit(const World& world, const Bounds& region, Vec2 travel, const QueryFilter& filter,
           const Visitor& visitor) {
    const ShapeDef probe{.layers = filter.layers, .masks = filter.masks, .group = filter.group};
    const auto filtered = [&](ShapeId shape, const Convex& part) {
        if (sees(world, filter, probe, shape)) {
            visitor(shape, part);
        }
        return true;
    };
    if (travel == Vec2{}) {
        world.visitParts(region, filtered);
    } else {
        world.visitParts(region, travel, filtered);
    }
}

std::vector<Convex> partsAt(const ShapeDef& shape, const Pose& pose) {
    planar::requireFinite("the pose's position", pose.position);
    const Vec2 turn{pose.rotation.c, pose.rotation.s};
    if (!(std::abs(dot(turn, turn) - 1) < 1e-5)) {
        throw Error(fmt::format("the pose's rotation must be a cosine and a sine, not ({}, {}): "
                                "make it with rotation(angle)",
                                turn.x, turn.y));
    }
    std::vector<Convex> parts = convexParts(shape);
    for (Convex& part : parts) {
        part = transformed(part, pose);
    }
    return parts;
}

} // namespace fulcrum::search
