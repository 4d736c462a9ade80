// Floats so light that their bob is quicker than the step.
#include "bench.hpp"

namespace fulcrum::samples {
namespace {

/// Its water has a density of 2, and its surface is at y = 0.
World lake(double rate, double drag) {
    World world({.gravity = {0, -10}, .timeStep = 1 / rate, .sleep = false});
    fix(world, {0, -50}, {.geometry = Box{{400, 100}}, .fluid = true, .fluidDrag = drag});
    return world;
}

void checkAfloat(World& world, BodyId raft, double height, double draught) {
    for (int i = 0; i < 3; ++i) {
        world.step();
        CHECK(placeOf(world, raft).y == about(height / 2 - draught, 0.02 * draught));
        CHECK(std::sin(world.state(raft).angle) == about(0, 1e-3));
        CHECK(world.state(raft).velocity.y == about(0, 1e-3));
    }
}

} // namespace

TEST_CASE("a light raft settles level, at the draught that Archimedes gives", "[fluids]") {
    const double ratio = GENERATE(0.0005, 0.015, 0.1);
    const Vec2 size = GENERATE(Vec2{1, 0.05}, Vec2{0.1, 0.01}, Vec2{6, 0.3});
    const double drag = GENERATE(1.0, 30.0);
    const double rate = GENERATE(20.0, 60.0, 240.0);
    CAPTURE(ratio, size, drag, rate);
    World world = lake(rate, drag);
    const BodyId raft =
        put(world, {0, 2 * size.y}, {.geometry = Box{size}, .density = 2 * ratio}, {.angle = 0.2});
    runFor(world, 20);
    checkAfloat(world, raft, size.y, ratio * size.y);
}

TEST_CASE("water with no drag throws nothing higher than it fell from", "[fluids]") {
    const double ratio = GENERATE(0.001, 0.015, 0.1, 0.4);
    const Geometry hull = GENERATE(Geometry{Box{{1, 0.05}}}, Geometry{Circle{0.1}});
    const double rate = GENERATE(30.0, 60.0, 240.0);
    CAPTURE(ratio, hull.index(), rate);
    World world = lake(rate, 0);
    const BodyId raft =
        put(world, {0, 0.5}, {.geometry = hull, .density = 2 * ratio}, {.angle = 0.2});
    double highest = 0;
    while (world.time() < 10) {
        world.step();
        highest = std::max(highest, placeOf(world, raft).y);
    }
    CHECK(highest < 0.51);
}

TEST_CASE("a light raft floats with its cargo, loose or welded", "[fluids]") {
    const double cargo = GENERATE(0.0005, 0.005, 0.05);
    const bool welded = GENERATE(false, true);
    const double rate = GENERATE(30.0, 60.0, 240.0);
    CAPTURE(cargo, welded, rate);
    World world = lake(rate, 2);
    const BodyId raft = put(world, {0, 0.025}, {.geometry = Box{{1, 0.05}}}, {.mass = 0.0015});
    const BodyId crate = put(world, {0, 0.1}, {.geometry = Box{{0.3, 0.1}}}, {.mass = cargo});
    if (welded) {
        world.add(JointDef{.kind = Weld{}, .bodyA = raft, .bodyB = crate, .anchor = Vec2{0, 0.05}});
    }
    runFor(world, 20);
    checkAfloat(world, raft, 0.05, (0.0015 + cargo) / 2);
}

TEST_CASE("a light raft floats against a wall", "[fluids]") {
    World world = lake(GENERATE(30.0, 60.0), 2);
    fix(world, {1.1, 0}, {.geometry = Box{{1, 4}}, .friction = 0});
    const BodyId raft = put(world, {0, 0.1}, {.geometry = Box{{1, 0.05}}, .density = 0.03},
                            {.angle = 0.2, .force = {0.001, 0}});
    runFor(world, 20);
    checkAfloat(world, raft, 0.05, 0.00075);
}

} // namespace fulcrum::samples
