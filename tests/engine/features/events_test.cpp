#include "bench.hpp"

namespace fulcrum::samples {

TEST_CASE("a bounce is a begin, a hit and an end", "[events]") {
    World world;
    const BodyId floor = layFloor(world);
    const BodyId ball = put(world, {3, 5.4}, {.restitution = 0.5}, {.mass = 2});
    CHECK(runFor(world, 0.95).contactBegins.empty());

    // It falls 4.9 m in a second.
    const Events events = runFor(world, 0.3);
    REQUIRE(events.contactBegins.size() == 1);
    CHECK(bodiesOf(std::array{events.contactBegins[0].a, events.contactBegins[0].b}) ==
          std::vector{floor, ball});
    CHECK(events.contactEnds.size() == 1);
    REQUIRE(events.hits.size() == 1);
    const HitEvent& hit = events.hits[0];
    CHECK(hit.speed == Approx(g).epsilon(0.02));
    CHECK(hit.impulse == Approx(2 * 1.5 * g).epsilon(0.02));
    CHECK(hit.point == Near{{3, 0}, 0.1});
    CHECK(hit.normal == Near{{0, hit.b.body == ball ? 1.0 : -1.0}, 1e-6});
}

TEST_CASE("a gentle landing is no hit, and rest is no end", "[events]") {
    World world;
    layFloor(world);
    const BodyId box = put(world, {0, 0.53}, {.geometry = Box{}});
    Events events = runFor(world, 2);
    CHECK(events.contactBegins.size() == 1);
    CHECK(events.hits.empty());
    CHECK(events.contactEnds.empty());
    CHECK(events.sleeps == std::vector{box});
    CHECK(world.contactsOf(box).size() == 1);

    world.applyImpulse(box, {0, 5});
    events = runFor(world, 0.2);
    CHECK(events.wakes == std::vector{box});
    CHECK(events.contactBegins.empty());
    CHECK(events.contactEnds.size() == 1);
}

TEST_CASE("two shapes begin and end once, however many parts they have", "[events]") {
    World world;
    fix(world, {}, {.geometry = Chain{{{-2, 0}, {0, 0}, {1, 0}, {2, 0}, {3, 0}}}, .friction = 0});
    put(world, {-1, 0.5}, {.geometry = Box{}}, {.velocity = {5, 0}});
    const Events events = runFor(world, 2);
    CHECK(events.contactBegins.size() == 1);
    CHECK(events.contactEnds.size() == 1);
}

TEST_CASE("a sensor reports what passes through it, and does not push", "[events]") {
    const bool fluid = GENERATE(false, true);
    World world = weightless();
    const BodyId gate = fix(
        world, {},
        {.geometry = Box{{2, 2}}, .sensor = !fluid, .masks = 1, .fluid = fluid, .fluidDrag = 0});
    const BodyId ball = put(world, {-2.5, 0}, {}, {.velocity = {1, 0}});
    put(world, {-2.5, 1.2}, {.layers = 2}, {.velocity = {1, 0}});

    CHECK(runFor(world, 0.95).sensorEnters.empty());
    Events events = runFor(world, 0.1);
    REQUIRE(events.sensorEnters.size() == 1);
    CHECK(events.sensorEnters[0].sensor.body == gate);
    CHECK(events.sensorEnters[0].visitor.body == ball);
    events = runFor(world, 2.9);
    CHECK(world.sensorOverlaps().size() == 1);
    CHECK(events.sensorEnters.size() + events.sensorLeaves.size() + events.contactBegins.size() ==
          0);
    CHECK(runFor(world, 0.1).sensorLeaves.size() == 1);
    CHECK(world.sensorOverlaps().empty());
    CHECK(world.state(ball).velocity == Near{{1, 0}});
}

TEST_CASE("a sensor keeps a sleeper, and lets go of one that is removed", "[events]") {
    World world;
    layFloor(world);
    fix(world, {0, 2}, {.geometry = Box{{3, 3}}, .sensor = true});
    const BodyId box = put(world, {0, 0.5}, {.geometry = Box{}});
    CHECK(runFor(world, 2).sensorLeaves.empty());
    CHECK_FALSE(world.state(box).awake);
    CHECK(world.sensorOverlaps().size() == 1);

    world.remove(box);
    const Events events = runFor(world, 0.1);
    CHECK(events.sensorLeaves.size() == 1);
    CHECK(events.contactEnds.size() == 1);
    CHECK(world.sensorOverlaps().empty());
}

TEST_CASE("a character's sensor feels static ground", "[events]") {
    World world;
    const BodyId floor = layFloor(world);
    put(world, {0, 1}, {.geometry = Box{}},
        {.shapes = {{.geometry = Circle{0.1}, .offset = {0, -0.5}, .sensor = true}}});
    const Events events = runFor(world, 1);
    REQUIRE(events.sensorEnters.size() == 1);
    CHECK(events.sensorEnters[0].visitor.body == floor);
}

TEST_CASE("things may be removed while their events are read", "[events]") {
    World world;
    const BodyId floor = layFloor(world);
    for (int i = 0; i < 20; ++i) {
        put(world, {2.0 * i, 1 + 0.5 * (i % 3)}, {});
    }
    int removed = 0;
    for (int step = 0; step < 60; ++step) {
        world.step();
        for (const TouchEvent& touch : world.events().contactBegins) {
            world.remove(touch.a.body == floor ? touch.b.body : touch.a.body);
            ++removed;
        }
    }
    CHECK(removed == 20);
    CHECK(world.bodies() == std::vector{floor});
    CHECK(world.counts().contacts == 0);
}

TEST_CASE("a break is reported once, with its load", "[events]") {
    World world;
    const BodyId weight = put(world, {}, {}, {.mass = 10});
    const JointId hook =
        world.add(JointDef{.bodyB = weight, .maxForce = 100, .breakUnderForce = true});
    CHECK(runFor(world, 1).breaks.empty());
    world.addForce(weight, {.name = "tug", .force = {0, -4}});
    const Events events = runFor(world, 1);
    REQUIRE(events.breaks.size() == 1);
    CHECK(events.breaks[0].joint == hook);
    CHECK(events.breaks[0].cause == BreakEvent::Cause::Force);
    CHECK(events.breaks[0].load == about(101, 1.01));
    CHECK(events.breaks[0].bound == 100);
    CHECK(events.breaks[0].time == about(1, 0.04));
}

} // namespace fulcrum::samples
