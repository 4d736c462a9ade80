// Seeded worlds with some of everything in them, and edits of every kind.
#pragma once

#include "engine/solver/careless_scene.hpp"

#include <fulcrum/fulcrum.hpp>

namespace fulcrum::kit {

inline ShapeDef randomShape(Dice& dice, double reach) {
    const std::array<Geometry, 5> shapes{
        Circle{0.3}, Box{{0.8, 0.4}}, Capsule{{-0.3, 0}, {0.3, 0}, 0.1},
        Polygon{{{0, 0}, {1, 0}, {1, 0.3}, {0.3, 0.3}, {0.3, 1}, {0, 1}}},
        Chain{{{-1, 0.2}, {0, 0}, {1, 0.3}}}};
    return {.geometry = dice.pick(shapes),
            .offset = dice.point(reach),
            .restitution = dice.chance(0.2) ? 0.6 : 0,
            .sensor = dice.chance(0.1),
            .oneWay = dice.chance(0.05),
            .userData = dice.below(1000)};
}

/// A tiled floor, a pool, a paddle, a mechanism, a clump at one point, loose things and a shot.
inline World busyWorld(Dice& dice, int loose) {
    World world = randomMechanism(dice, true, true);
    BodyDef floor{.name = "floor", .type = BodyType::Static, .position = {0, -4}};
    for (int i = -6; i < 6; ++i) {
        floor.shapes.push_back({.geometry = Box{}, .offset = {1.0 * i, 0}});
    }
    world.add(floor);
    fixed(world, {3, -3}, {.geometry = Box{{3, 1}}, .fluid = true});
    world.add(BodyDef{.type = BodyType::Kinematic,
                      .position = {-4, -2.5},
                      .angularVelocity = 1,
                      .shapes = {{.geometry = Box{{2, 0.2}}}}});
    for (int i = 0; i < loose; ++i) {
        const Vec2 at = i % 2 == 0 ? Vec2{1, -1} : dice.point(3);
        world.add(BodyDef{.position = at, .shapes = {randomShape(dice, 0)}});
    }
    solid(world, {-30, -3}, {.geometry = Circle{0.02}}, 0.1, {300, 0});
    return world;
}

inline void randomShapeEdit(World& world, Dice& dice) {
    const BodyId body = dice.pick(world.bodies());
    const std::size_t count = world.shapes(body).size();
    if (count == 0 || dice.chance(0.35)) {
        world.add(body, randomShape(dice, 1));
        return;
    }
    const ShapeHandle shape = world.handleOf({body, static_cast<std::uint32_t>(dice.below(count))});
    if (dice.chance(0.4)) {
        world.remove(shape);
    } else if (dice.chance(0.5)) {
        world.set(shape, randomShape(dice, 1));
    } else {
        world.edit(shape, [&](ShapeDef& def) {
            def.density = dice.between(1, 5);
            def.masks = dice.chance(0.2) ? 0 : allLayers;
        });
    }
}

/// A step, and now and then edits, after which the next step has more to catch up on.
inline void stepWithEdits(World& world, Dice& dice) {
    world.step();
    while (dice.chance(0.15)) {
        if (dice.chance(0.6)) {
            randomShapeEdit(world, dice);
        } else if (dice.chance(0.3)) {
            world.applyForce(dice.pick(world.bodies()), dice.point(50), dice.point(1));
        } else {
            randomEdit(world, dice);
        }
    }
}

} // namespace fulcrum::kit
