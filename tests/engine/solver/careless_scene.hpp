// Seeded mechanisms with nothing to power them, drawn with no care at all: their bodies collide and
// overlap, and their joints are doubled and misplaced.
#pragma once

#include "random_mechanism.hpp"

namespace fulcrum::kit {

struct CarelessScene {
    double size = 1;   ///< of a body, roughly
    bool tidy = false; ///< nothing overlaps at the start, and every joint holds
    Vec2 origin{};
    std::vector<BodyId> bodies{};
    std::vector<JointId> joints{};

    /// Adds a floor and a few mechanisms. The same dice give the same scene at any size and origin.
    void build(World& world, Dice& dice) {
        fixed(world, origin + size * Vec2{0, -10}, {.geometry = Box{size * Vec2{400, 8}}});
        const std::size_t mechanisms = 1 + dice.below(3);
        for (std::size_t i = 0; i < mechanisms; ++i) {
            addMechanism(world, dice,
                         origin + size * Vec2{dice.between(-1, 1), 2.0 * static_cast<double>(i)});
        }
    }

private:
    void addMechanism(World& world, Dice& dice, Vec2 start) {
        std::vector<BodyId> own;
        for (std::size_t left = 2 + dice.below(8); left > 0; --left) {
            const BodyId parent = own.empty()        ? ground
                                  : dice.chance(0.6) ? own.back()
                                                     : dice.pick(own);
            const Vec2 from = own.empty() ? start : world.state(parent).centre;
            const std::optional<BodyId> body = addBody(world, dice, from);
            if (body && (!own.empty() || dice.chance(0.3))) {
                addJoint(world, dice, parent, *body);
            }
            if (body) {
                own.push_back(*body);
            }
        }
        for (std::size_t loops = dice.below(3); loops > 0 && own.size() > 1; --loops) {
            const std::size_t second = 1 + dice.below(own.size() - 1);
            addJoint(world, dice, own[dice.below(second)], own[second]);
        }
        if (dice.chance(0.3)) {
            addRandomGear(world, dice, joints);
        }
    }

    std::optional<BodyId> addBody(World& world, Dice& dice, Vec2 near) {
        const double reach = tidy ? 1.2 : dice.between(0.2, 1.2);
        const Vec2 at = near + rotate(rotation(dice.between(0, 7)), {size * reach, 0});
        const std::array<Geometry, 3> shapes{
            Circle{0.3 * size}, Box{size * Vec2{0.8, 0.2}},
            Capsule{{-0.3 * size, 0}, {0.3 * size, 0}, 0.1 * size}};
        const BodyDef def{
            .position = at,
            .angle = dice.between(-3, 3),
            .mass = std::pow(10, dice.between(0, 4)),
            .shapes = {{.geometry = dice.pick(shapes), .friction = dice.between(0, 1)}}};
        const auto isNear = [&](BodyId other) {
            return length(world.state(other).centre - at) < 0.9 * size;
        };
        if (at.y - origin.y < -5.5 * size || (tidy && std::ranges::any_of(bodies, isNear))) {
            return {};
        }
        return bodies.emplace_back(world.add(def));
    }

    void addJoint(World& world, Dice& dice, BodyId a, BodyId b) {
        JointDef def = randomJoint(world, dice, a, b, false, size);
        def.ignore = dice.chance(0.5);
        def.breakUnderForce = false;
        def = world.def(joints.emplace_back(world.add(def)));
        if (dice.chance(0.2)) {
            if (!tidy && dice.chance(0.5)) {
                def.anchorB = *def.anchorB + dice.point(0.1 * size);
            }
            world.add(def);
        }
    }
};

} // namespace fulcrum::kit
