#include "samples.hpp"

#include <fulcrum/material.hpp>

namespace fulcrum::samples {
namespace {

const Outline twoSquare{{0, 0}, {2, 0}, {2, 2}, {0, 2}};

long timesCovered(const std::vector<Outline>& outlines, Vec2 point) {
    return std::count_if(outlines.begin(), outlines.end(),
                         [&](const Outline& outline) { return encloses(outline, point); });
}

void checkAllSimple(const std::vector<Outline>& outlines) {
    for (const Outline& outline : outlines) {
        REQUIRE(faultOf(outline).value_or("").empty());
        REQUIRE(signedArea(outline) > 0);
    }
}

} // namespace

TEST_CASE("a hull keeps only the outer corners", "[outline]") {
    CHECK(convexHull(Outline{{1, 1}, {2, 2}, {0, 2}, {1, 0}, {0, 0}, {2, 0}, {2, 2}}) == twoSquare);
    CHECK(convexHull(Outline{{1, 1}, {3, 3}, {2, 2}}) == Outline{{1, 1}, {3, 3}});
    CHECK(convexHull({}).empty());
    CHECK(isConvex(twoSquare));
    CHECK_FALSE(isConvex(ell));
    CHECK(signedArea(regularPolygon(6, 2)) == about(6 * std::sqrt(3.0)));
    CHECK(regularPolygon(5, 1)[0].y == regularPolygon(5, 1)[1].y);
}

TEST_CASE("a triangulation fills its outline and avoids slivers", "[outline]") {
    Dice dice(6);
    for (std::size_t count = 5; count < 60; ++count) {
        const Outline star = dice.star(count);
        const auto triangles = triangulation(star);
        CHECK(triangles.size() == count - 2);
        CHECK(totalArea(triangles) == about(signedArea(star)));
        const auto quads = convexDecomposition(star, 4);
        CHECK(totalArea(quads) == about(signedArea(star)));
        CHECK(std::all_of(quads.begin(), quads.end(),
                          [](const Outline& part) { return part.size() <= 4 && isConvex(part); }));
    }
    // The short diagonal of a long diamond.
    for (const Outline& half : triangulation(Outline{{0, -1}, {9, 0}, {0, 1}, {-9, 0}})) {
        CHECK(std::count_if(half.begin(), half.end(), [](Vec2 p) { return p.x == 0; }) == 2);
    }
}

TEST_CASE("a cut parts an outline only where it passes right through", "[outline]") {
    CHECK(cutOutline(cup, {-1, 2}, {4, 2}).size() == 3);
    CHECK(cutOutline(cup, {-1, 2}, {2.5, 2}).size() == 2);
    CHECK(cutOutline(cup, {-1e9, 1}, {1e9, 1}).size() == 3);
    CHECK(cutOutline(twoSquare, {0, 0}, {2, 2}).size() == 2);
    CHECK(cutOutline(twoSquare, {-1, 1}, {1, 1}) == std::vector<Outline>{twoSquare});
    CHECK(cutOutline(twoSquare, {-1, 0}, {3, 0}) == std::vector<Outline>{twoSquare});
    CHECK(cutOutline(twoSquare, {-1, 1}, {1, 3}) == std::vector<Outline>{twoSquare});
    CHECK(cutOutline(twoSquare, {1, 1}, {1, 1}) == std::vector<Outline>{twoSquare});

    Dice dice(7);
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        const Pose pose{i % 5 == 0 ? farAway : Vec2{}, rotation(i % 3 == 0 ? 0 : i)};
        const Outline whole = moved(i % 2 == 0 ? dice.star(20) : dice.skyline(8), pose);
        const Vec2 a = whole[dice.below(whole.size())];
        const Vec2 b = i % 4 < 2 ? whole[dice.below(whole.size())] : pose.toWorld(dice.point(2));
        const auto pieces = cutOutline(whole, lerp(a, b, -3), lerp(a, b, 3));
        checkAllSimple(pieces);
        REQUIRE(totalArea(pieces) == about(signedArea(whole), 1e-7));
    }
}

