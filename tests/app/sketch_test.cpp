#include "host/document/session.hpp"
// The building tools' geometry, without a window.
#include "host/sketch/generators.hpp"
#include "host/sketch/grips.hpp"
#include "host/sketch/joints.hpp"
#include "host/sketch/shapes.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::sketch {
namespace {

sketch::Spot spotOn(const World& world, Vec2 point) {
    return sketch::spotAt(world, point, {point}, 0);
}

void runFor(World& world, double seconds) {
    for (const double end = world.time() + seconds; world.time() < end;) {
        world.step();
    }
}

JointDef drawn(const World& world, const JointKind& kind, const std::vector<Vec2>& points) {
    std::vector<Spot> spots;
    spots.reserve(points.size());
    for (const Vec2 point : points) {
        spots.push_back(spotOn(world, point));
    }
    return jointThrough(world, kind, spots, {.driven = std::holds_alternative<Wheel>(kind)});
}

/// A floor, a car on it, a pendulum and an Atwood machine, in a session at time 0.
struct Yard {
    host::Session session{host::Catalogue{{}}};
    const World& world = session.player.world();

    Yard() {
        session.create();
        session.editor.add("yard", [](World& made) {
            made.add(boxBetween({-50, -1}, {50, 0}, {.friction = 0.9, .fixed = true}));
            addCar(made, {-8, 0}, {-4, 0}, {});
            const auto named = [&](auto def, const char* name) {
                def.name = name;
                made.add(def);
            };
            named(circleAbout({0, 3}, 0.3, {}), "bob");
            named(drawn(made, Distance{}, {{0, 5}, {0, 3}}), "rod");
            named(boxBetween({3, 2}, {4, 3}, {.mass = 1}), "light");
            named(boxBetween({5, 2}, {6, 3}, {.mass = 2}), "heavy");
            named(drawn(made, Pulley{}, {{3.5, 2.5}, {3.5, 6}, {5.5, 6}, {5.5, 2.5}}), "rope");
            named(boxBetween({8, 3}, {10, 3.5}, {}), "door");
            named(drawn(made, Pivot{}, {{8.25, 3.25}}), "hinge");
        });
        session.history.endEdit();
    }

    [[nodiscard]] BodyId body(const char* name) const { return world.findBody(name).value(); }
    [[nodiscard]] JointId joint(const char* name) const { return world.findJoint(name).value(); }
    [[nodiscard]] double number(const char* path) const {
        return readNumber(world, parsePath(world, path));
    }

    void pull(const Compound& chosen, const char* name, const std::vector<Vec2>& way) {
        std::vector<Grip> grips = gripsOf(world, chosen, 0.01);
        const auto grip = std::ranges::find(grips, name, &Grip::name);
        REQUIRE(grip != grips.end());
        for (const Vec2 point : way) {
            grip->drag(session.editor, {point, point, 0.1, radians(5)});
        }
        session.history.endEdit();
    }
};

} // namespace

TEST_CASE("a point snaps to the nearest centre or corner, and else to the grid", "[sketch]") {
    World world;
    const BodyId box = world.add(
        BodyDef{.position = {1.03, 2.07}, .angle = pi / 2, .shapes = {{.geometry = Box{{2, 1}}}}});
    Snapping snapping{.reach = 0.1, .grid = 0.2};
    CHECK(snap(world, {1, 2}, snapping).point == Vec2{1.03, 2.07});
    CHECK(snap(world, {1.6, 3.1}, snapping).point == Vec2{1.53, 3.07});
    CHECK(snap(world, {0.55, -0.03}, snapping).point == Vec2{0.6, 0});
    snapping.corners = false;
    CHECK(snap(world, {1.6, 3.09}, snapping).point == Vec2{1.6, 3});
    snapping.passOver = [box](BodyId body) { return body == box; };
    CHECK(snap(world, {1, 2}, snapping).to == Snapped::To::Grid);
}

