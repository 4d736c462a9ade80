#include "render/scene/hardware.hpp"
#include "render/scene/loads.hpp"
#include "text/numbers.hpp"

#include <catch2/catch.hpp>

using namespace fulcrum;
using namespace fulcrum::render;

TEST_CASE("zooming keeps the point under the cursor, far out and with unequal scales") {
    Camera camera{.centre = {1e7, -3}, .stretch = {2, 0.5}};
    const Vec2 cursor{200, 650};
    const Vec2 held = camera.toWorld(cursor);
    camera.zoomAt(cursor, 37);
    CHECK(camera.zoom == 50 * 37);
    CHECK(length(camera.toScreen(held) - cursor) < 1e-3);
}

TEST_CASE("framing fits the bounds into the room") {
    Camera camera;
    camera.frame({{-1, 0}, {3, 1}}, {{100, 100}, {500, 700}});
    CHECK(length(camera.toScreen({-1, 0}) - Vec2{100, 450}) < 1e-9);
    CHECK(length(camera.toScreen({3, 1}) - Vec2{500, 350}) < 1e-9);
}

TEST_CASE("a canvas leaves out what is not in view, and cuts what is huge") {
    Canvas canvas;
    canvas.begin({});
    canvas.circle({100, 0}, 1, {});
    CHECK(canvas.instances().empty());
    canvas.box({{3e6, -1}}, {1e7, 0.5}, 0, {});
    REQUIRE(canvas.instances().size() == 1);
    CHECK(canvas.instances()[0].numbers[4] < 1000);
    canvas.dashes({-1e7, 0}, {1e7, 0}, {});
    CHECK(canvas.instances().size() < 200);
}

TEST_CASE("a slack rope is drawn at its own length, and hangs down") {
    Canvas canvas;
    canvas.begin({});
    const Hardware parts{canvas, darkPalette, {}, 0.1};
    parts.rope({-1, 0}, {1, 0}, 3, {0, -1});
    double drawn = 0;
    for (const Instance& piece : canvas.instances()) {
        drawn += 2 * (piece.numbers[4] - piece.numbers[6]) / canvas.camera().zoom;
        CHECK(piece.numbers[1] < 0);
    }
    CHECK(drawn == Approx(3).epsilon(0.001));
}

TEST_CASE("a strut's load has a sign, and a breakable joint's is a share of its bound") {
    World world;
    const auto strut = [&](double x, double y, double maxForce) {
        const BodyId body =
            world.add(BodyDef{.position = {x, y}, .mass = 1, .shapes = {{Circle{0.1}}}});
        return world.add(JointDef{.kind = Distance{},
                                  .bodyB = body,
                                  .anchorA = Vec2{x, 0},
                                  .maxForce = maxForce,
                                  .breakUnderForce = true});
    };
    const std::array joints{strut(0, -1, infinity), strut(1, 1, infinity), strut(2, -1, 49)};
    for (int i = 0; i < 10; ++i) {
        world.step();
    }
    std::vector<BodyState> states;
    world.states(states);
    Figures figures;
    figures.update(world, states);
    Loads loads;
    loads.update(world, figures, 1);
    const auto share = [&](std::size_t i) { return loads.share(joints[i]); };
    CHECK(loads.force() == 10);
    CHECK(share(0) == Approx(0.98).epsilon(0.001));
    CHECK(share(1) == Approx(-0.98).epsilon(0.001));
    CHECK(share(2) == Approx(0.2).epsilon(0.001));
}

TEST_CASE("numbers are short") {
    CHECK(text::shortNumber(13.0667) == "13.07");
    CHECK(text::shortNumber(123456.7) == "123457");
    CHECK(text::shortNumber(-1e-13) == "0");
    CHECK(text::shortNumber(-infinity) == "-∞");
    CHECK(text::withPrefix(1234, "N") == "1.23 kN");
    CHECK(text::withPrefix(0.005, "m") == "5 mm");
    CHECK(roundUpNicely(0.21) == Approx(0.5));
}
