// Seeded mechanisms, and seeded edits of them.
#pragma once

#include "kit.hpp"

namespace fulcrum::kit {

/// A joint that holds in the bodies' present places. Unless `powered`, it can only take energy
/// away.
inline JointDef randomJoint(World& world, Dice& dice, BodyId a, BodyId b, bool powered,
                            double size = 1) {
    const Vec2 ofB = world.state(b).centre;
    const Vec2 ofA = a == ground ? ofB + size * Vec2{0, 1.2} : world.state(a).centre;
    const Vec2 at = lerp(ofA, ofB, 0.5) + dice.point(0.3 * size);
    const double speed = powered ? dice.between(-4, 4) : 0;
    const double effort = dice.chance(0.2) ? infinity : dice.between(0, 200);
    const bool limit = dice.chance(0.5);
    const bool motor = dice.chance(0.3);
    const double low = -dice.between(0, 1);
    const double high = dice.between(0, 1);
    const Vec2 axis = rotate(rotation(dice.between(0, 7)), {1, 0});
    const double ratio = dice.between(0.5, 3) * (dice.chance(0.5) ? 1 : -1);
    const std::array<JointKind, 14> kinds{
        Pivot{{}, limit, low, high, motor, speed, effort},
        Pivot{},
        Distance{},
        Rope{},
        Line{axis, size * low, size * high},
        Prismatic{axis, {}, limit, size * low, size * high, motor, speed, effort},
        Wheel{axis, powered ? 3.0 : 0.0, 0.5, true, size * low, size * high, motor, speed, effort},
        Weld{},
        Angle{.ratio = ratio},
        Motor{.ratio = ratio, .rate = speed},
        Pulley{.groundA = at + size * Vec2{-1, 3},
               .groundB = at + size * Vec2{1, 3},
               .ratio = std::abs(ratio)},
        Friction{},
        powered ? JointKind{Servo{}} : Weld{},
        powered ? JointKind{Mouse{}} : Pivot{}};
    JointDef def{.kind = dice.pick(kinds), .bodyA = a, .bodyB = b, .ignore = true};
    const bool spans = std::holds_alternative<Distance>(def.kind) ||
                       std::holds_alternative<Rope>(def.kind) ||
                       std::holds_alternative<Pulley>(def.kind);
    if (spans) {
        def.anchorA = a == ground ? ofA : Vec2{};
        def.anchorB = dice.point(0.2 * size);
    } else {
        def.anchor = at;
    }
    def.stiff = !powered || dice.chance(0.7);
    def.frequency = dice.between(0.5, 40);
    def.damping = dice.between(0.1, 2);
    def.maxForce = effort;
    def.maxTorque = effort;
    def.breakUnderForce = dice.chance(0.1);
    return def;
}

inline void addRandomGear(World& world, Dice& dice, std::vector<JointId> drivers) {
    std::erase_if(drivers, [&](JointId joint) {
        const JointKind& kind = world.def(joint).kind;
        return !std::holds_alternative<Pivot>(kind) && !std::holds_alternative<Prismatic>(kind);
    });
    if (drivers.size() > 1) {
        const JointId other = drivers[1 + dice.below(drivers.size() - 1)];
        world.add(JointDef{.kind = Gear{drivers[0], other, dice.between(-3, -0.3)}});
    }
}

/// A tree with a few loops, of masses up to 10,000 to 1.
inline World randomMechanism(Dice& dice, bool powered, bool colliding) {
    World world = worldWith();
    std::vector<BodyId> bodies{ground};
    const std::size_t count = 2 + dice.below(10);
    for (std::size_t i = 0; i < count; ++i) {
        const BodyId parent = dice.chance(0.6) ? bodies.back() : dice.pick(bodies);
        const Vec2 at = world.state(parent).centre + rotate(rotation(dice.between(0, 7)), {1.2, 0});
        const Geometry shape = dice.chance(0.5) ? Geometry{Circle{0.3}} : Box{{0.8, 0.2}};
        bodies.push_back(
            world.add(BodyDef{.position = at,
                              .angle = dice.between(-3, 3),
                              .mass = std::pow(10, dice.between(0, 4)),
                              .shapes = {{.geometry = shape, .masks = colliding ? 1U : 0U}}}));
        world.add(randomJoint(world, dice, parent, bodies.back(), powered));
    }
    for (std::size_t loops = dice.below(3); loops > 0; --loops) {
        const std::size_t second = 1 + dice.below(count);
        world.add(randomJoint(world, dice, bodies[dice.below(second)], bodies[second], powered));
    }
    if (dice.chance(0.3)) {
        addRandomGear(world, dice, world.joints());
    }
    if (colliding) {
        fixed(world, {0, -5}, {.geometry = Box{{100, 1}}});
    }
    return world;
}

/// Anything that a user might do, contradictions too.
inline void randomEdit(World& world, Dice& dice) {
    const std::vector<BodyId> bodies = world.bodies();
    std::vector<JointId> joints = world.joints();
    std::ranges::copy(world.removedJoints(), std::back_inserter(joints));
    if (bodies.size() < 2 || joints.empty()) {
        return;
    }
    const BodyId body = dice.pick(bodies);
    const JointId joint = dice.pick(joints);
    BodyDef bodyDef = world.def(body);
    JointDef jointDef = world.def(joint);
    WorldDef worldDef = world.def();
    switch (dice.below(13)) {
    case 0:
        return world.remove(joint);
    case 1:
        return world.remove(body);
    case 2:
        return world.teleport(body, bodyDef.position + dice.point(2), dice.between(-4, 4));
    case 3:
        return world.applyImpulse(body, world.state(body).mass * dice.point(5));
    case 4:
        world.add(randomJoint(world, dice, ground, body, true));
        return;
    case 5:
        jointDef.active = !jointDef.active;
        break;
    case 6:
        jointDef.stiff = !jointDef.stiff;
        break;
    case 7:
        jointDef.anchorA = *jointDef.anchorA + dice.point(1);
        break;
    case 8:
        bodyDef.mass = std::pow(10, dice.between(0, 4));
        break;
    case 9:
        bodyDef.type = static_cast<BodyType>(dice.below(3));
        break;
    case 10:
        bodyDef.enabled = !bodyDef.enabled;
        break;
    case 11:
        worldDef.scale = dice.between(60, 160) * Vec2{1, 1};
        break;
    default:
        worldDef.sleep = !worldDef.sleep;
        break;
    }
    world.set(body, bodyDef);
    world.set(joint, jointDef);
    world.set(worldDef);
}

} // namespace fulcrum::kit
