#include "solver/kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

const std::array<Geometry, 5>& meetingShapes() {
    static const std::array<Geometry, 5> shapes{
        Circle{0.4}, Box{{0.9, 0.5}}, Box{{0.5, 0.5}, 0.1}, Capsule{{-0.3, 0}, {0.3, 0}, 0.2},
        Polygon{{{-0.4, -0.3}, {0.5, -0.2}, {0.4, 0.3}, {0, 0.5}, {-0.5, 0.2}}}};
    return shapes;
}

Convex placed(const BodyDef& def) {
    return transformed(convexParts(def.shapes[0])[0], {def.position, rotation(def.angle)});
}

BodyState afterMeeting(const BodyDef& anvil, const BodyDef& visitor) {
    World world = worldWith(0);
    // The mass ratio must not choose another solver.
    WorldDef def = world.def();
    def.jointSolver = JointSolver::Iterative;
    world.set(def);
    world.add(anvil);
    const BodyId body = world.add(visitor);
    world.step();
    return world.state(body);
}

} // namespace

// Pairs of loose bodies take the wide kernel, and pairs with a fixed one the scalar code.
TEST_CASE("A body meets a vast mass as it meets the ground", "[collision]") {
    Dice dice(5);
    for (int i = 0; i < 300; ++i) {
        BodyDef anvil{.angle = dice.between(-pi, pi),
                      .mass = 1e7,
                      .shapes = {{.geometry = dice.pick(meetingShapes())}}};
        BodyDef visitor{.position = rotate(rotation(dice.between(-pi, pi)), {2, 0}),
                        .angle = dice.between(-pi, pi),
                        .mass = 1,
                        .shapes = {{.geometry = dice.pick(meetingShapes())}}};
        const Separation gap = separationOf(placed(anvil), placed(visitor));
        visitor.position -= (gap.distance - 0.001) * gap.normal;
        visitor.velocity = -0.5 * gap.normal;
        const BodyState wide = afterMeeting(anvil, visitor);
        anvil.type = BodyType::Static;
        const BodyState scalar = afterMeeting(anvil, visitor);
        CAPTURE(i);
        REQUIRE(length(scalar.velocity - visitor.velocity) > 0.02);
        REQUIRE(length(wide.velocity - scalar.velocity) < 0.01);
        REQUIRE(std::abs(wide.angularVelocity - scalar.angularVelocity) < 0.03);
    }
}

TEST_CASE("A corner that comes down on a seam is held", "[collision]") {
    const bool tiles = GENERATE(false, true);
    const double lean = GENERATE(0.3, pi / 4);
    World world = worldWith();
    for (const double side : {-1.0, 1.0}) {
        fixed(world, {side, tiles ? -0.5 : 0},
              {.geometry = tiles ? Geometry{Box{{2, 1}}} : Geometry{Edge{{-1, 0}, {1, 0}}}});
    }
    const Vec2 corner = rotate(rotation(lean), {-0.5, -0.5});
    const BodyId box = world.add(BodyDef{.position = Vec2{0, -0.003} - corner,
                                         .angle = lean,
                                         .fixedRotation = true,
                                         .shapes = {{.geometry = Box{}}}});
    const Span depth =
        spanOver(world, 1, [&] { return world.state(box).pose.position.y + corner.y; });
    CHECK(depth.low > -0.0035);
}

TEST_CASE("A press does not squeeze bodies through a thin floor", "[collision]") {
    World world = worldWith();
    Chain floor;
    for (int i = -60; i <= 60; ++i) {
        floor.vertices.push_back({0.5 * i, 0});
    }
    fixed(world, {}, {.geometry = floor});
    const BodyId press = world.add(BodyDef{.type = BodyType::Kinematic,
                                           .position = {0, 3},
                                           .velocity = {0, -1},
                                           .shapes = {{.geometry = Box{{30, 4}}}}});
    Dice dice(9);
    std::vector<BodyId> bodies;
    bodies.reserve(20);
    for (int i = 0; i < 20; ++i) {
        bodies.push_back(world.add(BodyDef{.position = {1.2 * i - 12, 0.6},
                                           .angle = dice.between(-pi, pi),
                                           .shapes = {{.geometry = dice.pick(meetingShapes())}}}));
    }
    runFor(world, 1.1);
    world.setVelocity(press, {0, 3});
    runFor(world, 1.5);
    for (const BodyId body : bodies) {
        CHECK(world.state(body).centre.y > 0.15);
    }
}

} // namespace fulcrum::kit
