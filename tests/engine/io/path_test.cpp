#include "io_support.hpp"

namespace fulcrum::io_test {

TEST_CASE("Every field of everything has a path, and text that gives its value back", "[io]") {
    const World world = workshop();
    for (const Subject& subject : subjectsOf(world)) {
        for (const auto& [field, value, idle] : properties(world, subject)) {
            const Path path{.subject = subject, .field = field.name};
            INFO(pathText(world, path));
            CHECK(parsePath(world, pathText(world, path)) == path);
            CHECK((read(world, path) == value));
            CHECK(whyIdle(world, path) == idle);
            if (field.access == Access::Reading) {
                World copy = world;
                CHECK_THROWS_WITH(write(copy, path, value), Contains("read-only"));
            } else if (field.access == Access::Stored && field.name != "mass") {
                CHECK((parseValue(world, path, formatValue(world, value)) == value));
            }
        }
    }
}

TEST_CASE("What is written to a path is read back", "[io]") {
    World world = workshop();
    const auto [path, typed, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"world.gravity.x", "0,5", "0.5"},
        {"world.gravity", "[1, -2]", "[1, -2]"},
        {"world.timeStep", "1/64", "0.015625"},
        {"world.jointSolver", "iterative", "iterative"},
        {"bob.position.y", " +3e0 ", "3"},
        {"bob.velocity", "0,5; 2", "[0.5, 2]"},
        {"bob.bullet", "1", "true"},
        {"bob.type", "kinematic", "kinematic"},
        {"bob.mass", "7", "7"},
        {"bob.colour", "#0000ff", "255"},
        {"bob.colour", "null", "null"},
        {"bob.shapes.1.masks", "0xff", "255"},
        {"bob.shapes.0.kind", "polygon", "polygon"},
        {"bob.shapes.1.kind", "capsule", "capsule"},
        {"bob.forces.0.force.y", "4", "4"},
        {"cart.shapes.0.vertices", "[[0,0],[2,0],[0,2]]", "[[0, 0], [2, 0], [0, 2]]"},
        {"body#2.position.x", "1", "1"},
        {"pin.min", "-inf", "-inf"},
        {"tie.max", "null", "inf"},
        {"tie.bodyA", "body#2", "body#2"},
        {"seam.kind", "revolute", "pivot"},
        {"own.height", "2", "2"},
        {"own.values.damping", "5", "5"},
    }));
    INFO(path << '=' << typed);
    assign(world, path + '=' + typed);
    CHECK(shown(world, path) == expected);
}

TEST_CASE("A bad edit says why and changes nothing", "[io]") {
    World world = workshop();
    const std::string before = sceneText(world);
    const auto [edit, cause] = GENERATE(table<std::string, std::string>({
        {"bobb.mass=1", "did you mean \"bob\"?"},
        {"pin.frequncy=1", "did you mean \"frequency\"?"},
        {"pin.length=1", "this pivot joint has no field \"length\""},
        {"pin.frequency=0", "pin.frequency must be above 0, not 0"},
        {"pin.frequency=inf", "must be finite"},
        {"pin.frequency=nan", "must be a number"},
        {"pin.frequency=1e999", "must be a number"},
        {"pin.frequency=2kg", "must be a number"},
        {"pin.frequency=", "must be a number"},
        {"pin.stiff=2", "true or false"},
        {"pin.force=1", "read-only"},
        {"pin.bodyB=nobody", "name of a body"},
        {"stop.min=10", "must not be above max"},
        {"bob.position=1", "two numbers"},
        {"bob.position.z=1", "no field"},
        {"bob.mass.x=1", "not a vector"},
        {"bob.shapes.2.friction=1", "it has 2"},
        {"bob.layers=4294967296", "from 0 to 4294967295"},
        {"bob.layers=1.5", "whole number"},
        {"bob.type=statik", "did you mean \"static\"?"},
        {"bob.radius=0", "above 0"},
        {"bob.name=cart", "cart"},
        {"own.height=-1", "0 or more"},
        {"bob=1", "no field"},
        {".mass=1", "no body or joint"},
        {"bob.mass", "PATH=VALUE"},
    }));
    INFO(edit);
    CHECK_THROWS_WITH(assign(world, edit), Contains(cause));
    CHECK(sceneText(world) == before);
}

