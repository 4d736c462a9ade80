// A wheel's rideFrequency and sag, against a car that is simulated.
#include <fulcrum/fulcrum.hpp>
#include <fulcrum/property.hpp>

#include <catch2/catch.hpp>

namespace fulcrum {
namespace {

/// Its wheels are at x = -1 and 1, and a load of 100 kg is welded on at `load`.
World rideCar(double load, Vec2 frontAxis = {0, 1}) {
    World world({.timeStep = 1.0 / 120, .sleep = false});
    world.add(BodyDef{
        .type = BodyType::Static, .position = {0, -1}, .shapes = {{.geometry = Box{{100, 2}}}}});
    const auto box = [&](const char* name, Vec2 at, double mass) {
        return world.add(BodyDef{.name = name,
                                 .position = at,
                                 .mass = mass,
                                 .shapes = {{.geometry = Box{{2, 0.1}}, .masks = 0}}});
    };
    const BodyId chassis = box("chassis", {0, 0.4}, 300);
    world.add(JointDef{.kind = Weld{},
                       .bodyA = chassis,
                       .bodyB = box("load", {load, 0.4}, 100),
                       .anchor = Vec2{load, 0.4}});
    for (const double x : {-1.0, 1.0}) {
        const BodyId wheel = world.add(
            BodyDef{.position = {x, 0.4}, .mass = 20, .shapes = {{.geometry = Circle{0.4}}}});
        world.add(
            JointDef{.name = x < 0 ? "rear" : "front",
                     .kind = Wheel{.axis = x < 0 ? Vec2{0, 1} : frontAxis, .suspensionDamping = 2},
                     .bodyA = chassis,
                     .bodyB = wheel,
                     .anchor = Vec2{x, 0.4}});
    }
    return world;
}

double rideNumber(const World& world, const char* path) {
    return readNumber(world, parsePath(world, path));
}

TEST_CASE("a car settles by the sag that was typed, wherever its load lies", "[ride]") {
    World world = rideCar(GENERATE(0.0, -0.9, 0.6), GENERATE(Vec2{0, 1}, Vec2{-0.5, 1}));
    assign(world, "rear.sag=5cm");
    assign(world, "front.sag=5cm");
    CHECK(rideNumber(world, "front.sag") == Approx(0.05));
    while (world.time() < 5) {
        world.step();
    }
    CHECK(rideNumber(world, "rear.translation") == Approx(0.05).epsilon(0.02));
    CHECK(rideNumber(world, "front.translation") == Approx(0.05).epsilon(0.02));
}

TEST_CASE("a car bounces at the ride frequency that was typed", "[ride]") {
    World world = rideCar(GENERATE(0.0, 0.8));
    const double wanted = GENERATE(1.6, 3.0);
    for (const JointId joint : {*world.findJoint("rear"), *world.findJoint("front")}) {
        write(world, {joint, "suspensionDamping"}, 0.0);
        write(world, {joint, "rideFrequency"}, wanted);
    }
    CHECK(rideNumber(world, "rear.suspensionFrequency") > 2 * wanted);
    std::vector<double> troughs;
    for (double last = 0; world.time() < 4;) {
        world.step();
        const double now = rideNumber(world, "chassis.velocity.y");
        if (last < 0 && now >= 0) {
            troughs.push_back(world.time());
        }
        last = now;
    }
    REQUIRE(troughs.size() > 4);
    CHECK(static_cast<double>(troughs.size() - 1) / (troughs.back() - troughs.front()) ==
          Approx(wanted).epsilon(0.02));
}

TEST_CASE("a sag is refused where nothing has weight", "[ride]") {
    World world = rideCar(0);
    assign(world, "world.gravity=[0, 0]");
    CHECK_THROWS_WITH(assign(world, "rear.sag=0.1"), Catch::Contains("no weight"));
    CHECK(rideNumber(world, "rear.suspensionFrequency") == 4);
}

} // namespace
} // namespace fulcrum
