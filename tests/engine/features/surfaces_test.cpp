// Friction of three kinds, conveyors, one-way platforms, groups, and shapes at rest.
#include "bench.hpp"

namespace fulcrum::samples {

TEST_CASE("static friction holds until it is beaten, and then sliding friction acts",
          "[surfaces]") {
    // Mixed, they give 0.6 and 0.2.
    World world;
    layFloor(world, {.friction = 0.4, .staticFriction = 0.9});
    const BodyId sled =
        put(world, {0, 0.1}, {.geometry = Box{{2, 0.2}}, .friction = 0.1, .staticFriction = 0.4},
            {.mass = 1});
    runFor(world, 0.3);

    world.addForce(sled, {.name = "pull", .force = {0.57 * g, 0}});
    runFor(world, 2);
    CHECK(placeOf(world, sled).x == about(0, 2e-3));

    world.addForce(sled, {.name = "pull", .force = {0.63 * g, 0}});
    runFor(world, 1);
    CHECK(world.state(sled).acceleration.x == Approx(0.43 * g).epsilon(0.01));

    world.removeForce(sled, "pull");
    const double speed = world.state(sled).velocity.x;
    const double start = placeOf(world, sled).x;
    runFor(world, 4);
    CHECK(placeOf(world, sled).x - start == Approx(speed * speed / (2 * 0.2 * g)).epsilon(0.01));
}

TEST_CASE("a block set down on a slope stays if static friction allows", "[surfaces]") {
    const double slope = GENERATE(0.3, 0.35, 0.41);
    const Rotation tilt = rotation(std::atan(slope));
    World world({.gravity = rotate(tilt, {0, -g})});
    layFloor(world, madeOf(materials::wood, {}));
    const BodyId block = put(world, {0, 0.1}, madeOf(materials::wood, {.geometry = Box{{1, 0.2}}}));
    runFor(world, 2);
    const double expected = slope < 0.38 ? 0 : 2 * g * (tilt.s - 0.2 * tilt.c);
    CHECK(world.state(block).velocity.x == about(expected, 0.1));
}

TEST_CASE("rolling friction is a torque of its length times the load", "[surfaces]") {
    const double resistance = GENERATE(0.0, 0.02);
    World world;
    layFloor(world, {.friction = 1, .rollingFriction = resistance});
    const BodyId wheel = put(world, {0, 0.5}, {.friction = 1, .rollingFriction = resistance},
                             {.velocity = {2, 0}, .angularVelocity = -4});
    runFor(world, 3);
    // A disc's inertia makes it move as one and a half times its mass.
    const double slowing = resistance * g / (1.5 * 0.5);
    CHECK(world.state(wheel).velocity.x == about(2 - 3 * slowing, 0.01));
    runFor(world, 7);
    CHECK(world.state(wheel).awake == (resistance == 0));
}

TEST_CASE("a conveyor brings its load up to speed and stays put", "[surfaces]") {
    const double speed = GENERATE(2.0, -2.0);
    const bool beltFirst = GENERATE(true, false);
    World world;
    const auto addBox = [&] { return put(world, {0, 0.5}, {.geometry = Box{}}); };
    const BodyId early = beltFirst ? BodyId{} : addBox();
    const BodyId belt = layFloor(world, {.surfaceSpeed = speed});
    const BodyId box = beltFirst ? addBox() : early;
    // This one is pressed against the underside, which runs the other way.
    const BodyId under = put(world, {0, -1.5}, {.geometry = Box{}}, {.gravityScale = -1});

    runFor(world, 0.5);
    CHECK(std::abs(world.state(box).velocity.x) == Approx(0.3 * g * 0.5).epsilon(0.02));
    runFor(world, 2);
    CHECK(world.state(box).velocity == Near{{speed, 0}, 1e-3});
    CHECK(world.state(under).velocity == Near{{-speed, 0}, 1e-3});
    CHECK(placeOf(world, belt) == Vec2{0, -0.5});
}

TEST_CASE("starting a conveyor wakes its load, however slow it is", "[surfaces]") {
    World world;
    const BodyId belt = layFloor(world);
    const BodyId box = put(world, {0, 0.5}, {.geometry = Box{}});
    runFor(world, 2);
    world.edit(belt, [](BodyDef& def) { def.shapes[0].surfaceSpeed = 0.02; });
    runFor(world, 5);
    CHECK(placeOf(world, box).x == about(0.1, 0.005));
}

TEST_CASE("a one-way platform lets a jump through and holds the landing", "[surfaces]") {
    const Geometry ledge = GENERATE(Geometry{Box{{4, 0.2}}}, Geometry{Edge{{-2, 0.1}, {2, 0.1}}});
    const Geometry jumper = GENERATE(Geometry{Circle{0.5}}, Geometry{Box{}});
    World world;
    layFloor(world);
    const BodyId platform = fix(world, {0, 2}, {.geometry = ledge, .oneWay = true});
    const BodyId body = put(world, {0, 0.5}, {.geometry = jumper});
    const auto jumpTo = [&](double height) {
        const double speed = std::sqrt(2 * g * (height - 0.5));
        world.setVelocity(body, {0, speed});
        World open = world;
        open.remove(platform);
        runFor(world, speed / g);
        runFor(open, speed / g);
        CHECK(placeOf(world, body) == Near{placeOf(open, body), 1e-6});
        runFor(world, 6);
        return placeOf(world, body).y;
    };

    SECTION("one that gets only part of the way falls back") {
        CHECK(jumpTo(2.4) == about(0.5, 0.01));
    }
    SECTION("one that clears it stays on top") { CHECK(jumpTo(3) == about(2.6, 0.01)); }
    SECTION("a fast one is neither stopped going up nor missed coming down") {
        CHECK(jumpTo(100) == about(2.6, 0.01));
    }
}

TEST_CASE("a one-way shape's solid side turns with it, and its ends are open", "[surfaces]") {
    World world = weightless();
    fix(world, {}, {.geometry = Box{{6, 0.2}}, .angle = pi / 2, .oneWay = true});
    const BodyId stopped = put(world, {-2, 1}, {}, {.velocity = {2, 0}});
    const BodyId passed = put(world, {2, -1}, {}, {.velocity = {-2, 0}});
    runFor(world, 2);
    CHECK(placeOf(world, stopped) == Near{{-0.6, 1}, 0.02});
    CHECK(placeOf(world, passed) == Near{{-2, -1}, 1e-5});

    const BodyId edgeOn = put(world, {0, -5}, {.geometry = Box{}}, {.velocity = {0, 2}});
    runFor(world, 2);
    CHECK(placeOf(world, edgeOn) == Near{{0, -1}, 1e-5});
}

TEST_CASE("a shared group overrules layers and masks", "[surfaces]") {
    const auto lands = [](const ShapeDef& floor, const ShapeDef& ball) {
        World world;
        layFloor(world, floor);
        const BodyId body = put(world, {0, 1}, ball);
        runFor(world, 1);
        return placeOf(world, body).y > 0;
    };
    CHECK_FALSE(lands({.group = -3}, {.group = -3}));
    CHECK(lands({.group = -3}, {.group = -4}));
    CHECK(lands({.masks = 0, .group = 3}, {.group = 3}));
    CHECK_FALSE(lands({.masks = 0, .group = 3}, {.group = 4}));
}

TEST_CASE("rounded and concave shapes rest on their true outlines", "[surfaces]") {
    World world;
    layFloor(world);
    const BodyId rounded = put(world, {-5, 1}, {.geometry = Box{{2, 1}, 0.25}});
    const BodyId mug = put(world, {0, 0.2}, {.geometry = Polygon{cup}});
    const BodyId ball = put(world, {1.5, 3}, {.geometry = Circle{0.4}});
    const BodyId table = put(world, {10, 3.3}, {.geometry = Polygon{cup, 0.1}}, {.angle = pi});
    const BodyId drum = put(world, {20, 1.1}, {.geometry = Polygon{regularPolygon(20, 1)}});
    runFor(world, 4);
    CHECK(placeOf(world, rounded) == Near{{-5, 0.75}, 0.01});
    CHECK(placeOf(world, mug) == Near{{0, 0}, 0.01});
    CHECK(placeOf(world, ball) == Near{{1.5, 1.4}, 0.02});
    CHECK(placeOf(world, table) == Near{{10, 3.1}, 0.01});
    CHECK(placeOf(world, drum) == Near{{20, std::cos(pi / 20)}, 0.01});
    CHECK(world.counts().awake == 0);
}

TEST_CASE("a box slides over the seams inside a concave polygon", "[surfaces]") {
    Outline comb{{20, 0}, {-2, 0}};
    for (int i = -2; i <= 20; ++i) {
        comb.push_back({static_cast<double>(i), i % 2 == 0 ? -1 : -0.3});
    }
    World world;
    fix(world, {}, {.geometry = Polygon{comb}, .friction = 0});
    const BodyId box = put(world, {-1, 0.25}, {.geometry = Box{{0.5, 0.5}}}, {.velocity = {3, 0}});
    runFor(world, 6);
    CHECK(placeOf(world, box) == Near{{17, 0.25}, 0.01});
    CHECK(world.state(box).angle == about(0, 1e-3));
}

} // namespace fulcrum::samples