TEST_CASE("Shortcuts set several fields", "[io]") {
    World world = workshop();
    SECTION("a shape's field on a body") {
        assign(world, "bob.friction=0.9");
        assign(world, "bob.offset.y=1");
        CHECK(number(world, "bob.shapes.0.friction") == 0.9);
        CHECK(number(world, "bob.shapes.1.friction") == 0.9);
        CHECK(shown(world, "bob.shapes.0.offset") == "[0, 1]");
        CHECK(shown(world, "bob.shapes.1.offset") == "[2, 1]");
    }
    SECTION("but a body's angle is its own") {
        assign(world, "bob.angle=1");
        CHECK(number(world, "bob.shapes.0.angle") == 0);
    }
    SECTION("length") {
        assign(world, "rod.length=12");
        CHECK(number(world, "rod.min") == 12);
        CHECK(number(world, "rod.max") == 12);
        CHECK(number(world, "rod.length") == 12);
    }
    SECTION("anchor") {
        assign(world, "pin.anchor=[3, 1]");
        CHECK(shown(world, "pin.anchorA") == "[3, 1]");
        CHECK(shown(world, "pin.anchorB") == "[1, 1]");
    }
    SECTION("scale") {
        assign(world, "world.scale=200");
        CHECK(shown(world, "world.scale") == "[200, 200]");
        CHECK(number(world, "bob.position.x") == Approx(1));
        CHECK(number(world, "cart.mass") == Approx(0.75));
        CHECK(number(world, "own.height") == Approx(0.75));
    }
}

TEST_CASE("Readings of a hanging weight agree with statics", "[io]") {
    World world = parseScene(R"({"fulcrum": 1, "world": {"gravity": [0, -10]},
        "bodies": [{"name": "b", "position": [0, -1],
                    "shapes": [{"kind": "box", "size": [2, 1], "density": 2}]}],
        "joints": [{"name": "j", "kind": "distance", "bodyB": "b"}]})")
                      .world;
    const auto run = [&] {
        for (int i = 0; i < 60; ++i) {
            world.step();
        }
    };
    run();
    CHECK(number(world, "b.mass") == Approx(4));
    CHECK(number(world, "j.force") == Approx(40).epsilon(1e-3));
    CHECK(number(world, "j.tension") == Approx(40).epsilon(1e-3));
    CHECK(number(world, "j.reaction.y") == Approx(40).epsilon(1e-3));
    CHECK(number(world, "world.energy") == Approx(-40).epsilon(1e-3));
    CHECK(number(world, "world.hash") == static_cast<double>(world.hash()));
    CHECK_THROWS_WITH(number(world, "b.position"), Contains("add .x or .y"));

    SECTION("an edit wakes it") {
        REQUIRE(number(world, "b.awake") == 0);
        assign(world, "b.velocity.x=1");
        world.step();
        CHECK(number(world, "b.position.x") > 0.01);
    }
    SECTION("a stiffness gives the sag of Hooke's law") {
        CHECK_FALSE(whyIdle(world, parsePath(world, "j.frequency")).empty());
        assign(world, "j.stiff=false");
        assign(world, "j.stiffness=400");
        CHECK(whyIdle(world, parsePath(world, "j.frequency")).empty());
        run();
        CHECK(number(world, "j.distance") == Approx(1.1).epsilon(2e-3));
    }
    SECTION("a joint that breaking removed can be read and restored") {
        assign(world, "j.maxForce=30");
        assign(world, "j.breakUnderForce=true");
        run();
        CHECK(number(world, "world.jointCount") == 0);
        CHECK(number(world, "j.active") == 0);
        CHECK(number(world, "j.broken") == 1);
        CHECK(number(parseScene(sceneText(world)).world, "j.active") == 0);
        assign(world, "j.maxForce=inf");
        CHECK(number(world, "j.broken") == 1);
        assign(world, "j.active=true");
        CHECK(number(world, "j.broken") == 0);
        CHECK(number(world, "world.jointCount") == 1);
    }
}

TEST_CASE("A path to what has gone is refused", "[io]") {
    World world = workshop();
    const Path shape = parsePath(world, "bob.shapes.1.friction");
    const Path limit = parsePath(world, "axle.limit");
    world.remove(std::get<ShapeId>(shape.subject).body);
    assign(world, "axle.kind=weld");
    for (const Path& path : {shape, limit}) {
        CHECK_FALSE(exists(world, path));
        CHECK_THROWS_AS(read(world, path), Error);
    }
}

TEST_CASE("A gear is measured as its first joint is", "[io]") {
    World world = workshop();
    CHECK(describe(world, parsePath(world, "cogs.maxForce")).unit == "N·m");
    world.edit(std::get<JointId>(parsePath(world, "cogs.ratio").subject), [](JointDef& def) {
        auto& gear = std::get<Gear>(def.kind);
        std::swap(gear.jointA, gear.jointB);
    });
    CHECK(describe(world, parsePath(world, "cogs.maxForce")).unit == "N");
    CHECK(describe(world, parsePath(world, "cogs.error")).unit == "m");
}

} // namespace fulcrum::io_test
