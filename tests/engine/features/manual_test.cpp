// The examples of docs/engine.md, word for word.
#include "bench.hpp"

#include <fstream>
#include <iterator>

namespace fulcrum::samples {
namespace {

std::string withoutSpaces(const std::string& path) {
    std::ifstream file(FULCRUM_SOURCE_DIR "/" + path);
    return {std::istream_iterator<char>(file), std::istream_iterator<char>()};
}

} // namespace

TEST_CASE("every example in the engine's manual is in this file", "[manual]") {
    const std::string page = withoutSpaces("docs/engine.md");
    const std::string tests = withoutSpaces("tests/engine/features/manual_test.cpp");
    const std::string opening = "```cpp";
    int examples = 0;
    for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
        at += opening.size();
        const std::string example = page.substr(at, page.find("```", at) - at);
        CAPTURE(example);
        CHECK(tests.find(example) != std::string::npos);
        ++examples;
    }
    CHECK(examples == 4);
}

TEST_CASE("the manual's first program", "[manual]") {
    World world;
    world.add(BodyDef{.type = BodyType::Static, .shapes = {{.geometry = Edge{{-9, 0}, {9, 0}}}}});
    const BodyId lamp =
        world.add(BodyDef{.position = {0, 3}, .mass = 10, .shapes = {{.geometry = Circle{0.25}}}});
    const JointId rope = world.add(JointDef{.kind = Rope{},
                                            .bodyB = lamp,
                                            .anchorA = Vec2{0, 5},
                                            .maxForce = 150,
                                            .breakUnderForce = true});

    world.advance(0.1);
    const double tension = world.state(rope).tension; // 98 N

    world.addForce(lamp, {.name = "tug", .force = {0, -60}});
    double landingSpeed = 0; // 9.3 m/s
    while (world.time() < 2) {
        world.step();
        for (const HitEvent& hit : world.events().hits) {
            landingSpeed = hit.speed;
        }
    }

    CHECK(tension == about(98, 0.01));
    CHECK(landingSpeed == about(9.3, 0.1));
    CHECK(placeOf(world, lamp) == Near{{0, 0.25}, 0.01});
}

TEST_CASE("the manual's queries", "[manual]") {
    World world;
    layFloor(world);
    const BodyId hero = put(world, {0, 0.5}, {});
    const BodyId target = put(world, {5, 0.5}, {.geometry = Box{}});

    const QueryFilter others{.except = hero};
    const Vec2 eye = world.state(hero).centre;
    if (const auto hit = castRay(world, eye, {20, 0}, others)) {
        world.applyImpulse(hit->shape.body, -2 * hit->normal, hit->point);
    }
    const auto below =
        castShape(world, world.shapes(hero)[0], world.state(hero).pose, {0, -0.05}, others);
    const bool onGround = below && below->normal.y > 0.7;

    CHECK(onGround);
    CHECK(world.state(target).velocity == Near{{2, 0}});
}

TEST_CASE("the manual's edits", "[manual]") {
    World world;
    const BodyId plank = put(world, {}, {.geometry = Box{{4, 1}}});

    const std::vector<BodyId> halves = cut(world, plank, {0, -1}, {0, 1});
    explode(world, {.position = {0, -1}, .radius = 2, .impulsePerLength = 5});
    const Compound twin = copy(world, world, compoundOf(world, halves), {.shift = {10, 0}});

    REQUIRE(twin.bodies.size() == 2);
    CHECK(world.momentum() == Near{{0, 40}, 1e-6});
}

TEST_CASE("the manual's cave", "[manual]") {
    World world;

    const auto cave = [](Vec2 p) { return 2 - length(p); }; // solid where it is below zero
    BodyDef rock{.type = BodyType::Static};
    for (const Outline& outline : traceField(cave, {{-5, -5}, {5, 5}}, 0.1)) {
        rock.shapes.push_back({.geometry = Polygon{simplified(outline, 0.01)}});
    }
    world.add(rock);

    CHECK(held(castRay(world, {}, {3, 4})).distance == about(2, 0.02));
}

} // namespace fulcrum::samples