TEST_CASE("a tangle comes apart into simple outlines", "[outline]") {
    const auto bow = simpleDecomposition(Outline{{0, 0}, {2, 2}, {2, 0}, {0, 2}});
    CHECK(bow.size() == 2);
    CHECK(totalArea(bow) == 2);

    Dice dice(8);
    for (std::size_t i = 0; i < 400; ++i) {
        CAPTURE(i);
        Outline tangle(4 + i % 16);
        for (Vec2& vertex : tangle) {
            vertex = dice.point(3);
            vertex = i % 3 == 0 ? vertex : Vec2{std::round(vertex.x), std::round(vertex.y)};
        }
        const auto pieces = simpleDecomposition(tangle);
        checkAllSimple(pieces);
        for (int k = 0; k < 30; ++k) {
            const Vec2 p = dice.point(3);
            REQUIRE(timesCovered(pieces, p) == (encloses(tangle, p) ? 1 : 0));
        }
    }
}

TEST_CASE("inflating moves every side by the distance", "[outline]") {
    CHECK(totalArea(inflated(twoSquare, 0.5)) == about(9));
    CHECK(totalArea(inflated(twoSquare, 0)) == about(4));
    CHECK(totalArea(inflated(ell, -0.25)) == about(1.25));
    CHECK(inflated(twoSquare, -1.5).empty());
    CHECK(totalArea(inflated(cup, 0.75)) == about(4.5 * 4.5));
    const Outline bone{{0, 0}, {3, 0}, {3, 1}, {5, 1}, {5, 0}, {8, 0},
                       {8, 3}, {5, 3}, {5, 2}, {3, 2}, {3, 3}, {0, 3}};
    CHECK(inflated(bone, -0.75).size() == 2);

    Dice dice(9);
    for (int i = 0; i < 100; ++i) {
        CAPTURE(i);
        const Outline outline = i % 2 == 0 ? dice.star(14) : dice.skyline(5);
        const double distance = i % 4 == 1 ? 0.5 : dice.between(0.02, 0.6);
        const auto grown = inflated(outline, distance);
        const auto shrunk = inflated(outline, -distance);
        checkAllSimple(grown);
        checkAllSimple(shrunk);
        REQUIRE(grown.size() == 1);
        for (int k = 0; k < 50; ++k) {
            const Vec2 p = dice.point(3);
            const double gap = distanceToSides(outline, p);
            if (gap < distance || gap > 2 * distance) {
                const bool inside = encloses(outline, p);
                REQUIRE(timesCovered(shrunk, p) == (inside && gap > distance ? 1 : 0));
                REQUIRE(timesCovered(grown, p) == (inside || gap < distance ? 1 : 0));
            }
        }
    }
}

TEST_CASE("a simplified outline stays simple and near the original", "[outline]") {
    CHECK(simplified(Outline{{0, 0}, {1, 0.01}, {2, 0}, {2, 2}, {1, 2.01}, {0, 2}}, 0.05) ==
          twoSquare);
    CHECK(simplified(regularPolygon(100, 1), 10).size() == 3);

    Dice dice(10);
    for (int i = 0; i < 100; ++i) {
        CAPTURE(i);
        const Outline star = dice.star(80);
        const double tolerance = dice.between(0.3, 1);
        const Outline plain = simplified(star, tolerance);
        checkAllSimple({plain});
        REQUIRE(plain.size() < star.size());
        REQUIRE(std::all_of(star.begin(), star.end(),
                            [&](Vec2 p) { return distanceToSides(plain, p) <= tolerance; }));
    }
}

TEST_CASE("a shape's outline follows its curves", "[outline]") {
    for (const Geometry& geometry :
         std::vector<Geometry>{Circle{1}, Capsule{}, Box{{1, 2}, 0.3}, Polygon{cup, 0.6}, Box{}}) {
        const ShapeDef shape{.geometry = geometry, .offset = {3, 1}, .angle = 1, .scale = 2};
        const Outline outline = outlineOf(shape, 1e-4);
        checkAllSimple({outline});
        CHECK(signedArea(outline) == Approx(momentsOf(shape).area).epsilon(2e-4));
        CHECK(length(momentsOf({.geometry = Polygon{outline}}).centre - momentsOf(shape).centre) <
              1e-4);
    }
    CHECK(outlineOf({.geometry = Edge{}, .scale = 2}) == Outline{{-1, 0}, {1, 0}});
}

