#include "base/rotations.hpp"
#include "solver/kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

/// Enough to bring in the threads: a heap of mixed shapes on a turning bar, and some chains.
World busyWorld() {
    Dice dice(7);
    World world = worldWith(10, true);
    addFloor(world);
    world.add(BodyDef{.type = BodyType::Kinematic,
                      .position = {0, 1},
                      .angularVelocity = 1,
                      .shapes = {{.geometry = Box{{6, 0.2}}}}});
    const std::array<Geometry, 3> shapes{Circle{0.2}, Box{{0.4, 0.4}},
                                         Capsule{{-0.1, 0}, {0.1, 0}, 0.1}};
    BodyId last = ground;
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 40; ++column) {
            const Vec2 at{0.42 * column - 8, 1.5 + 0.42 * row};
            const ShapeDef shape{.geometry = dice.pick(shapes),
                                 .rollingFriction = column == 9 ? 0.02 : 0,
                                 .restitution = column % 7 == 0 ? 0.5 : 0.1 * (column % 2)};
            const BodyId body = solid(world, at, shape, dice.between(1, 3), dice.point(1));
            if (row % 4 == 0 && column % 5 != 0) {
                pin(world, last, body, at - Vec2{0.21, 0});
            }
            last = body;
        }
    }
    return world;
}

} // namespace

TEST_CASE("Results are the same at any thread count and vector width", "[world]") {
    World reference = busyWorld();
    reference.setExecution({.threads = 1});
    runFor(reference, 1);
    for (const Execution execution :
         {Execution{1, VectorWidth::Four}, Execution{1, VectorWidth::Eight}, Execution{2},
          Execution{3, VectorWidth::Four}}) {
        World world = busyWorld();
        world.setExecution(execution);
        runFor(world, 0.5);
        World copy = world;
        runFor(copy, 0.5);
        CHECK(copy.profile().threads == execution.threads);
        CHECK(copy.hash() == reference.hash());
    }
    CHECK(reference.counts().contacts > 500);
}

// A steady heap keeps its contact blocks from step to step, and a copy makes them afresh.
TEST_CASE("What the solver keeps of a steady heap changes no result", "[world]") {
    WorldDef def{.substeps = GENERATE(1, 4, 9), .sleep = false};
    World world(def);
    addFloor(world);
    std::vector<BodyId> boxes;
    for (int row = 0; row < 14; ++row) {
        for (int i = row; i < 14; ++i) {
            boxes.push_back(solid(world, {i - 0.5 * row, 0.5 + row}, {.geometry = Box{{1, 1}}}, 1));
        }
    }
    Dice dice(5);
    for (int step = 0; step < 400; ++step) {
        if (step % 7 == 0) {
            world.applyImpulse(dice.pick(boxes), {dice.between(-0.3, 0.3), 0});
        }
        if (step % 90 == 89) {
            world.setVelocity(boxes.back(), {dice.between(-1, 1), 0});
            def.gravity.y *= 1.1;
            world.set(def);
        }
        World copy = world;
        copy.step();
        world.step();
        REQUIRE(copy.hash() == world.hash());
    }
}

TEST_CASE("Slow motion changes no result, and a time scale of 0 pauses", "[world]") {
    World quick = worldWith();
    addFloor(quick);
    solid(quick, {0, 2}, {.geometry = Box{}, .restitution = 0.4}, 1, {1, 0});
    World slow = quick;
    WorldDef def = slow.def();
    def.timeScale = 0;
    slow.set(def);
    CHECK(slow.advance(10) == 0);
    def.timeScale = 0.25;
    slow.set(def);
    CHECK(quick.advance(1) == 60);
    for (int frame = 0; frame < 400; ++frame) {
        slow.advance(0.01);
    }
    CHECK(slow.stepCount() == 60);
    CHECK(slow.hash() == quick.hash());
}

TEST_CASE("The engine's own sine, cosine and exponential are accurate", "[world]") {
    Dice dice(3);
    double worst = 0;
    for (int i = 0; i < 2000; ++i) {
        const double x = dice.between(-300, 300);
        worst = std::max({worst, std::abs(rotation(x).c - std::cos(x)),
                          std::abs(rotation(x).s - std::sin(x)),
                          std::abs(exponential(x) / std::exp(x) - 1)});
    }
    CHECK(worst < 1e-14);
}

TEST_CASE("Rotations found together are those found one at a time", "[world]") {
    Dice dice(4);
    std::vector<double> angles{0, -pi / 2, pi, pi / 4};
    for (int i = 0; i < 500; ++i) {
        angles.push_back(dice.between(-300, 300));
    }
    angles.insert(angles.end(), {9e8, 3e15, 1});
    std::vector<Rotation> found(angles.size());
    detail::findRotations(angles, found.data());
    for (std::size_t i = 0; i < angles.size(); ++i) {
        REQUIRE(std::pair(found[i].c, found[i].s) ==
                std::pair(rotation(angles[i]).c, rotation(angles[i]).s));
    }
}

} // namespace fulcrum::kit
