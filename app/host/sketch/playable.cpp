#include "host/sketch/playable.hpp"

#include "host/sketch/shapes.hpp"
#include "host/sketch/snap.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum::sketch {
namespace {

bool isSolid(const ShapeDef& shape) { return !shape.sensor && !shape.fluid; }

Bounds solidBoundsOf(const World& world, BodyId body) {
    Bounds box;
    for (const ShapeDef& shape : world.shapes(body)) {
        for (const Convex& part : isSolid(shape) ? convexParts(shape) : std::vector<Convex>{}) {
            box.include(boundsOf(transformed(part, world.state(body).pose)));
        }
    }
    return box;
}

/// The radius of a dynamic body that is round about that point, or else 0.
double wheelRadius(const World& world, BodyId body, Vec2 anchor) {
    for (const ShapeDef& shape : world.shapes(body)) {
        const auto* circle = std::get_if<Circle>(&shape.geometry);
        const double radius =
            circle != nullptr && isSolid(shape) ? shape.scale * circle->radius : 0;
        if (world.state(body).type == BodyType::Dynamic &&
            length(anchor - shape.scale * shape.offset) < 0.3 * radius) {
            return radius;
        }
    }
    return 0;
}

struct DrivenWheel {
    JointId joint{};
    BodyId body{};
    double radius = 0;
    double sense = 1; ///< of the motor, for the wheel to turn counter-clockwise
};

std::vector<DrivenWheel> wheelsOf(const World& world) {
    std::vector<DrivenWheel> wheels;
    for (const JointId joint : world.joints()) {
        const JointDef& def = world.def(joint);
        if (!traitsOf(def.kind).axle || !traitsOf(def.kind).hasMotor || !def.active) {
            continue;
        }
        const double ofA = wheelRadius(world, def.bodyA, def.anchorA.value_or(Vec2{}));
        const double ofB = wheelRadius(world, def.bodyB, def.anchorB.value_or(Vec2{}));
        const BodyId frame = ofB > 0 ? def.bodyA : def.bodyB;
        if (std::max(ofA, ofB) > 0 && world.state(frame).type == BodyType::Dynamic) {
            wheels.push_back(ofB > 0 ? DrivenWheel{joint, def.bodyB, ofB}
                                     : DrivenWheel{joint, def.bodyA, ofA, -1});
        }
    }
    return wheels;
}

} // namespace

std::optional<BodyDef> floorFor(const World& world) {
    Bounds moving;
    std::vector<BodyId> fixed;
    std::uint32_t layers = 0;
    for (const BodyId body : world.bodies()) {
        const std::span<const ShapeDef> shapes = world.shapes(body);
        if (std::ranges::none_of(shapes, isSolid)) {
            continue;
        }
        if (world.state(body).type != BodyType::Dynamic) {
            fixed.push_back(body);
            continue;
        }
        moving.include(solidBoundsOf(world, body));
        for (const ShapeDef& shape : shapes) {
            layers |= isSolid(shape) ? shape.masks : 0;
        }
    }
    const auto isUnder = [&](BodyId body) { return world.bounds(body).min.y < moving.centre().y; };
    const auto isHung = [&](JointId joint) {
        return world.def(joint).bodyA == ground || world.def(joint).bodyB == ground;
    };
    if (moving.empty() || world.def().gravity.y >= 0 || std::ranges::any_of(fixed, isUnder) ||
        std::ranges::any_of(world.joints(), isHung)) {
        return {};
    }
    const double size = roughly(std::max(moving.size().x, moving.size().y));
    const Vec2 top{moving.centre().x, moving.min.y - 0.05 * size};
    BodyDef floor = boxBetween(top - size * Vec2{100, 1}, top + size * Vec2{100, 0},
                               {.friction = 1, .fixed = true});
    floor.name = "floor";
    floor.shapes.front().layers = layers;
    return floor;
}

std::vector<host::KeyBinding> arrowsForWheels(const World& world) {
    const std::vector<DrivenWheel> wheels = wheelsOf(world);
    const double gravity = std::max(length(world.def().gravity), 1.0);
    std::vector<host::KeyBinding> keys;
    for (const DrivenWheel& wheel : wheels) {
        const Compound vehicle = mechanismOf(world, wheel.body);
        double mass = 0;
        for (const BodyId body : vehicle.bodies) {
            mass += world.state(body).mass;
        }
        const auto count = std::ranges::count_if(wheels, [&](const DrivenWheel& other) {
            return std::ranges::count(vehicle.bodies, other.body) > 0;
        });
        // Enough for a slope of one in three, and too little to flip it.
        const double torque =
            roughly(0.4 * mass * gravity * wheel.radius / static_cast<double>(count));
        const double speed = roughly(5 * std::sqrt(gravity / wheel.radius));
        const Path most{wheel.joint, "maxMotorTorque"};
        const double own = readNumber(world, most);
        for (const auto& [key, sign] : {std::pair(sdk::Key::Left, 1), {sdk::Key::Right, -1}}) {
            keys.push_back({key, {wheel.joint, "motorSpeed"}, sign * wheel.sense * speed});
            if (own < torque || std::isinf(own)) {
                keys.push_back({key, most, torque});
            }
        }
    }
    return keys;
}

} // namespace fulcrum::sketch