TEST_CASE("a traced field gives the area where it is below zero", "[outline]") {
    const Bounds region{{-3, -3}, {3, 3}};
    const auto disc = traceField([](Vec2 p) { return length(p) - 2; }, region, 0.05);
    REQUIRE(disc.size() == 1);
    CHECK(totalArea(disc) == Approx(4 * pi).epsilon(1e-3));

    const auto ring =
        traceField([](Vec2 p) { return std::abs(length(p) - 2) - 0.5; }, region, 0.05);
    CHECK(ring.size() == 2);
    CHECK(totalArea(ring) == Approx(4 * pi).epsilon(1e-3));

    const auto land = traceField([](Vec2 p) { return p.y - 1; }, region, 0.5);
    REQUIRE(land.size() == 1);
    CHECK(land[0].size() == 4);
    CHECK(totalArea(land) == about(24));
    CHECK(traceField([](Vec2) { return 1.0; }, region, 1).empty());

    // Noise has saddles and islands in holes, and whole values put borders through the nodes.
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        std::vector<std::pair<Vec2, double>> nodes;
        const auto noise = [&](Vec2 p) {
            const double value = dice.between(-1.5, 1);
            return nodes.emplace_back(p, seed % 2 == 0 ? value : std::round(value)).second;
        };
        const auto caves = traceField(noise, region, 0.5);
        checkAllSimple(caves);
        for (const auto& [point, value] : nodes) {
            if (std::abs(value) > 0.01) {
                const Vec2 near = 0.99999 * point + Vec2{1e-6, 2e-6};
                REQUIRE(timesCovered(caves, near) == (value < 0 ? 1 : 0));
            }
        }
    }
}

TEST_CASE("the outline tools refuse bad values with the cause", "[outline]") {
    using Catch::Contains;
    const auto flat = [](Vec2) { return -1.0; };
    const Bounds unit{{0, 0}, {1, 1}};
    CHECK_THROWS_WITH(regularPolygon(2, 1), Contains("sides must be 3 to"));
    CHECK_THROWS_WITH(convexDecomposition(ell, 2), Contains("maxVertices must be 3 or more"));
    CHECK_THROWS_WITH(simplified(ell, -1), "tolerance must be 0 or more, not -1");
    CHECK_THROWS_WITH(inflated(ell, infinity), "distance must be finite, not inf");
    CHECK_THROWS_WITH(cutOutline(ell, {}, {infinity, 0}), Contains("end must be finite"));
    CHECK_THROWS_WITH(traceField(flat, unit, 0), Contains("cellSize must be above 0"));
    CHECK_THROWS_WITH(traceField(flat, unit, 1e-6), Contains("the limit is"));
    CHECK_THROWS_WITH(traceField(flat, {}, 1), Contains("the region's width"));
    CHECK_THROWS_WITH(traceField([](Vec2 p) { return 1 / p.x; }, unit, 1),
                      "the field at (0, 0) must be finite, not inf");
}

TEST_CASE("materials are found by name and by their numbers", "[material]") {
    ShapeDef beam = madeOf(materialNamed("steel"), {.geometry = Box{{1, 1.6}}});
    // nape gives a steel box of 100 by 160 pixels this mass.
    CHECK(beam.density * momentsOf(beam).area == about(124.8));
    CHECK(materialOf(beam).value_or(Material{}).name == "steel");
    beam.friction = 0;
    CHECK_FALSE(materialOf(beam));
    CHECK(materials::sand.restitution == 0);
    CHECK_THROWS_WITH(materialNamed("cheese"), "there is no material named \"cheese\"; there are "
                                               "wood, steel, ice, rubber, glass, sand");
}

} // namespace fulcrum::samples
