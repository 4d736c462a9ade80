// Fluids, drag, named forces, and the free-body diagram that adds them up.
#include "bench.hpp"

namespace fulcrum::samples {
namespace {

/// Its surface is at y = 0.
BodyId fillPool(World& world, double density, double drag) {
    return fix(
        world, {0, -50},
        {.geometry = Box{{100, 100}}, .fluid = true, .fluidDensity = density, .fluidDrag = drag});
}

} // namespace

TEST_CASE("a float sits at its density ratio", "[forces]") {
    const double ratio = GENERATE(0.02, 0.25, 0.5, 0.9);
    const Geometry hull = GENERATE(Geometry{Box{{4, 1}}}, Geometry{Circle{0.5}},
                                   Geometry{Capsule{{-2, 0}, {2, 0}, 0.5}},
                                   Geometry{Polygon{{{-3, 0}, {3, 0}, {3, 1}, {0, 0.5}, {-3, 1}}}});
    CAPTURE(ratio, hull.index());
    World world({.sleep = false});
    const BodyId pool = fillPool(world, 1000, 3);
    const ShapeDef shape{.geometry = hull, .density = 1000 * ratio};
    const BodyId boat = put(world, {0, 0.2}, shape);
    runFor(world, 15);

    const Convex water = transformed(convexParts(world.shapes(pool)[0])[0], world.state(pool).pose);
    double wet = 0;
    for (const Convex& part : convexParts(shape)) {
        wet += overlapOf(water, transformed(part, world.state(boat).pose)).area;
    }
    CHECK(wet / momentsOf(shape).area == about(ratio, 0.002));
    CHECK(world.state(boat).velocity == Near{{}, 0.002});
}

TEST_CASE("a stone sinks at its terminal speed, even through syrup", "[forces]") {
    const double drag = GENERATE(4.0, 1000.0);
    World world({.sleep = false});
    fillPool(world, 2, drag);
    const BodyId stone = put(world, {0, -1}, {.density = 5}, {.angularVelocity = 5});
    runFor(world, 6);
    CHECK(world.state(stone).velocity.y == Approx(-(5 - 2) * g / (2 * drag)).epsilon(0.01));
    CHECK(world.state(stone).angularVelocity == about(0, 0.01));
}

TEST_CASE("a raft rights itself, and bobs at its natural period without gaining", "[forces]") {
    World world({.sleep = false});
    const BodyId pool = fillPool(world, 2, 2);
    const BodyId raft = put(world, {}, {.geometry = Box{{4, 1}}}, {.angle = 1});
    runFor(world, 15);
    CHECK(world.state(raft).angle == about(0, 0.002));

    world.edit(pool, [](BodyDef& def) { def.shapes[0].fluidDrag = 0; });
    world.teleport(raft, {0, 0.2}, 0);
    const double start = world.time();
    runFor(world, 10);
    // The water is a spring of rho g w on a mass of w h rho / 2.
    CHECK(placeOf(world, raft).y ==
          about(0.2 * std::cos(std::sqrt(2 * g) * (world.time() - start)), 0.02));
}

TEST_CASE("a sleeping float wakes when the water changes", "[forces]") {
    World world;
    const BodyId pool = fillPool(world, 2, 3);
    const BodyId raft = put(world, {}, {.geometry = Box{{4, 1}}});
    runFor(world, 3);
    CHECK_FALSE(world.state(raft).awake);
    world.edit(pool, [](BodyDef& def) { def.shapes[0].fluidDensity = 4; });
    runFor(world, 10);
    CHECK(placeOf(world, raft).y == about(0.25, 0.02));
    world.remove(pool);
    runFor(world, 1);
    CHECK(placeOf(world, raft).y < -4);
}

TEST_CASE("a moving fluid carries what is in it", "[forces]") {
    World world = weightless();
    put(world, {}, {.geometry = Box{{100, 10}}, .fluid = true},
        {.type = BodyType::Kinematic, .velocity = {3, 0}});
    const BodyId leaf = put(world, {}, {});
    runFor(world, 3);
    CHECK(world.state(leaf).velocity == Near{{3, 0}, 1e-3});
}

TEST_CASE("the world's drag adds to a body's damping", "[forces]") {
    World world({.gravity = {}, .linearDrag = 0.5, .angularDrag = 0.25});
    const BodyId ball =
        put(world, {}, {}, {.velocity = {8, 0}, .angularVelocity = 8, .linearDamping = 0.25});
    runFor(world, 2);
    CHECK(world.state(ball).velocity.x == Approx(8 * std::exp(-1.5)).epsilon(1e-3));
    CHECK(world.state(ball).angularVelocity == Approx(8 * std::exp(-0.5)).epsilon(1e-3));
}

TEST_CASE("a named force lasts until it is removed, and an applied one for a step", "[forces]") {
    World world = weightless();
    const BodyId ship = put(world, {}, {}, {.mass = 40});
    world.addForce(ship, {.name = "engine", .force = {80, 0}});
    world.addForce(ship, {.name = "wind", .force = {0, 1}});
    world.addForce(ship, {.name = "wind", .force = {0, 40}});
    runFor(world, 2);
    CHECK(world.state(ship).velocity == Near{{4, 2}, 1e-4});
    CHECK(placeOf(world, ship) == Near{{4, 2}, 0.02});

    world.removeForce(ship, "engine");
    world.applyForce(ship, {-2400, 0});
    runFor(world, 1);
    CHECK(world.state(ship).velocity == Near{{3, 3}, 1e-4});
    CHECK_THROWS_WITH(world.removeForce(ship, "engine"), Catch::Contains("engine"));
    CHECK_THROWS_AS(world.addForce(ship, {.name = "gale", .force = {infinity, 0}}), Error);
    CHECK(world.def(ship).forces.size() == 1);
}

TEST_CASE("a thruster turns with its body", "[forces]") {
    World world = weightless();
    const BodyId ship = put(world, {}, {.geometry = Circle{1}}, {.mass = 2});
    world.addForce(ship, {.name = "jet", .force = {0, 1}, .point = Vec2{1, 0}, .local = true});
    runFor(world, 3);
    const BodyState state = world.state(ship);
    CHECK(state.angularVelocity == about(3, 0.01));
    CHECK(state.acceleration == Near{rotate(state.pose.rotation, {0, 0.5}), 0.03});
}

TEST_CASE("the forces on a body add up to its mass times its acceleration", "[forces]") {
    World world({.sleep = false, .linearDrag = 0.1, .angularDrag = 0.1});
    fillPool(world, 0.5, 2);
    fix(world, {0, -1.5},
        {.geometry = Box{{40, 1}}, .angle = 0.1, .rollingFriction = 0.01, .surfaceSpeed = 1});
    const BodyId crate =
        put(world, {0, 1}, {.geometry = Box{{2, 1}}}, {.force = {1, 0}, .torque = 0.5});
    const BodyId ball = put(world, {0.3, 3}, {.rollingFriction = 0.01, .restitution = 0.5});
    world.add(JointDef{.kind = Rope{2.2}, .bodyA = crate, .bodyB = ball, .anchorA = Vec2{1, 0}});
    world.addForce(crate, {.name = "tow", .force = {2, 1}, .point = Vec2{1, 0.5}});

    unsigned sources = 0;
    for (int step = 0; step < 240; ++step) {
        world.applyForce(ball, {-3, 0});
        world.step();
        for (const BodyId body : {crate, ball}) {
            const BodyState state = world.state(body);
            Vec2 force;
            double torque = 0;
            double size = 0;
            for (const BodyForce& each : world.forcesOn(body)) {
                force += each.force;
                torque += each.torque + cross(each.point - state.centre, each.force);
                size += length(each.force);
                sources |= 1U << static_cast<unsigned>(each.source);
            }
            CAPTURE(step, body.index);
            REQUIRE(length(force - state.mass * state.acceleration) < 1e-3 * size);
            REQUIRE(torque == about(state.inertia * state.angularAcceleration, 0.05 * size));
        }
    }
    CHECK(sources == 0b111111);
}

TEST_CASE("a sleeping body's forces still balance", "[forces]") {
    World world;
    const BodyId floor = layFloor(world);
    const BodyId lower = put(world, {0, 0.5}, {.geometry = Box{}}, {.mass = 2});
    put(world, {0, 1.5}, {.geometry = Box{}}, {.mass = 3});
    runFor(world, 3);
    REQUIRE_FALSE(world.state(lower).awake);
    Vec2 all;
    Vec2 fromFloor;
    for (const BodyForce& each : world.forcesOn(lower)) {
        all += each.force;
        fromFloor += each.other == floor ? each.force : Vec2{};
    }
    CHECK(all == Near{{}, 0.05});
    CHECK(fromFloor == Near{{0, 5 * g}, 0.05});
}

} // namespace fulcrum::samples
