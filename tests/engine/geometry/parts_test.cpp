#include "samples.hpp"

namespace fulcrum::samples {
namespace {

using Catch::Contains;

std::vector<Convex> polygonParts(const Outline& outline) {
    return convexParts({.geometry = Polygon{outline}});
}

/// The parts are well formed, and cover each point of the outline once.
void checkPartsFill(const Outline& outline, Dice& dice) {
    const auto parts = polygonParts(outline);
    double area = 0;
    Bounds box;
    bool turnsLeft = true;
    for (const Convex& part : parts) {
        for (std::size_t i = 0; i < part.count; ++i) {
            const Vec2 corner = part.vertices[(i + 1) % part.count];
            turnsLeft = turnsLeft && cross(corner - part.vertices[i],
                                           part.vertices[(i + 2) % part.count] - corner) > 0;
        }
        area += signedArea(part.core());
        box.include(boundsOf(part));
    }
    REQUIRE(turnsLeft);
    REQUIRE(area == Approx(std::abs(signedArea(outline))).epsilon(1e-8));
    for (int i = 0; i < 20; ++i) {
        const Vec2 p{dice.between(box.min.x, box.max.x), dice.between(box.min.y, box.max.y)};
        const auto covers = std::count_if(parts.begin(), parts.end(), [&](const Convex& part) {
            return encloses(part.core(), p);
        });
        REQUIRE(covers == (encloses(outline, p) ? 1 : 0));
    }
}

} // namespace

TEST_CASE("a box starts at its lower left, and is turned, shifted and then scaled", "[geometry]") {
    const Convex plain = partOf(Box{{4, 2}});
    CHECK(Outline(plain.core().begin(), plain.core().end()) ==
          Outline{{-2, -1}, {2, -1}, {2, 1}, {-2, 1}});

    const Convex placed = convexParts(
        {.geometry = Box{{4, 2}, 0.1}, .offset = {10, 0}, .angle = pi / 2, .scale = 3})[0];
    CHECK(length(placed.vertices[0] - Vec2{33, -6}) < 1e-12);
    CHECK(placed.radius == about(0.3));
    CHECK(length(boundsOf(placed).max - Vec2{33.3, 6.3}) < 1e-12);
}

TEST_CASE("a chain has a part for each edge", "[geometry]") {
    CHECK(convexParts({.geometry = Chain{ell}}).size() == 5);
    CHECK(convexParts({.geometry = Chain{ell, true}}).size() == 6);
    CHECK(convexParts({.geometry = Chain{{{0, 0}, {1, 0}, {0, 1}, {0, 0}}, true}}).size() == 3);
}

TEST_CASE("a capsule of no length is a circle", "[geometry]") {
    const Convex part = partOf(Capsule{{1, 2}, {1, 2}, 0.5});
    CHECK(part.count == 1);
    CHECK(part.vertices[0] == Vec2{1, 2});
}

TEST_CASE("winding, repeats and vertices in line make no difference", "[geometry]") {
    const auto parts =
        polygonParts({{0, 1}, {0, 2}, {0, 2}, {2, 2}, {2, 0}, {1, 0}, {0.5, 0}, {0, 0}, {0, 1}});
    REQUIRE(parts.size() == 1);
    CHECK(parts[0].count == 4);
    CHECK(signedArea(parts[0].core()) == 4);
}

TEST_CASE("plain concave outlines get the fewest parts", "[geometry]") {
    CHECK(polygonParts(ell).size() == 2);
    CHECK(polygonParts(cup).size() == 3);
    const Outline plus{{1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {2, 2},
                       {2, 3}, {1, 3}, {1, 2}, {0, 2}, {0, 1}, {1, 1}};
    CHECK(polygonParts(plus).size() == 3);
    CHECK(polygonParts(regularPolygon(8, 1)).size() == 1);
    CHECK(polygonParts(regularPolygon(14, 1)).size() == 2);
    CHECK(polygonParts(regularPolygon(60, 1)).size() == 10);
}

TEST_CASE("parts fill any simple outline, anywhere", "[geometry]") {
    Dice dice(1);
    for (std::size_t i = 0; i < 300; ++i) {
        CAPTURE(i);
        const Pose pose{i % 5 == 0 ? farAway : Vec2{},
                        rotation(i % 4 < 2 ? 0 : dice.between(0, 7))};
        Outline outline = moved(i % 2 == 0 ? dice.star(5 + i) : dice.skyline(1 + i / 8), pose);
        if (i % 3 == 0) {
            std::reverse(outline.begin(), outline.end());
        }
        checkPartsFill(outline, dice);
        checkPartsFill(regularPolygon(3 + i, 0.01), dice);
    }
}

TEST_CASE("long terrain and spirals are divided", "[geometry]") {
    Dice dice(2);
    Outline hills{{5000, -20}, {0, -20}};
    for (int i = 0; i <= 20000; ++i) {
        hills.push_back({i * 0.25, 3 * rotation(i * 0.02).s + dice.between(0, 0.05)});
    }
    checkPartsFill(hills, dice);

    Outline spiral;
    for (int i = -300; i < 300; ++i) {
        const double angle = 0.1 * (i < 0 ? -i - 1 : i);
        spiral.push_back(rotate(rotation(angle), {angle + (i < 0 ? 1 : 4), 0}));
    }
    checkPartsFill(spiral, dice);
}

TEST_CASE("bad outlines are refused with the reason and the place", "[geometry]") {
    CHECK_THROWS_WITH(polygonParts({{0, 0}, {2, 2}, {2, 0}, {0, 2}}),
                      "the outline crosses itself at (1, 1), where the side from vertex 0 to 1 "
                      "meets the side from vertex 2 to 3");
    CHECK_THROWS_WITH(polygonParts({{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}),
                      Contains("touches or crosses itself at (2, 0)"));
    const Outline five = regularPolygon(5, 1);
    CHECK_THROWS_WITH(polygonParts({five[0], five[2], five[4], five[1], five[3]}),
                      Contains("crosses itself"));
    CHECK_THROWS_WITH(polygonParts({{0, 0}, {1, 1}, {3, 3}}), Contains("no area"));
    CHECK_THROWS_WITH(polygonParts({{1, 1}, {1, 1}, {1, 1}}), Contains("no area"));
    CHECK_THROWS_WITH(polygonParts({{0, 0}, {1, 1}}), Contains("at least 3 vertices, not 2"));
    CHECK_THROWS_WITH(polygonParts({{0, 0}, {1, infinity}, {0, 1}}),
                      Contains("vertex 1 must be finite"));
}

TEST_CASE("bad sizes are refused with the cause", "[geometry]") {
    CHECK_THROWS_WITH(partOf(Circle{0}), "a circle's radius must be above 0, not 0");
    CHECK_THROWS_WITH(partOf(Box{{1, -2}}), "a box's height must be above 0, not -2");
    CHECK_THROWS_WITH(partOf(Box{{1, 1}, -1}), Contains("radius must be 0 or more"));
    CHECK_THROWS_WITH(partOf(Edge{{1, 1}, {1, 1}}), Contains("no length"));
    CHECK_THROWS_WITH(partOf(Chain{{{0, 0}, {1, 0}, {1, 0}}}), Contains("vertices 1 and 2"));
    CHECK_THROWS_WITH(partOf(Chain{{{0, 0}, {1, 0}}, true}), Contains("at least 3"));
    CHECK_THROWS_WITH(partOf(Chain{}), Contains("at least 2"));
    CHECK_THROWS_WITH(convexParts({.scale = 0}), Contains("scale must be above 0"));
    CHECK_THROWS_WITH(partOf(Box{{1e300, 1}}), Contains("too large"));
    CHECK_THROWS_WITH(partOf(Box{{1e-12, 1}}, farAway), Contains("too small"));
}

} // namespace fulcrum::samples
