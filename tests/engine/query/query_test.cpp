#include "../features/bench.hpp"

namespace fulcrum::samples {

using Bodies = std::vector<BodyId>;

TEST_CASE("overlap queries follow the true shape, not its bounds", "[query]") {
    const Vec2 at = GENERATE(Vec2{}, farAway);
    World world;
    const BodyId ball = put(world, at + Vec2{-3, 0}, {.geometry = Circle{1}});
    const BodyId mug = fix(world, at, {.geometry = Polygon{cup}});
    const BodyId pea = put(world, at + Vec2{1.7, 2}, {.geometry = Circle{0.4}});

    CHECK(bodiesOf(shapesAt(world, at + Vec2{-3.7, 0.7})) == Bodies{ball});
    CHECK(shapesAt(world, at + Vec2{-3.8, 0.8}).empty());
    CHECK(shapesAt(world, at + Vec2{1.5, 2.8}).empty());
    CHECK(shapesAt(world, at + Vec2{0.5, 0.5}) == std::vector{ShapeId{mug, 0}});

    CHECK(shapesIn(world, {at + Vec2{-2.2, 0.8}, at + Vec2{-1, 2}}).empty());
    CHECK(shapesIn(world, {{-1e12, -1e12}, {1e12, 1e12}}).size() == 3);
    CHECK(bodiesOf(shapesIn(world, {at + Vec2{-2.5, 0.5}, at + Vec2{0.1, 0.5}})) ==
          Bodies{ball, mug});

    const ShapeDef stick{.geometry = Box{{1.5, 0.1}}};
    CHECK(bodiesOf(shapesOverlapping(world, stick, {at + Vec2{1.1, 2}, rotation(pi / 2)})).empty());
    CHECK(bodiesOf(shapesOverlapping(world, stick, {at + Vec2{1.1, 2}})) == Bodies{mug, pea});
    CHECK(bodiesOf(shapesOverlapping(world, pea)) == Bodies{mug});
}

TEST_CASE("a filter decides what a query sees", "[query]") {
    World world;
    const BodyId plain = put(world, {}, {});
    const BodyId wall = fix(world, {}, {.layers = 2, .group = -1});
    const BodyId ghost = put(world, {}, {.layers = 0});
    const BodyId sensor = put(world, {}, {.sensor = true});
    const BodyId pond = fix(world, {}, {.fluid = true});
    put(world, {}, {}, {.enabled = false});
    const auto seen = [&](const QueryFilter& filter) {
        return bodiesOf(shapesAt(world, {}, filter));
    };

    CHECK(seen({}) == Bodies{plain, wall});
    CHECK(seen({.masks = 2}) == Bodies{wall});
    CHECK(seen(QueryFilter::like({.group = -1})) == Bodies{plain});
    CHECK(seen({.sensors = true, .staticBodies = false}) == Bodies{plain, sensor});
    CHECK(seen({.fluids = true, .dynamicBodies = false}) == Bodies{wall, pond});
    CHECK(seen({.except = plain}) == Bodies{wall});
    CHECK(seen({.accept = [&](ShapeId shape) { return shape.body != wall; }}) == Bodies{plain});
    CHECK(seen(QueryFilter::everything()) == Bodies{plain, wall, ghost, sensor, pond});
}

TEST_CASE("a ray reports where it enters each shape", "[query]") {
    const Vec2 at = GENERATE(Vec2{}, farAway);
    World world;
    const BodyId mug = fix(world, at + Vec2{10, -1.4}, {.geometry = Polygon{cup}});
    const BodyId ball = put(world, at + Vec2{5, 0}, {.geometry = Circle{1}});
    const BodyId wire = fix(world, at + Vec2{20, 0}, {.geometry = Edge{{0, -1}, {0, 1}}});

    const CastHit first = held(castRay(world, at + Vec2{0, 0.6}, {30, 0}));
    CHECK(first.shape.body == ball);
    CHECK(first.point == Near{at + Vec2{4.2, 0.6}, 1e-7});
    CHECK(first.normal == Near{{-0.8, 0.6}, 1e-7});
    CHECK(first.fraction == about(0.14, 1e-8));

    const auto all = castRayAll(world, at + Vec2{0, 0.6}, {30, 0});
    REQUIRE(all.size() == 3);
    CHECK(all[1].shape.body == mug);
    CHECK(all[1].distance == about(10, 1e-7));
    CHECK(all[2].shape.body == wire);
    CHECK(held(castRay(world, at + Vec2{25, 0}, {-1e9, 0})).normal == Near{{1, 0}});

    CHECK_FALSE(castRay(world, at, {3.9, 0}));
    CHECK_FALSE(castRay(world, at, {}));
    CHECK(held(castRay(world, at + Vec2{5, 0}, {30, 0})).shape.body == mug);
    // From inside the mug, neither its seams nor its other wall are in the way.
    CHECK(held(castRay(world, at + Vec2{10.5, 0.6}, {30, 0})).shape.body == wire);
    CHECK_FALSE(castRay(world, at + Vec2{10.5, 0.6}, {0, -30}));
}

TEST_CASE("no ray slips between the edges of a chain", "[query]") {
    World world;
    const Outline ring = regularPolygon(97, 3.3);
    fix(world, {}, {.geometry = Chain{ring, true}});
    for (const Vec2 vertex : ring) {
        const Vec2 origin{0.1, 0.7};
        CHECK(held(castRay(world, origin, 3 * (vertex - origin))).point == Near{vertex});
    }
}

TEST_CASE("a cast shape stops where it first touches", "[query]") {
    World world;
    const BodyId floor = layFloor(world);
    const BodyId crate = put(world, {5, 1}, {.geometry = Box{{2, 2}}});
    const ShapeDef ball{.geometry = Circle{1}};

    const CastHit corner = held(castShape(world, ball, {{0, 2.6}}, {10, 0}));
    CHECK(corner.distance == about(3.2));
    CHECK(corner.point == Near{{4, 2}});
    CHECK(corner.normal == Near{{-0.8, 0.6}});

    const auto both = castShapeAll(world, {.geometry = Box{}}, {{5, 5}, rotation(pi / 4)}, {0, -9});
    REQUIRE(both.size() == 2);
    CHECK(both[0].distance == about(3 - std::sqrt(0.5)));
    CHECK(both[0].point == Near{{5, 2}});

    // One that rests on the floor may leave it or slide along it, but not sink.
    const Pose resting{{0, 0.999}};
    CHECK_FALSE(castShape(world, ball, resting, {0, 1}));
    CHECK(held(castShape(world, ball, resting, {10, 0})).shape.body == crate);
    CHECK(held(castShape(world, ball, resting, {1, -1})).shape.body == floor);
    CHECK(held(castShape(world, ball, resting, {1, -1})).fraction == 0);
}

TEST_CASE("casts of any shape agree with creeping up by the separation", "[query]") {
    Dice dice(11);
    const auto anyShape = [&] {
        const std::array<Geometry, 4> kinds{Circle{dice.between(0.1, 1)}, Box{{1, 2}, 0.2}, Edge{},
                                            Polygon{regularPolygon(3 + dice.below(5), 1)}};
        return ShapeDef{.geometry = kinds.at(dice.below(4)), .angle = dice.between(0, 7)};
    };
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        World world;
        const ShapeDef target = anyShape();
        const ShapeDef mover = anyShape();
        fix(world, {}, target);
        const Vec2 from = rotate(rotation(i), {5, 0});
        const Vec2 way = normalised(dice.point(2) - from);
        double crept = 0;
        for (double gap = 1; gap > 1e-10 && crept < 10; crept += gap) {
            const Convex now = transformed(convexParts(mover)[0], {from + crept * way});
            gap = separationOf(convexParts(target)[0], now).distance;
        }
        const auto hit = castShape(world, mover, {from}, 10 * way);
        REQUIRE(hit.value_or(CastHit{.distance = 10}).distance ==
                about(std::min(crept, 10.0), 1e-6));
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 100);
}

