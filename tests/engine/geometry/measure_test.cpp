#include "samples.hpp"

namespace fulcrum::samples {
namespace {

/// How far apart the cores are along a direction. Its largest value is their signed distance.
double gapAlong(const Convex& a, const Convex& b, Vec2 normal) {
    double gap = infinity;
    for (const Vec2 p : a.core()) {
        for (const Vec2 q : b.core()) {
            gap = std::min(gap, dot(q - p, normal));
        }
    }
    return gap;
}

/// The best direction is along or across a line through two of the vertices.
double triedDistance(const Convex& a, const Convex& b) {
    Outline all(a.core().begin(), a.core().end());
    all.insert(all.end(), b.core().begin(), b.core().end());
    double best = -infinity;
    for (const Vec2 p : all) {
        for (const Vec2 q : all) {
            const Vec2 along = normalised(q - p, {1, 0});
            best = std::max({best, gapAlong(a, b, along), gapAlong(a, b, perp(along))});
        }
    }
    return best - a.radius - b.radius;
}

} // namespace

TEST_CASE("moments agree with the textbook", "[geometry]") {
    const AreaMoments disc = momentsOf({.geometry = Circle{2}, .offset = {1, 3}, .scale = 0.5});
    CHECK(disc.area == about(pi));
    CHECK(disc.centre == Vec2{0.5, 1.5});
    CHECK(disc.inertia == about(pi / 2));

    const AreaMoments box = momentsOf({.geometry = Box{{3, 4}}, .offset = farAway, .angle = 1});
    CHECK(box.area == 12);
    CHECK(box.centre == farAway);
    CHECK(box.inertia == about(25));

    // A 4 by 2 box, and two half discs whose centres of area are 4/(3 pi) beyond its ends.
    const AreaMoments capsule = momentsOf({.geometry = Capsule{{-2, 0}, {2, 0}, 1}});
    CHECK(capsule.area == about(8 + pi));
    CHECK(capsule.inertia == about(8 * 20.0 / 12 + pi * (0.5 + 4 + 16 / (3 * pi))));

    CHECK(momentsOf({.geometry = Box{{3, 4}, 0.5}}).area == about(12 + 7 + pi / 4));
    CHECK(momentsOf({.geometry = Edge{}}).area == 0);

    const AreaMoments bent = momentsOf({.geometry = Polygon{moved(ell, {farAway})}});
    CHECK(bent.area == about(3));
    CHECK(length(bent.centre - farAway - Vec2{5.0 / 6, 5.0 / 6}) < 1e-8);
    CHECK(bent.inertia == about(11.0 / 6));
}

TEST_CASE("a concave polygon's rounding is counted once", "[geometry]") {
    // Strips along the sides and five quarter discs, less the square that two strips share.
    CHECK(momentsOf({.geometry = Polygon{ell, 0.25}}).area == about(3 + 2 + (1.25 * pi - 1) / 16));
    // The slot closes exactly, and leaves a notch between two quarter discs.
    CHECK(momentsOf({.geometry = Polygon{cup, 0.5}}).area == about(9 + 5.5 + 1.5 * pi / 4));

    Dice dice(3);
    for (std::size_t i = 0; i < 12; ++i) {
        CAPTURE(i);
        const Outline core = i % 2 == 0 ? dice.star(12) : dice.skyline(6);
        const double radius = i % 4 == 1 ? 0.5 : dice.between(0.05, 2);
        const ShapeDef shape{.geometry = Polygon{core, radius}};
        Bounds box;
        for (const Convex& part : convexParts(shape)) {
            box.include(boundsOf(part));
        }
        const AreaMoments counted =
            countedMoments(box, [&](Vec2 p) { return distanceToCore(core, p) < radius; });
        const AreaMoments exact = momentsOf(shape);
        CHECK(exact.area == Approx(counted.area).epsilon(0.002));
        CHECK(length(exact.centre - counted.centre) < 0.005);
        CHECK(exact.inertia == Approx(counted.inertia).epsilon(0.005));
    }
}

TEST_CASE("a part in water has the area of the textbook", "[geometry]") {
    const Vec2 at = GENERATE(Vec2{}, farAway);
    const Convex water = partOf(Box{{100, 10}}, at + Vec2{0, -5});
    for (const double depth : {0.001, 0.25, 1.0, 1.5, 1.999}) {
        const double angle = 2 * std::acos(1 - depth);
        const double area = (angle - std::sin(angle)) / 2;
        const AreaMoments wet = overlapOf(water, partOf(Circle{1}, at + Vec2{3, 1 - depth}));
        CHECK(wet.area == Approx(area).epsilon(1e-5));
        const double drop = 2 * std::pow(std::sin(angle / 2), 3) / (3 * area);
        CHECK(length(wet.centre - at - Vec2{3, 1 - depth - drop}) < 1e-7);
    }
    const Capsule log{{-2, 0}, {2, 0}, 1};
    CHECK(overlapOf(partOf(log, at, 0.7), water).area == about(4 + pi / 2, 1e-7));
    CHECK(overlapOf(partOf(log, at - Vec2{0, 5}), water).inertia ==
          about(momentsOf({.geometry = log}).inertia, 1e-7));
    CHECK(overlapOf(partOf(Box{}, at + Vec2{0, 0.5}), water).area == 0);
    CHECK(overlapOf(partOf(Edge{}, at - Vec2{0, 1}), water).area == 0);
    CHECK(overlapOf(water, water).area == about(1000));

    const Convex disc = partOf(Circle{1}, at);
    CHECK(overlapOf(disc, partOf(Circle{1}, at + Vec2{1, 0})).area ==
          Approx(2 * pi / 3 - std::sqrt(0.75)).epsilon(1e-5));
    CHECK(overlapOf(disc, disc).area == Approx(pi).epsilon(2e-4));
}

TEST_CASE("any two parts overlap as counted", "[geometry]") {
    Dice dice(4);
    for (int i = 0; i < 60; ++i) {
        CAPTURE(i);
        const Convex a = dice.part(i % 2 == 0);
        const Convex b = dice.part(i % 2 == 0);
        const AreaMoments counted = countedMoments(boundsOf(a), [&](Vec2 p) {
            return distanceToCore(a.core(), p) <= a.radius &&
                   distanceToCore(b.core(), p) <= b.radius;
        });
        const AreaMoments shared = overlapOf(a, b);
        CHECK(shared.area == about(counted.area, 0.01));
        CHECK(length(shared.area * shared.centre - counted.area * counted.centre) < 0.02);
        CHECK(shared.inertia == about(counted.inertia, 0.03));
    }
}

TEST_CASE("separation has the known distance, normal and points", "[geometry]") {
    const Separation apart = separationOf(partOf(Box{{2, 2}}), partOf(Circle{1}, {4, 5}));
    CHECK(apart.distance == about(4));
    CHECK(apart.pointA == Vec2{1, 1});
    CHECK(length(apart.pointB - Vec2{3.4, 4.2}) < 1e-12);

    const Separation sunk = separationOf(partOf(Box{}), partOf(Box{}, {0, 0.75}));
    CHECK(sunk.distance == -0.25);
    CHECK(sunk.normal == Vec2{0, 1});
    CHECK(separationOf(partOf(Circle{1}), partOf(Circle{2})).distance == -3);
}

TEST_CASE("separation is exact for every pair, near or far", "[geometry]") {
    Dice dice(5);
    for (int i = 0; i < 12000; ++i) {
        const bool far = i % 5 == 0;
        const Pose pose{far ? farAway : Vec2{}, rotation(i % 3 == 0 ? 0 : dice.between(0, 7))};
        const Convex a = transformed(dice.part(i % 2 == 0), pose);
        const Convex b = transformed(dice.part(i % 2 == 0), pose);
        const Separation found = separationOf(a, b);
        const double error = std::max(
            {std::abs(found.distance - triedDistance(a, b)), std::abs(length(found.normal) - 1),
             std::abs(gapAlong(a, b, found.normal) - a.radius - b.radius - found.distance),
             length(found.pointB - found.pointA - found.distance * found.normal),
             distanceToSides(a.core(), found.pointA - a.radius * found.normal),
             distanceToSides(b.core(), found.pointB + b.radius * found.normal)});
        CAPTURE(i, a.count, b.count, found.distance, triedDistance(a, b));
        REQUIRE(error < (far ? 1e-8 : 1e-11));
    }
}

} // namespace fulcrum::samples
