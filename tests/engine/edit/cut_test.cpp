#include "../features/bench.hpp"

namespace fulcrum::samples {
namespace {

double massOfAll(const World& world) {
    double mass = 0;
    for (const BodyId body : world.bodies()) {
        mass += world.state(body).mass;
    }
    return mass;
}

std::size_t piecesOfCut(const std::vector<ShapeDef>& shapes, Vec2 from, Vec2 to) {
    World world;
    const BodyId body = world.add(BodyDef{.shapes = shapes});
    const std::size_t count = cut(world, body, from, to).size();
    CHECK((count > 0 || world.def(body).shapes == shapes));
    return count;
}

} // namespace

TEST_CASE("a cut plank's pieces move as its halves did", "[cut]") {
    World world = weightless();
    const BodyId plank =
        put(world, {10, 0}, {.geometry = Box{{4, 1}}, .density = 2, .friction = 0.9},
            {.name = "plank", .velocity = {1, 0}, .angularVelocity = 2});
    const auto pieces = cut(world, plank, {11, -1}, {11, 1});
    REQUIRE(pieces.size() == 2);
    CHECK(pieces[0] == plank);
    CHECK(world.name(pieces[1]) == "plank-2");
    CHECK(world.state(plank).mass == about(6));
    CHECK(world.state(pieces[1]).centre == Near{{11.5, 0}});
    CHECK(world.state(pieces[1]).velocity == Near{{1, 3}});
    CHECK(world.state(pieces[1]).angularVelocity == about(2));
    CHECK(world.shapes(pieces[1])[0].friction == 0.9);
    CHECK_FALSE(world.def(plank).mass);
    CHECK(world.name(cut(world, pieces[1], {11.5, -1}, {11.5, 1}).at(1)) == "plank-3");
}

TEST_CASE("cuts keep mass, momentum and angular momentum", "[cut]") {
    const std::vector<BodyDef> wholes{
        {.shapes = {{.geometry = Circle{1.5}}}},
        {.shapes = {{.geometry = Capsule{{-2, -1}, {2, 1}, 0.7}, .scale = 1.2}}},
        {.shapes = {{.geometry = Polygon{cup, 0.2}, .offset = {-1, -1}, .angle = 0.3}}},
        {.shapes = {{.geometry = Box{{4, 1}}},
                    {.geometry = Circle{1}, .offset = {2, 0}, .density = 9}}},
        {.shapes = {{.geometry = Box{{3, 3}}},
                    {.geometry = Circle{3}, .density = 0, .sensor = true}}},
        {.shapes = {{.geometry = Box{{3, 3}}, .density = 0}}},
        {.mass = 50, .shapes = {{.geometry = Box{{3, 2}}}}},
        {.customInertia = 9,
         .customCentre = Vec2{0.2, -0.4},
         .shapes = {{.geometry = Box{{3, 2}}}}}};
    Dice dice(12);
    for (std::size_t i = 0; i < wholes.size(); ++i) {
        CAPTURE(i);
        World world = weightless();
        BodyDef def = wholes[i];
        def.position = {3, 4};
        def.angle = 0.5;
        def.velocity = {5, -2};
        def.angularVelocity = 3;
        world.add(def);
        const World before = world;
        for (int slice = 0; slice < 5; ++slice) {
            const Vec2 middle = def.position + dice.point(0.5);
            const Vec2 half = rotate(rotation(dice.between(0, pi)), {10, 0});
            CHECK(cutAll(world, middle - half, middle + half).size() >= 2);
        }
        CHECK(massOfAll(world) == about(massOfAll(before), 1e-9));
        CHECK(world.momentum() == Near{before.momentum()});
        CHECK(world.angularMomentum() == about(before.angularMomentum(), 1e-8));
        CHECK(world.energy() == Approx(before.energy()).epsilon(1e-3));
    }
}

TEST_CASE("a body parts only where nothing still holds it together", "[cut]") {
    const ShapeDef mug{.geometry = Polygon{cup}};
    const ShapeDef lid{.geometry = Box{{3, 1}}, .offset = {1.5, 3.5}};
    CHECK(piecesOfCut({mug}, {-1, 2}, {4, 2}) == 3);
    CHECK(piecesOfCut({mug}, {-1, 2}, {0.5, 2}) == 0);
    CHECK(piecesOfCut({mug}, {-1, 9}, {4, 9}) == 0);
    CHECK(piecesOfCut({mug, lid}, {-1, 2}, {1.5, 2}) == 0);
    CHECK(piecesOfCut({mug, lid}, {-1, 2}, {4, 2}) == 2);
    CHECK(piecesOfCut({mug, lid}, {-1, 3}, {4, 3}) == 2);
    CHECK(piecesOfCut({mug, lid}, {-1, 3}, {2.5, 3}) == 0);

    // Shapes that never touched stay with the nearest piece.
    const ShapeDef bar{.geometry = Box{{4, 1}}};
    const ShapeDef other{.geometry = Box{{4, 1}}, .offset = {0, 3}};
    CHECK(piecesOfCut({bar, other}, {0, -9}, {0, 9}) == 2);
    CHECK(piecesOfCut({bar, other}, {-9, 1.5}, {9, 1.5}) == 0);

    CHECK(piecesOfCut({{.geometry = Edge{}}}, {0, -1}, {0, 1}) == 2);
    CHECK(piecesOfCut({{.geometry = Chain{cup, true}}}, {-1, 2}, {4, 2}) == 4);
    CHECK(piecesOfCut({{.geometry = Chain{cup, true}}}, {-1, 2}, {0.5, 2}) == 0);
}

TEST_CASE("joints and forces go to the piece that they act on", "[cut]") {
    World world;
    const BodyId beam = put(world, {}, {.geometry = Box{{6, 0.5}}, .masks = 0});
    const JointId left = world.add(JointDef{.bodyB = beam, .anchor = Vec2{-2.5, 0}});
    const JointId right = world.add(JointDef{.bodyB = beam, .anchor = Vec2{2.5, 0}});
    const BodyId wheel = put(world, {0, 9}, {});
    const JointId axle = world.add(JointDef{.bodyB = wheel, .anchor = Vec2{0, 9}});
    const JointId gear = world.add(JointDef{.kind = Gear{right, axle}});
    world.addForce(beam, {.name = "tug", .force = {0, 1}, .point = Vec2{2, 0}});
    world.addForce(beam, {.name = "wind", .force = {3, 0}});

    const auto pieces = cut(world, beam, {1, -1}, {1, 1});
    REQUIRE(pieces.size() == 2);
    CHECK(world.def(left).bodyB == beam);
    CHECK(world.def(right).bodyB == pieces[1]);
    CHECK(world.state(right).anchorB == Near{{2.5, 0}});
    REQUIRE(world.def(beam).forces.size() == 1);
    CHECK(world.def(beam).forces[0].force == Near{{2, 0}});
    CHECK(world.def(pieces[1]).forces.size() == 2);

    runFor(world, 0.7);
    CHECK(world.contains(gear));
    CHECK(world.state(pieces[1]).angle > 0.1);
    CHECK(world.state(wheel).angle == about(world.state(pieces[1]).angle, 1e-4));
    CHECK(world.maxJointError() < 1e-3);
}

TEST_CASE("a bad cut changes nothing", "[cut]") {
    World world;
    const BodyId ball = put(world, {}, {});
    const BodyId wall = fix(world, {0, 3}, {});
    CHECK_THROWS_WITH(cut(world, ball, {}, {infinity, 0}), Catch::Contains("must be finite"));
    CHECK_THROWS_AS(cut(world, BodyId{9, 1}, {}, {1, 0}), Error);
    CHECK(cut(world, ball, {}, {}).empty());
    CHECK(cutAll(world, {-1, 3}, {1, 3}).empty());
    CHECK(world.counts().bodies == 2);
    CHECK(cut(world, wall, {-1, 3}, {1, 3}).size() == 2);
}

} // namespace fulcrum::samples
