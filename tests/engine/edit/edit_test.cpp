#include "../features/bench.hpp"

namespace fulcrum::samples {
namespace {

/// A spinning body for each of several joints that measure something against the ground.
Compound buildWorks(World& world) {
    const std::vector<JointKind> kinds{Pivot{.limit = true, .min = -0.2, .max = 0.3},
                                       Prismatic{.axis = {1, 1}},
                                       Weld{},
                                       Angle{.ratio = 2},
                                       Pulley{.groundA = {-1, 5}, .groundB = {12, 5}},
                                       Servo{},
                                       Mouse{},
                                       Pivot{}};
    Compound works;
    for (const JointKind& kind : kinds) {
        const Vec2 at{3 * static_cast<double>(works.bodies.size()), 0};
        const BodyId body =
            put(world, at, {.geometry = Box{}, .masks = 0},
                {.name = freeName(world, "part"), .velocity = {1, -1}, .angularVelocity = 1});
        const BodyId other = std::holds_alternative<Pulley>(kind) ? works.bodies.back() : ground;
        works.bodies.push_back(body);
        works.joints.push_back(world.add(
            JointDef{.kind = kind, .bodyA = other, .bodyB = body, .anchor = at + Vec2{0.2, 0}}));
    }
    works.joints.push_back(
        world.add(JointDef{.kind = Gear{works.joints[1], works.joints.back(), 2}}));
    return works;
}

} // namespace

TEST_CASE("align moves the origin and nothing else", "[edit]") {
    World world({.sleep = false});
    const BodyId arm = put(world, {1, 1}, {.geometry = Polygon{ell}, .offset = {1, 0}, .scale = 2},
                           {.angle = 0.4, .angularVelocity = 1});
    const BodyId weight = put(world, {-5, 0}, {}, {.mass = 3});
    world.add(JointDef{.bodyB = arm, .anchor = Vec2{3, 3}});
    world.add(JointDef{.kind = Pulley{.groundA = {-5, 4}, .groundB = {2, 4}, .groundBodyB = arm},
                       .bodyA = weight,
                       .bodyB = put(world, {1, -6}, {})});
    world.addForce(arm, {.name = "push", .force = {0, 9}, .point = Vec2{4, 0}, .local = true});
    World twin = world;

    align(world, arm);
    CHECK(placeOf(world, arm) == Near{twin.state(arm).centre});
    CHECK(world.state(arm).centre == Near{twin.state(arm).centre});
    CHECK(held(nearestShape(world, {9, 9})).point == Near{held(nearestShape(twin, {9, 9})).point});
    runFor(world, 1);
    runFor(twin, 1);
    CHECK(world.state(arm).angle == about(twin.state(arm).angle, 1e-6));
    CHECK(placeOf(world, weight) == Near{placeOf(twin, weight), 1e-6});
    CHECK_THROWS_WITH(align(world, ground), "the body \"world\" cannot be aligned");
}

TEST_CASE("a driven body arrives in one step", "[edit]") {
    World world;
    const BodyId lift = put(world, {}, {.offset = {2, 0}}, {.type = BodyType::Kinematic});
    driveTo(world, lift, {1, 2}, 0.3);
    world.step();
    CHECK(placeOf(world, lift) == Near{{1, 2}, 1e-5});
    CHECK(world.state(lift).angle == about(0.3, 1e-6));
    CHECK_THROWS_WITH(driveTo(world, put(world, {}, {}), {}, 0), Catch::Contains("not kinematic"));
}

TEST_CASE("an explosion pushes by width and fades with distance", "[edit]") {
    World world = weightless();
    const BodyId close = put(world, {2, 0}, {.geometry = Box{{1, 2}}});
    const BodyId fading = put(world, {0, 4.5}, {.geometry = Circle{0.5}}, {.mass = 1});
    const BodyId sheltered = put(world, {-3, 0}, {.geometry = Box{}});
    put(world, {0, -6}, {});
    fix(world, {-1.5, 0}, {.geometry = Box{{0.2, 3}}});
    Explosion blast{.radius = 3, .falloff = 2, .impulsePerLength = 10, .shielding = true};

    CHECK(explode(world, blast) == std::vector{close, fading});
    CHECK(world.state(close).velocity == Near{{10, 0}, 1e-6});
    CHECK(world.state(close).angularVelocity == about(0, 1e-6));
    CHECK(world.state(fading).velocity == Near{{0, 5}, 1e-6});

    blast.shielding = false;
    blast.impulsePerLength = -10;
    explode(world, blast);
    CHECK(world.state(close).velocity == Near{{}, 1e-6});
    CHECK(world.state(sheltered).velocity == Near{{10, 0}, 1e-6});
    CHECK_THROWS_WITH(explode(world, {.radius = -1}),
                      "an explosion's radius must be 0 or more, not -1");
}

TEST_CASE("a copied or displaced compound moves as the original does", "[edit]") {
    World world({.gravity = {}, .sleep = false});
    const Compound works = buildWorks(world);
    CHECK(compoundOf(world, works.bodies).joints == works.joints);

    const Displacement away{.shift = {5, 40}, .angle = 2, .pivot = {1, 1}};
    World displaced = world;
    displace(displaced, works, away);
    const Compound twin = copy(world, world, works, away);
    CHECK(world.name(twin.bodies[0]) == "part-9");
    CHECK(world.def(twin.joints[0]).bodyB == twin.bodies[0]);
    CHECK(world.maxJointError() < 1e-9);

    runFor(world, 1);
    runFor(displaced, 1);
    const Pose frame{away.pivot + away.shift, rotation(away.angle)};
    for (std::size_t i = 0; i < works.bodies.size(); ++i) {
        CAPTURE(i);
        const BodyState original = world.state(works.bodies[i]);
        const Near expected{frame.toWorld(original.centre - away.pivot), 1e-4};
        CHECK(world.state(twin.bodies[i]).centre == expected);
        CHECK(displaced.state(works.bodies[i]).centre == expected);
        CHECK(world.state(twin.bodies[i]).angle == about(original.angle + 2, 1e-4));
    }
    remove(world, twin);
    CHECK(world.bodies() == works.bodies);
    CHECK(world.joints() == works.joints);
}

TEST_CASE("a mechanism ends at what is static, and is copied whole or not at all", "[edit]") {
    World world;
    const BodyId post = fix(world, {}, {});
    const BodyId upper = put(world, {1, 0}, {});
    const BodyId lower = put(world, {2, 0}, {});
    const BodyId stranger = put(world, {-1, 0}, {});
    const JointId shoulder = world.add(JointDef{.name = "shoulder", .bodyA = post, .bodyB = upper});
    world.add(JointDef{.bodyA = upper, .bodyB = lower});
    world.add(JointDef{.bodyA = post, .bodyB = stranger});

    const Compound arm = mechanismOf(world, lower);
    CHECK(arm.bodies == std::vector{lower, upper, post});
    CHECK(arm.joints.size() == 2);

    World other;
    CHECK_THROWS_WITH(copy(other, world, {{upper}, {shoulder}}), Catch::Contains("shoulder"));
    CHECK_THROWS_WITH(copy(other, world, {{upper, upper}}), Catch::Contains("twice"));
    CHECK_THROWS_WITH(copy(other, world, arm, {.angle = infinity}), Catch::Contains("finite"));
    CHECK(other.counts().bodies == 0);
    copy(other, world, arm);
    CHECK(other.findJoint("shoulder"));
    CHECK(other.counts().joints == 2);
}

} // namespace fulcrum::samples
