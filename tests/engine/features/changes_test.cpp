// Changes of type and shape in mid-run.
#include "bench.hpp"

namespace fulcrum::samples {

TEST_CASE("a body changes type in mid-run", "[changes]") {
    World world;
    layFloor(world);
    const BodyId shelf = fix(world, {0, 3}, {.geometry = Box{{4, 1}}});
    const BodyId load = put(world, {0, 4}, {.geometry = Box{}});
    const auto become = [&](BodyType type, Vec2 velocity, double seconds) {
        world.edit(shelf, [&](BodyDef& def) {
            def.type = type;
            def.velocity = velocity;
        });
        runFor(world, seconds);
    };
    runFor(world, 2);
    REQUIRE_FALSE(world.state(load).awake);

    become(BodyType::Dynamic, {}, 3);
    CHECK(world.state(shelf).mass == about(4));
    CHECK(placeOf(world, load) == Near{{0, 1.5}, 0.02});

    become(BodyType::Kinematic, {0, 1}, 2);
    CHECK(placeOf(world, load) == Near{{0, 3.5}, 0.02});

    become(BodyType::Static, {0, 1}, 2);
    CHECK(placeOf(world, shelf) == Near{{0, 2.5}, 0.01});
    CHECK(placeOf(world, load) == Near{{0, 3.5}, 0.02});
}

TEST_CASE("a joint carries on when its static end becomes dynamic", "[changes]") {
    World world;
    const BodyId hook = fix(world, {}, {});
    const BodyId weight = put(world, {0, -2}, {}, {.mass = 5});
    const JointId rod = world.add(JointDef{.kind = Distance{}, .bodyA = hook, .bodyB = weight});
    runFor(world, 2);
    CHECK(world.state(rod).tension == about(5 * g, 0.01));
    world.edit(hook, [](BodyDef& def) { def.type = BodyType::Dynamic; });
    runFor(world, 1);
    CHECK(world.state(weight).velocity == Near{{0, -g}, 1e-3});
    CHECK(world.state(rod).tension == about(0, 0.01));
}

TEST_CASE("a new shape, scale or offset changes the mass and the resting place", "[changes]") {
    World world;
    layFloor(world);
    const BodyId body = put(world, {0, 0.5}, {.geometry = Box{}});
    const auto settleAs = [&](const ShapeDef& shape) {
        runFor(world, 1);
        world.edit(body, [&](BodyDef& def) { def.shapes = {shape}; });
        runFor(world, 3);
        return placeOf(world, body);
    };

    CHECK(settleAs({.geometry = Box{}, .scale = 2}) == Near{{0, 1}, 0.01});
    CHECK(world.state(body).mass == about(4));
    CHECK(world.state(body).inertia == about(8.0 / 3));
    CHECK(settleAs({.geometry = Box{}, .offset = {1, 2}}) == Near{{0, -1.5}, 0.01});
    CHECK(world.state(body).centre == Near{{1, 0.5}, 0.01});
    CHECK(settleAs({.geometry = Capsule{{0, 2}, {2, 2}, 0.25}}) == Near{{0, -1.75}, 0.01});
    CHECK(settleAs({.sensor = true}).y < -10);
}

TEST_CASE("a change of shape leaves a joint's anchor where it is", "[changes]") {
    World world = weightless();
    const BodyId door = put(world, {1, 0}, {.geometry = Box{{2, 0.2}}});
    const JointId hinge = world.add(JointDef{.bodyB = door, .anchor = Vec2{}});
    world.edit(door, [](BodyDef& def) { def.shapes.push_back({.offset = {3, 1}}); });
    runFor(world, 0.5);
    CHECK(world.state(hinge).anchorB == Near{{}});
    CHECK(placeOf(world, door) == Near{{1, 0}});
}

TEST_CASE("a refused shape names its fault and leaves the body as it was", "[changes]") {
    World world;
    const BodyId body = put(world, {}, {}, {.name = "kite"});
    const BodyDef before = world.def(body);
    const auto reshape = [&](const ShapeDef& shape) {
        world.edit(body, [&](BodyDef& def) {
            def.position = {5, 5};
            def.shapes.push_back(shape);
        });
    };
    using Catch::Contains;
    CHECK_THROWS_WITH(reshape({.geometry = Polygon{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}}),
                      Contains("kite") && Contains("crosses itself at (1, 1)"));
    CHECK_THROWS_WITH(reshape({.staticFriction = -1}), Contains("staticFriction"));
    CHECK_THROWS_WITH(reshape({.rollingFriction = -1}), Contains("rollingFriction"));
    CHECK_THROWS_WITH(reshape({.surfaceSpeed = infinity}), Contains("surfaceSpeed"));
    CHECK_THROWS_WITH(reshape({.fluidDensity = -1}), Contains("fluidDensity"));
    CHECK_THROWS_WITH(reshape({.fluidDrag = -1}), Contains("fluidDrag"));
    CHECK(world.def(body) == before);
}

} // namespace fulcrum::samples