TEST_CASE("drawn shapes have the area and the mass that were asked for", "[sketch]") {
    World world;
    const auto massOf = [&](const BodyDef& def) { return world.state(world.add(def)).mass; };
    CHECK(massOf(boxBetween({3, 1}, {1, 4}, {})) == Approx(6));
    CHECK(massOf(circleAbout({}, 2, {.mass = 7})) == Approx(7));
    const std::vector<Vec2> ell{{0, 0}, {2, 0}, {2, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}};
    CHECK(massOf(polygonThrough(ell, {})) == Approx(3));
    const std::vector<Vec2> bowTie{{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    CHECK(massOf(polygonThrough(bowTie, {})) == Approx(2));
    CHECK_THROWS_WITH(polygonThrough(std::vector<Vec2>{{0, 0}, {1, 1}, {2, 2}}, {}),
                      Catch::Contains("not in line"));
    CHECK_THROWS_WITH(boxBetween({0, 0}, {1, 0}, {}), Catch::Contains("height"));

    const std::vector<Vec2> hill{{0, 0}, {4, 2}, {8, 0}};
    const std::vector<Vec2> hook{{0, 0}, {8, 0}, {8, 3}, {4, 3}};
    CHECK(
        std::holds_alternative<Polygon>(terrainThrough(hill, {.smooth = true}).shapes[0].geometry));
    CHECK(std::holds_alternative<Chain>(terrainThrough(hook, {}).shapes[0].geometry));
    const std::vector<Vec2> shaky{{0, 0}, {1, 0.01}, {2, 0}, {2.01, 1}, {2, 2}};
    CHECK(thinned(shaky, 0.05) == std::vector<Vec2>{{0, 0}, {2, 0}, {2, 2}});
}

TEST_CASE("every kind of joint can be drawn, and starts satisfied", "[sketch]") {
    REQUIRE(jointRecipes().size() == std::variant_size_v<JointKind> - 1);
    for (const JointRecipe& recipe : jointRecipes()) {
        CAPTURE(kindName(recipe.kind));
        World world({.gravity = {}});
        world.add(BodyDef{.position = {1, 1}, .angle = 0.3, .shapes = {{.geometry = Box{{2, 2}}}}});
        const BodyId disc = world.add(circleAbout({4, 1}, 0.5, {}));
        if (std::holds_alternative<Gear>(recipe.kind)) {
            CHECK_THROWS_WITH(drawn(world, Gear{}, {{1, 1}, {4, 1}}), Catch::Contains("pivot"));
            world.add(drawn(world, Pivot{}, {{1, 1}}));
            world.add(drawn(world, Pivot{}, {{4, 1}}));
        }
        std::vector<Vec2> points{{1.2, 1.1}, {4, 1}};
        if (recipe.most == 4) {
            points.insert(points.begin() + 1, {{1.2, 4}, {4, 4}});
        } else if (std::holds_alternative<Mouse>(recipe.kind)) {
            points = {{4, 1}};
        }
        const JointId joint = world.add(drawn(world, recipe.kind, points));
        CHECK(world.def(joint).kind.index() == recipe.kind.index());
        runFor(world, 0.2);
        CHECK(world.state(joint).error < 1e-6);
        CHECK(length(world.state(disc).centre - Vec2{4, 1}) < 1e-6);
        CHECK_THROWS_AS(drawn(world, recipe.kind, std::vector<Vec2>(recipe.most, {9, 9})), Error);
    }
}

TEST_CASE("a drawn gear meshes with a wheel or with a rack", "[sketch]") {
    World world({.gravity = {}});
    const BodyId pinion = world.add(circleAbout({0, 0}, 0.5, {}));
    const BodyId wheel = world.add(circleAbout({1.6, 0}, 1, {}));
    const BodyId rack = world.add(boxBetween({-3, -1.5}, {0, -1.1}, {}));
    world.add(drawn(world, Pivot{}, {{0, 0}}));
    world.add(drawn(world, Pivot{}, {{1.6, 0}}));
    world.add(drawn(world, Prismatic{}, {{-2, -1.3}, {-1, -1.3}}));
    world.add(drawn(world, Gear{}, {{0, 0}, {1.6, 0}}));
    world.add(drawn(world, Gear{}, {{-2, -1.3}, {0, 0}}));
    world.add(drawn(world, Motor{}, {{0, 0}}));
    runFor(world, 0.5);
    CHECK(world.state(pinion).angularVelocity == Approx(2));
    CHECK(world.state(wheel).angularVelocity == Approx(-1));
    CHECK(world.state(rack).velocity.x == Approx(1));
}

TEST_CASE("a drawn Atwood machine accelerates at g / 3", "[sketch]") {
    const Yard yard;
    World world = yard.world;
    runFor(world, 0.3);
    CHECK(world.state(yard.body("light")).acceleration.y == Approx(9.8 / 3).epsilon(1e-3));
}

TEST_CASE("a car of any size and mass sags by a third of its wheel, and drives", "[sketch]") {
    const auto [size, mass] = GENERATE(table<double, double>({{1, 2}, {3.4, 400}, {-8, 20000}}));
    World world;
    world.add(boxBetween({-50, -1}, {50, 0}, {.friction = 0.9, .fixed = true}));
    const bool truck = GENERATE(false, true);
    addCar(world, {0, 0}, {size, 0}, {mass, truck});
    const std::string name = truck ? "truck" : "car";
    runFor(world, 6);
    const double radius = 0.12 * std::abs(size);
    CHECK(readNumber(world, parsePath(world, name + "-rear.translation")) ==
          Approx(radius / 3).epsilon(0.2));
    assign(world, name + "-rear.motorSpeed=-10");
    assign(world, name + "-front.motorSpeed=-10");
    runFor(world, 4);
    CHECK(world.state(*world.findBody(name)).velocity.x == Approx(10 * radius).epsilon(0.06));
}

TEST_CASE("a bridge hangs as it was drawn, with the tension of statics", "[sketch]") {
    World world;
    addBridge(world, spotOn(world, {5, 0}), spotOn(world, {-5, 0}), {.sag = 0.05});
    CHECK(world.counts().bodies == 20);
    CHECK(world.counts().joints == 21);
    runFor(world, 2);
    const JointState middle = world.state(*world.findJoint("hinge-11"));
    CHECK(middle.anchorA.y == Approx(-0.5).margin(0.01));
    CHECK(std::abs(middle.force.x) == Approx(400 * 9.8 * 10 / (8 * 0.5)).epsilon(0.03));
}

TEST_CASE("a chain carries its end, a stack stands and a ragdoll falls in one piece", "[sketch]") {
    World world;
    world.add(boxBetween({-50, -1}, {50, 0}, {.fixed = true}));
    const BodyId load = world.add(circleAbout({0, 2}, 0.3, {.mass = 100}));
    addChain(world, spotOn(world, {0, 6}), spotOn(world, {0, 2.2}), {});
    addStack(world, {3, 0}, {6, 2}, {.rows = 4, .pyramid = true});
    addRagdoll(world, {-5, 0}, {-5, 1.8}, {});
    addRagdoll(world, {-9, 0}, {-9, 1.8}, {});
    CHECK(world.counts().bodies == 2 + 12 + 10 + 22);
    runFor(world, 4);
    CHECK(world.state(load).centre.y == Approx(2).margin(1e-3));
    CHECK(length(world.state(*world.findBody("crate-10")).centre - Vec2{4.5, 1.75}) < 0.02);
    CHECK(world.state(*world.findBody("doll-2-head")).centre.y < 1);
    CHECK(world.maxJointError() < 1e-3);
    CHECK_THROWS_WITH(addStack(world, {}, {1000, 1}, {.rows = 100}), Catch::Contains("10,000"));
}

TEST_CASE("moving, turning or scaling any part leaves every joint satisfied", "[sketch]") {
    Yard yard;
    const std::string before = yard.session.document.text();
    const BodyId first = yard.body(GENERATE("car", "car-rear-wheel", "bob", "light", "door"));
    const Compound chosen =
        GENERATE(false, true) ? mechanismOf(yard.world, first) : Compound{{first}};
    const Vec2 centre = yard.world.state(first).centre;
    const double scale = GENERATE(1.0, 1.5);
    transform(yard.session.editor, chosen, {{0.3, 0.4}, 0.5, centre}, scale);
    CHECK(length(yard.world.state(first).centre - centre - Vec2{0.3, 0.4}) < 1e-8);
    for (const World* world : {&yard.world, &yard.session.document.start().world()}) {
        CHECK(world->maxJointError() < 1e-8);
    }
    CHECK(yard.number("hinge.angle") == Approx(0).margin(1e-8));
    CHECK(yard.number("car-rear.translation") == Approx(0).margin(1e-8));
    CHECK(yard.number("rope.max") == Approx(spanOf(yard.world, yard.joint("rope"))));
    yard.session.history.undo();
    CHECK(yard.session.document.text() == before);
}

TEST_CASE("handles reshape bodies and joints, with one entry to undo for a drag", "[sketch]") {
    Yard yard;
    const std::string before = yard.session.document.text();
    const Compound door{{yard.body("door")}};
    const Compound hinge{{}, {yard.joint("hinge")}};
    SECTION("a corner, with the opposite one still") {
        yard.pull(door, "size 1 1", {{10.5, 4}, {11, 4}});
        CHECK(length(yard.world.bounds(door.bodies[0]).min - Vec2{8, 3}) < 1e-9);
        CHECK(length(yard.world.bounds(door.bodies[0]).max - Vec2{11, 4}) < 1e-9);
        CHECK(yard.world.maxJointError() < 1e-9);
    }
    SECTION("a turn of more than half a circle") {
        yard.pull(door, "rotate", {{8, 3.25}, {9, 2}, {10, 3.25}});
        CHECK(yard.number("door.angle") == Approx(1.5 * pi));
    }
    SECTION("a radius") {
        yard.pull({{yard.body("bob")}}, "radius", {{0.4, 3}, {0, 3.61}});
        CHECK(yard.number("bob.radius") == 0.6);
    }
    SECTION("a new vertex") {
        yard.pull({{yard.body("car")}}, "insert 1", {{-6, 0.6}, {-6, 0.5}});
        CHECK(cornersOf(yard.world.shape({yard.body("car"), 0})).size() == 9);
    }
    SECTION("a pin") {
        yard.pull(hinge, "anchor", {{9, 3}, {9.5, 3.25}});
        CHECK(yard.world.state(hinge.joints[0]).anchorB == Vec2{9.5, 3.25});
        CHECK(yard.world.maxJointError() < 1e-9);
    }
    SECTION("a limit, which switches the limits on") {
        yard.pull(hinge, "min", {{9, 2}, {8.25, 2}});
        CHECK(yard.number("hinge.min") == Approx(-pi / 2));
        CHECK(yard.number("hinge.limit") == 1);
    }
    SECTION("a rod's anchor, which changes its length") {
        yard.pull({{}, {yard.joint("rod")}}, "anchorA", {{0, 4}, {0, 7}});
        CHECK(yard.number("rod.min") == 4);
        CHECK(yard.number("rod.max") == 4);
    }
    SECTION("a limit that passes the other, which it takes along and lets go of again") {
        const Compound rod{{}, {yard.joint("rod")}};
        const double first = yard.number("rod.max");
        const Vec2 top = yard.world.state(rod.joints[0]).anchorA;
        const double last = GENERATE(0.5, -0.5);
        yard.pull(rod, "min", {top - Vec2{0, first + 1}, top - Vec2{0, first + last}});
        CHECK(yard.number("rod.min") == first + last);
        CHECK(yard.number("rod.max") == first + std::max(last, 0.0));
    }
    SECTION("an axis") {
        const Vec2 hub = yard.world.state(yard.joint("car-rear")).anchorA;
        yard.pull({{}, {yard.joint("car-rear")}}, "axis", {hub + Vec2{0, 1}, hub + Vec2{1, 1.02}});
        CHECK(yard.number("car-rear.axis.x") == Approx(std::sqrt(0.5)));
    }
    CHECK(yard.session.document.text() != before);
    yard.session.history.undo();
    CHECK(yard.session.document.text() == before);
}

TEST_CASE("posing keeps to the joints, and a band takes what it touches", "[sketch]") {
    Yard yard;
    for (const Vec2 target : {Vec2{1, 3}, Vec2{3, 4}, Vec2{3, 5}}) {
        pose(yard.session.editor, yard.body("bob"), {}, target);
    }
    CHECK(length(yard.world.state(yard.body("bob")).centre - Vec2{2, 5}) < 0.02);
    pose(yard.session.editor, yard.body("heavy"), {}, {5.5, 1.5});
    CHECK(yard.number("light.position.y") > 3.49);
    CHECK(yard.world.maxJointError() < 1e-4);
    CHECK(yard.world.time() == 0);

    const Compound found = enclosedBy(yard.world, {{-9, -0.5}, {-7, 2}});
    CHECK(found.bodies == std::vector{yard.body("car"), yard.body("car-rear-wheel")});
    CHECK(found.joints == std::vector{yard.joint("car-rear")});
}

} // namespace fulcrum::sketch
