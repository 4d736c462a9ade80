#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {

TEST_CASE("A throw follows its parabola", "[flight]") {
    const double speed = GENERATE(2.0, 10.0, 40.0);
    const int substeps = GENERATE(1, 4);
    const int links = GENERATE(1, 3);
    CAPTURE(speed, substeps, links);
    World world(WorldDef{.gravity = {0, -10}, .substeps = substeps});
    BodyId body = ground;
    for (int i = 0; i < links; ++i) {
        const BodyId next = solid(world, {1.0 * i, 0}, {.geometry = Circle{0.2}}, 1, {3, speed});
        if (i > 0) {
            pin(world, body, next, {i - 0.5, 0});
        }
        body = next;
    }
    const Span miss = spanOver(world, speed / 10, [&] {
        const double t = world.time();
        return length(world.state(body).centre - Vec2{links - 1 + 3 * t, speed * t - 5 * t * t});
    });
    CHECK(miss.high < 1e-5 * speed * speed);
    CHECK(world.state(body).centre.y == Approx(speed * speed / 20).epsilon(1e-4));
}

TEST_CASE("A throw from the ground peaks at v^2 / 2g, and keeps its energy as it bounces",
          "[flight]") {
    World world = worldWith();
    addFloor(world, 0);
    const BodyId ball =
        solid(world, {0, 0.1}, {.geometry = Circle{0.1}, .restitution = 1}, 1, {1, 10});
    CHECK(spanOver(world, 1.5, [&] { return world.state(ball).centre.y; }).high ==
          Approx(5.1).margin(1e-3));
    const Span energy = spanOver(world, 20, [&] { return world.energy(); });
    CHECK(energy.low == Approx(51.5).epsilon(1e-3));
    CHECK(energy.high == Approx(51.5).epsilon(1e-3));
}

TEST_CASE("A steady torque turns a free body by a t^2 / 2", "[flight]") {
    World world = worldWith(0);
    const BodyId disc = world.add(BodyDef{.torque = 3, .mass = 2, .shapes = {{Circle{1}}}});
    runFor(world, 2);
    CHECK(world.state(disc).angle == Approx(6).epsilon(1e-5));
}

TEST_CASE("Shots that fly side by side make no pairs, and still meet those that cross them",
          "[flight]") {
    World world = worldWith(0);
    const ShapeDef shot{.geometry = Circle{0.01}, .friction = 0};
    std::vector<BodyId> volley(400);
    for (std::size_t i = 0; i < volley.size(); ++i) {
        volley[i] = solid(world, 0.04 * static_cast<double>(i) * Vec2{1, -1}, shot, 1, {990, 990});
    }
    world.step();
    CHECK(world.memoryUse() < 2000 * volley.size());

    // One comes head on at a shot, and another lies in the way of a second.
    const auto ahead = [&](std::size_t i) { return world.state(volley[i]).centre + Vec2{40, 40}; };
    solid(world, ahead(100), shot, 1, {-990, -990});
    solid(world, ahead(300), shot, 1);
    runFor(world, 0.1);
    for (std::size_t i = 0; i < volley.size(); ++i) {
        const double speed = i == 100 ? 0 : i == 300 ? 495 : 990;
        REQUIRE(world.state(volley[i]).velocity.x == Approx(speed).margin(1));
    }
}

TEST_CASE("Bodies made at one point take few pairs, and all come apart above the floor",
          "[flight]") {
    World world = worldWith(10, true);
    addFloor(world);
    Dice dice(1);
    std::vector<BodyId> bodies(400);
    for (BodyId& body : bodies) {
        body = solid(world, Vec2{0, 1} + dice.point(1e-3), {.geometry = Circle{0.1}}, 1);
    }
    const auto memory = [&] { return static_cast<double>(world.memoryUse()); };
    CHECK(spanOver(world, 8, memory).high < 16'000.0 * static_cast<double>(bodies.size()));
    Span apart;
    Span height;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        height.include(world.state(bodies[i]).centre.y);
        for (std::size_t k = 0; k < i; ++k) {
            apart.include(length(world.state(bodies[i]).centre - world.state(bodies[k]).centre));
        }
    }
    CHECK(apart.low > 0.18);
    CHECK(height.low > 0.09);
}

} // namespace fulcrum::kit
