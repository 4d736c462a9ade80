#include "../features/bench.hpp"

namespace fulcrum::samples {
namespace {

/// From x = -10 to 10, with its top at y = 0, and then turned by `slope`.
World floorOfTiles(int columns, int rows, double slope = 0) {
    World world;
    const Vec2 size{20.0 / columns, 1.0 / rows};
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            const Vec2 centre{-10 + (column + 0.5) * size.x, -(row + 0.5) * size.y};
            put(world, rotate(rotation(slope), centre), {.geometry = Box{size}},
                {.type = BodyType::Static, .angle = slope});
        }
    }
    return world;
}

/// Each has its lowest point at y = -0.5.
Geometry sliderNumbered(int number) {
    return std::array{Geometry{Box{{1, 1}}}, Geometry{Circle{0.5}},
                      Geometry{Capsule{{0, -0.25}, {0, 0.25}, 0.25}},
                      Geometry{Polygon{{{0, -0.5}, {0.4, 0}, {0, 0.5}, {-0.4, 0}}}}}
        .at(static_cast<std::size_t>(number));
}

} // namespace

TEST_CASE("a cast over a floor of tiles gives what the uncut floor gives", "[query]") {
    const int slider = GENERATE(range(0, 4));
    const double slope = GENERATE(0.0, 0.3);
    const int columns = GENERATE(20, 80);
    const World whole = floorOfTiles(1, 1, slope);
    const World tiled = floorOfTiles(columns, columns / 20, slope);
    const ShapeDef shape{.geometry = sliderNumbered(slider)};
    const Rotation turn = rotation(slope);
    for (const double gap : {0.5, 1e-4, 0.0, -1e-9, -5e-4, -0.02}) {
        for (const double x : {0.0, 0.5, 0.5001, 0.137}) {
            for (const Vec2 travel :
                 {Vec2{5, 0}, {-5, 0}, {5, 0.01}, {5, -0.01}, {1, -1}, {0, -1}}) {
                CAPTURE(slider, slope, columns, gap, x, travel);
                const Pose pose{rotate(turn, {x, 0.5 + gap}), turn};
                const auto expected = castShape(whole, shape, pose, rotate(turn, travel));
                const auto hit = castShape(tiled, shape, pose, rotate(turn, travel));
                CHECK(hit.has_value() == expected.has_value());
                if (hit && expected) {
                    CHECK(hit->distance == about(expected->distance, 1e-7));
                    CHECK(hit->normal == Near{expected->normal, 1e-6});
                } else {
                    CHECK(castShapeAll(tiled, shape, pose, rotate(turn, travel)).empty());
                }
            }
        }
    }
}

TEST_CASE("a cast slides along a chain", "[query]") {
    const ShapeDef shape{.geometry = sliderNumbered(GENERATE(range(0, 4)))};
    const Pose pose{{0, GENERATE(0.5, 0.499)}};
    World world;
    fix(world, {}, {.geometry = Chain{{{-2, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {4, 3}}}});
    CHECK_FALSE(castShape(world, shape, pose, {3, 0}));
    CHECK(held(castShape(world, shape, pose, {9, 0})).normal == Near{{-1, 0}});
}

TEST_CASE("a cast along tiles still meets what stands on them", "[query]") {
    World world = floorOfTiles(20, 1);
    const Pose pose{{0, GENERATE(0.5, 0.4995)}};
    const auto meets = [&](Vec2 normal) {
        const std::vector<CastHit> hits =
            castShapeAll(world, {.geometry = Box{{1, 1}}}, pose, {8, 0});
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].distance == about(2.5, 1e-9));
        CHECK(hits[0].normal == Near{normal});
    };
    SECTION("a low step") {
        fix(world, {3.5, 0.005}, {.geometry = Box{{1, 0.01}}});
        meets({-1, 0});
    }
    SECTION("a ramp") {
        fix(world, {3, 0}, {.geometry = Polygon{{{0, 0}, {4, 0}, {4, 3}}}});
        meets({-0.6, 0.8});
    }
}

TEST_CASE("a cast through a wall of tiles lists each layer", "[query]") {
    const World world = floorOfTiles(1, 4);
    CHECK(castShapeAll(world, {.geometry = Circle{0.1}}, {{0, 1}}, {0, -3}).size() == 4);
}

} // namespace fulcrum::samples
