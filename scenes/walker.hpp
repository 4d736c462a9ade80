// A character who walks and jumps. It has no friction: its speed is steered against the ground's.
#pragma once

#include "exhibit.hpp"

namespace fulcrum::kit::walker {

inline constexpr double halfHeight = 0.45;
inline constexpr double gravityScale = 2;

/// Adds `hero`, standing at `feet`. Shape 0 is its body.
inline BodyId add(World& world, Vec2 feet) {
    return addBody(
        world, "hero", feet + Vec2{0, halfHeight}, palette::orange,
        {rod({0, -0.2}, {0, 0.2}, 0.25, {.friction = 0})},
        {.gravityScale = gravityScale, .fixedRotation = true, .canSleep = false, .mass = 4});
}

struct Footing {
    BodyId body{};
    Vec2 normal{};
    Vec2 velocity{}; ///< of the surface, with that of a conveyor
};

/// What a body stands on: the most level of its contacts, if that is not too steep.
inline std::optional<Footing> footingOf(const World& world, BodyId hero) {
    std::optional<Footing> best;
    for (const Contact& contact : world.contactsOf(hero)) {
        const ShapeId other = contact.a.body == hero ? contact.b : contact.a;
        const Vec2 normal = contact.a.body == hero ? -contact.normal : contact.normal;
        const Vec2 velocity = world.state(other.body).velocityAt(contact.points[0].position) -
                              world.shape(other).surfaceSpeed * perp(normal);
        const bool leaving = dot(world.state(hero).velocity - velocity, normal) > 2 * unitOf(world);
        if (!leaving && normal.y > (best ? best->normal.y : 0.6)) {
            best = {other.body, normal, velocity};
        }
    }
    return best;
}

struct Stride {
    double speed = 0;      ///< to the right
    double jumpHeight = 0; ///< 0 stays on the ground
};

inline void move(World& world, BodyId hero, const std::optional<Footing>& footing, Stride stride) {
    const BodyState state = world.state(hero);
    const double unit = unitOf(world);
    const Vec2 gravity = gravityScale * world.def().gravity;
    const Vec2 forward = footing ? -perp(footing->normal) : Vec2{1, 0};
    const Vec2 carried = footing ? footing->velocity : Vec2{};

    const double most = (footing ? 40 : 14) * unit * world.def().timeStep;
    const double wanted = unit * stride.speed - dot(state.velocity - carried, forward);
    Vec2 change = std::clamp(wanted, -most, most) * forward;
    if (footing && stride.jumpHeight > 0) {
        change.y = std::sqrt(2 * length(gravity) * unit * stride.jumpHeight) - state.velocity.y;
    } else if (footing) {
        world.applyForce(hero, -state.mass * dot(gravity, forward) * forward); // stand on a slope
    }
    world.applyImpulse(hero, state.mass * change);
}

inline void drawFace(const Sheet& sheet, double heading) {
    if (const auto hero = sheet.pose("hero")) {
        for (const double x : {-0.075, 0.075}) {
            const Vec2 eye = hero->toWorld({x + 0.08 * heading, 0.2});
            sheet.circle(eye, 0.065, {.colour = 0xFFFFFF, .width = 0, .fill = true});
            sheet.circle(eye + Vec2{0.02 * heading, 0}, 0.03,
                         {.colour = 0x20242B, .width = 0, .fill = true});
        }
    }
}

} // namespace fulcrum::kit::walker
