#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {

TEST_CASE("A heavy body rests on light ones without sinking", "[contact]") {
    const double mass = GENERATE(10.0, 1e3, 1e5);
    const int under = GENERATE(1, 5);
    const double size = GENERATE(0.2, 1.0);
    CAPTURE(mass, under, size);
    World world = worldWith();
    addFloor(world);
    BodyId top;
    for (int i = 0; i <= under; ++i) {
        top = solid(world, {0, (i + 0.5) * size + (i == under ? 0.3 : 0)},
                    {.geometry = Box{{size, size}}}, i == under ? mass : 1);
    }
    runFor(world, 2);
    const Span height = spanOver(world, 2, [&] { return world.state(top).centre.y; });
    CHECK(height.low == Approx((under + 0.5) * size).margin(0.005));
    CHECK(height.high - height.low < 1e-3);
    CHECK(world.state(top).centre.x == Approx(0).margin(0.005));
}

TEST_CASE("A bounce returns e^2 of the height", "[contact]") {
    const double restitution = GENERATE(0.5, 1.0);
    const double drop = GENERATE(0.4, 3.0, 40.0);
    const Geometry shape = GENERATE(Geometry{Circle{0.1}}, Geometry{Box{{0.5, 0.2}}},
                                    Geometry{Capsule{.radius = 0.1}});
    CAPTURE(restitution, drop, shape.index());
    World world = worldWith();
    addFloor(world);
    const BodyId body =
        solid(world, {0, drop + 0.1}, {.geometry = shape, .restitution = restitution}, 2);
    const double fall = std::sqrt(drop / 5);
    // Only a ball can bounce on and on: anything flat soon tumbles.
    const bool again = restitution == 1 && std::holds_alternative<Circle>(shape);
    runFor(world, (again ? 11 : 1) * fall + 0.05);
    const Span height = spanOver(world, 2 * fall, [&] { return world.state(body).centre.y - 0.1; });
    CHECK(height.high == Approx(restitution * restitution * drop).epsilon(0.01));
}

TEST_CASE("A dull bounce returns e^2 of the height too, and a flat one makes no spin",
          "[contact]") {
    const double restitution = GENERATE(0.1, 0.2);
    const double drop = GENERATE(20.0, 41.0);
    const Geometry shape = GENERATE(Geometry{Circle{0.1}}, Geometry{Box{{0.5, 0.2}}});
    CAPTURE(restitution, drop, shape.index());
    World world = worldWith();
    addFloor(world);
    const BodyId body =
        solid(world, {0, drop + 0.1}, {.geometry = shape, .restitution = restitution}, 2);
    runFor(world, std::sqrt(drop / 5) + 0.05);
    CHECK(std::abs(world.state(body).angularVelocity) < 1e-3);
    const Span height = spanOver(world, 1, [&] { return world.state(body).centre.y - 0.1; });
    CHECK(height.high == Approx(restitution * restitution * drop).epsilon(0.01));
}

TEST_CASE("An impact passes down a row of balls of any length", "[contact]") {
    const int count = GENERATE(3, 12, 40);
    const int thrown = GENERATE(1, 2);
    const double speed = GENERATE(2.0, -25.0);
    CAPTURE(count, thrown, speed);
    World world = worldWith(0, true);
    std::vector<BodyId> balls;
    balls.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const double x = std::copysign(1, speed) * (0.4 * i - (i < thrown ? 1.93 : 0));
        balls.push_back(solid(world, {x, 0},
                              {.geometry = Circle{0.2}, .friction = 0, .restitution = 1}, 1,
                              {i < thrown ? speed : 0, 0}));
    }
    runFor(world, 1.5);
    for (int i = 0; i < count; ++i) {
        CHECK(world.state(balls[static_cast<std::size_t>(i)]).velocity.x ==
              Approx(i >= count - thrown ? speed : 0).margin(0.02 * std::abs(speed)));
    }
}

