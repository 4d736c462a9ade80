// What a game's loop needs: a cap on catching up, rays that stop early, and debug drawing.
#include "bench.hpp"
#include "engine/world/busy_world.hpp"

namespace fulcrum::samples {
namespace {

struct Pen : DebugDraw {
    Bounds reach{};
    double drawn = 0;

    void line(Vec2 from, Vec2 to, std::uint32_t /*colour*/) override {
        reach.include(from);
        reach.include(to);
        drawn += length(to - from);
    }
};

} // namespace

TEST_CASE("a capped advance drops the time that it cannot make up", "[advance]") {
    World world;
    CHECK(world.advanceAtMost(2.0 + 0.25 / 60, 4) == 4);
    CHECK(world.stepFraction() == about(0.25, 1e-9));
    CHECK(world.advanceAtMost(1.0 / 60, 4) == 1);
    CHECK(world.stepCount() == 5);
    CHECK_THROWS_AS(world.advanceAtMost(1, 0), Error);
}

TEST_CASE("a ray looks at little beyond its first hit", "[query]") {
    World world;
    for (int i = 0; i < 2000; ++i) {
        fix(world, {3.0 + i, 0}, {.geometry = Box{}});
    }
    int asked = 0;
    const QueryFilter counting{.accept = [&](ShapeId) { return ++asked > 0; }};
    CHECK(castRay(world, {}, {5000, 0}, counting).value().distance == about(2.5, 1e-12));
    CHECK(asked < 10);
}

TEST_CASE("a ray's first hit is the first of all its hits", "[query]") {
    kit::Dice dice(3);
    World world;
    for (int i = 0; i < 300; ++i) {
        ShapeDef shape = kit::randomShape(dice, 0);
        shape.scale = dice.chance(0.05) ? 15 : 1;
        fix(world, dice.point(40), shape);
    }
    int hits = 0;
    for (int i = 0; i < 1000; ++i) {
        const Vec2 origin = dice.point(50);
        const Vec2 travel = dice.point(dice.chance(0.5) ? 200 : 4);
        const std::optional<CastHit> first = castRay(world, origin, travel);
        const std::vector<CastHit> all = castRayAll(world, origin, travel);
        REQUIRE(first.has_value() == !all.empty());
        if (first) {
            REQUIRE((first->shape == all[0].shape && first->distance == all[0].distance));
            ++hits;
        }
    }
    CHECK(hits > 300);
}

TEST_CASE("debug drawing gives the true outlines, joints and contacts", "[draw]") {
    World world;
    const BodyId pill = put(world, {0, 0.5}, {.geometry = Capsule{{-1, 0}, {1, 0}, 0.5}});
    fix(world, {0, -0.5}, {.geometry = Box{{6, 1}}});
    world.add(JointDef{.kind = Rope{}, .bodyB = pill, .anchorA = Vec2{0, 4.5}});
    runFor(world, 0.2);
    const auto drawing = [&](const DebugView& view) {
        Pen pen;
        debugDraw(world, pen, view);
        return pen;
    };
    const Pen shapes = drawing({.joints = false});
    CHECK(shapes.drawn == about(14 + 4 + pi, 0.02));
    CHECK(shapes.reach.max == Near{{3, 1}, 0.005});
    CHECK(drawing({.shapes = false}).drawn == about(4 + 4 * 0.1, 0.005));
    CHECK(drawing({.shapes = false, .joints = false, .contacts = true}).drawn == about(0.2, 1e-6));
    CHECK(drawing({.region = {{50, 50}, {60, 60}}, .contacts = true}).drawn == 0);
}

} // namespace fulcrum::samples
