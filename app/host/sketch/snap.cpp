#include "host/sketch/snap.hpp"

#include <utility>

namespace fulcrum::sketch {

double rounded(double value, double step) {
    return step > 0 ? tidy(step * std::round(value / step)) : value;
}

Vec2 rounded(Vec2 point, double step) { return {rounded(point.x, step), rounded(point.y, step)}; }

double roughly(double value) {
    if (value == 0 || !std::isfinite(value)) {
        return value;
    }
    const double exponent = std::floor(logarithm(std::abs(value)) / std::numbers::ln10) - 1;
    const double tens = power(10, std::abs(exponent));
    return exponent < 0 ? std::round(value * tens) / tens : std::round(value / tens) * tens;
}

Vec2 shapeToBody(const ShapeDef& shape, Vec2 point) {
    return shape.scale * (shape.offset + rotate(rotation(shape.angle), point));
}

Vec2 bodyToShape(const ShapeDef& shape, Vec2 point) {
    return unrotate(rotation(shape.angle), point / shape.scale - shape.offset);
}

std::vector<Vec2> cornersOf(const ShapeDef& shape) {
    std::vector<Vec2> corners = std::visit(
        [](const auto& geometry) -> std::vector<Vec2> {
            if constexpr (requires { geometry.vertices; }) {
                return geometry.vertices;
            } else if constexpr (requires { geometry.a; }) {
                return {geometry.a, geometry.b};
            } else if constexpr (requires { geometry.size; }) {
                const Vec2 half = geometry.size / 2;
                return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
            } else {
                return {};
            }
        },
        shape.geometry);
    for (Vec2& corner : corners) {
        corner = shapeToBody(shape, corner);
    }
    return corners;
}

Snapped snap(const World& world, Vec2 point, const Snapping& snapping) {
    Snapped best{rounded(point, snapping.grid)};
    double nearest = snapping.reach;
    const auto consider = [&](Vec2 place, Snapped::To to, BodyId body) {
        if (length(place - point) < nearest) {
            nearest = length(place - point);
            best = {tidy(place), to, body};
        }
    };
    const Bounds around = Bounds{point, point}.padded(snapping.reach);
    BodyId last;
    for (const ShapeId shape : shapesIn(world, around, QueryFilter::everything())) {
        if (snapping.passOver && snapping.passOver(shape.body)) {
            continue;
        }
        const BodyState body = world.state(shape.body);
        if (snapping.centres) {
            consider(body.centre, Snapped::To::Centre, shape.body);
        }
        if (snapping.corners) {
            for (const Vec2 corner : cornersOf(world.shape(shape))) {
                consider(body.pose.toWorld(corner), Snapped::To::Corner, shape.body);
            }
        }
        if (snapping.centres && std::exchange(last, shape.body) != shape.body) {
            for (const JointId joint : world.jointsOf(shape.body)) {
                const JointDef& def = world.def(joint);
                // A pin that holds what is being moved would follow it.
                const bool moves = snapping.passOver &&
                                   (snapping.passOver(def.bodyA) || snapping.passOver(def.bodyB));
                if (traitsOf(def.kind).axle && !moves) {
                    consider(world.state(joint).anchorB, Snapped::To::Centre, shape.body);
                }
            }
        }
    }
    return best;
}

Spot spotAt(const World& world, Vec2 pointer, const Snapped& snapped, double reach,
            const std::function<bool(BodyId)>& passOver) {
    Spot spot;
    QueryFilter others = QueryFilter::everything();
    others.accept = [&](ShapeId shape) { return !passOver || !passOver(shape.body); };
    if (const auto shape = pickShape(world, pointer, reach, others)) {
        spot.body = shape->body;
    } else if (snapped.body) {
        spot.body = snapped.body;
    }
    spot.local = tidy(world.toLocal(spot.body, snapped.point));
    others.except = spot.body;
    others.sensors = others.fluids = false;
    if (const auto shape = pickShape(world, snapped.point, reach, others)) {
        spot.under = shape->body;
    }
    return spot;
}

} // namespace fulcrum::sketch