TEST_CASE("Nothing catches on the seams of a floor", "[contact]") {
    const int ground = GENERATE(0, 1, 2, 3); // tiles, edges, one chain, one body of tiles
    const double tile = GENERATE(0.25, 2.0);
    const double speed = GENERATE(-0.7, 20.0);
    const Geometry shape =
        GENERATE(Geometry{Circle{0.25}}, Geometry{Box{{0.8, 0.5}}}, Geometry{Capsule{}});
    CAPTURE(ground, tile, speed, shape.index());
    World world = worldWith();
    BodyDef whole{.type = BodyType::Static};
    Chain chain;
    for (int i = static_cast<int>(-4 / tile); i * tile < 46; ++i) {
        const Vec2 corner{i * tile, 0};
        const ShapeDef square{.geometry = Box{{tile, tile}},
                              .offset = corner + Vec2{tile, -tile} / 2};
        chain.vertices.push_back(corner);
        whole.shapes.push_back(square);
        if (ground < 2) {
            fixed(world, {},
                  ground == 0 ? square
                              : ShapeDef{.geometry = Edge{corner, corner + Vec2{tile, 0}}});
        }
    }
    if (ground == 2) {
        fixed(world, {}, {.geometry = chain});
    } else if (ground == 3) {
        world.add(whole);
    }
    const BodyId body =
        solid(world, {0.1, 0.25}, {.geometry = shape, .friction = 0}, 1, {speed, 0});
    Span height;
    const Span pace = spanOver(world, 2, [&] {
        height.include(world.state(body).centre.y);
        return world.state(body).velocity.x / speed;
    });
    CHECK(pace.low > 0.995);
    CHECK(height.high - height.low < 0.003);
}

TEST_CASE("A box pushed into a corner of tiles is held by both floor and wall", "[contact]") {
    World world = worldWith();
    for (int i = -3; i <= 3; ++i) {
        fixed(world, {i * 1.0, -0.5}, {.geometry = Box{}});
        fixed(world, {3, i + 3.5}, {.geometry = Box{}});
    }
    const BodyId box = solid(world, {0, 0.4}, {.geometry = Box{{0.8, 0.8}}, .friction = 0}, 1);
    world.addForce(box, {.name = "push", .force = {8, 0}});
    runFor(world, 4);
    CHECK(length(world.state(box).centre - Vec2{2.1, 0.4}) < 0.003);
}

TEST_CASE("Nothing leaves a box of thin walls, at any speed", "[contact]") {
    const std::uint64_t seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    Dice dice(seed);
    World world = worldWith();
    fixed(world, {}, {.geometry = Chain{{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}, true}});
    const std::array<Geometry, 3> shapes{Circle{0.05}, Box{{0.4, 0.1}},
                                         Capsule{{-0.2, 0}, {0.2, 0}, 0.03}};
    for (int i = 0; i < 8; ++i) {
        world.add(BodyDef{
            .position = {0.6 * i - 2, dice.between(-2, 2)},
            .velocity = dice.point(seed % 2 == 0 ? 50 : 1000),
            .angularVelocity = dice.between(-50, 50),
            .bullet = dice.chance(0.5),
            .shapes = {{.geometry = dice.pick(shapes), .restitution = dice.between(0, 0.9)}}});
    }
    const Span out = spanOver(world, 2, [&] {
        double most = 0;
        for (const BodyId body : world.bodies()) {
            const Vec2 at = world.state(body).centre;
            most = std::max({most, std::abs(at.x), std::abs(at.y)});
        }
        return most;
    });
    CHECK(out.high < 3);
}

TEST_CASE("A fast ball that misses a corner is not turned by it", "[contact]") {
    World world = worldWith(0);
    fixed(world, {5.2, -0.5}, {.geometry = Box{}});
    const BodyId ball =
        solid(world, {0, 0.205}, {.geometry = Circle{0.2}}, 1, {GENERATE(3.0, 20.0, 300.0), 0});
    runFor(world, 2.5);
    CHECK(world.state(ball).velocity.y == 0);
}

} // namespace fulcrum::kit