TEST_CASE("distances are to the nearest surface", "[query]") {
    World world;
    CHECK_FALSE(nearestShape(world, {}));
    const BodyId mug = fix(world, {}, {.geometry = Polygon{cup}});
    const BodyId ball = put(world, {6, 7}, {.geometry = Circle{1}});

    const BodySeparation gap = held(separationOf(world, mug, ball));
    CHECK(gap.separation.distance == about(4));
    CHECK(gap.separation.pointA == Near{{3, 3}});
    CHECK_FALSE(separationOf(world, ground, ball));

    CHECK(held(nearestShape(world, {6, 1e6})).distance == about(1e6 - 8, 1e-6));
    CHECK_FALSE(nearestShape(world, {6, 10}, 1.9));
    const NearestShape inside = held(nearestShape(world, {0.4, 0.45}));
    CHECK(inside.distance == about(-0.4));
    CHECK(inside.point == Near{{0, 0.45}});
    CHECK(inside.normal == Near{{-1, 0}});
}

TEST_CASE("a click picks the small moving thing before what is behind it", "[query]") {
    World world;
    const BodyId pond = fix(world, {}, {.geometry = Box{{20, 20}}, .fluid = true});
    const BodyId post = fix(world, {}, {.geometry = Box{{0.1, 8}}});
    const BodyId wheel = put(world, {}, {.geometry = Circle{2}});
    const BodyId hub = put(world, {}, {.geometry = Circle{1}, .layers = 0});

    CHECK(held(pickShape(world, {})).body == hub);
    CHECK(held(pickShape(world, {0, 1.5})).body == wheel);
    CHECK(held(pickShape(world, {0.2, 3}, 0.2)).body == post);
    CHECK(held(pickShape(world, {0.2, 3})).body == pond);
    CHECK_FALSE(pickShape(world, {11, 0}, 0.5));
}

TEST_CASE("queries refuse bad values with the cause", "[query]") {
    using Catch::Contains;
    const World world;
    const Vec2 nowhere{infinity, 0};
    CHECK_THROWS_WITH(shapesAt(world, nowhere), "the point must be finite, not (inf, 0)");
    CHECK_THROWS_WITH(shapesIn(world, {{1, 1}, {0, 2}}), Contains("must not be above its max"));
    CHECK_THROWS_WITH(castRay(world, {}, nowhere), Contains("travel must be finite"));
    CHECK_THROWS_WITH(castShape(world, {.geometry = Circle{-1}}, {}, {1, 0}), Contains("radius"));
    CHECK_THROWS_WITH(castShape(world, {}, {{}, {0.5}}, {1, 0}), Contains("rotation(angle)"));
    CHECK_THROWS_WITH(nearestShape(world, {}, -1), "reach must be 0 or more, not -1");
    CHECK_THROWS_AS(shapesOverlapping(world, BodyId{7, 1}), Error);
}

} // namespace fulcrum::samples
