#include "host/sketch/shapes.hpp"

#include "host/sketch/snap.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::sketch {
namespace {

BodyDef bodyWith(Vec2 position, const std::vector<Geometry>& geometries,
                 const BodyOptions& options) {
    BodyDef def{.type = options.fixed ? BodyType::Static : BodyType::Dynamic,
                .position = tidy(position),
                .mass = options.fixed ? std::nullopt : options.mass,
                .colour = options.colour};
    for (const Geometry& geometry : geometries) {
        def.shapes.push_back({.geometry = geometry, .friction = options.friction});
    }
    return def;
}

std::vector<Vec2> withoutRepeats(std::span<const Vec2> points) {
    std::vector<Vec2> kept(points.begin(), points.end());
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

/// Chaikin's corner cutting, which tends to a quadratic B-spline. The ends stay.
std::vector<Vec2> smoothed(std::vector<Vec2> points) {
    for (int pass = 0; pass < 3 && points.size() > 2; ++pass) {
        std::vector<Vec2> cut{points.front()};
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            cut.push_back(tidy(lerp(points[i], points[i - 1], 0.25)));
            cut.push_back(tidy(lerp(points[i], points[i + 1], 0.25)));
        }
        cut.push_back(points.back());
        points = std::move(cut);
    }
    return points;
}

Bounds boundsAround(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(point);
    }
    return bounds;
}

} // namespace

BodyDef boxBetween(Vec2 corner, Vec2 opposite, const BodyOptions& options) {
    const Vec2 size = tidy(Vec2{std::abs(opposite.x - corner.x), std::abs(opposite.y - corner.y)});
    if (size.x == 0 || size.y == 0) {
        throw Error("A box needs a width and a height. Drag from one corner to the opposite one.");
    }
    return bodyWith(lerp(corner, opposite, 0.5), {Box{size}}, options);
}

BodyDef circleAbout(Vec2 centre, double radius, const BodyOptions& options) {
    if (radius <= 0) {
        throw Error("A circle needs a radius. Drag from its centre to its rim.");
    }
    return bodyWith(centre, {Circle{tidy(radius)}}, options);
}

BodyDef capsuleBetween(Vec2 a, Vec2 b, double radius, const BodyOptions& options) {
    if (a == b) {
        throw Error("A capsule needs a length. Drag from one end to the other.");
    }
    const Vec2 half = tidy((b - a) / 2);
    return bodyWith(lerp(a, b, 0.5), {Capsule{-half, half, radius}}, options);
}

BodyDef polygonThrough(std::span<const Vec2> points, const BodyOptions& options) {
    std::vector<Vec2> outline = withoutRepeats(points);
    if (outline.size() > 1 && outline.front() == outline.back()) {
        outline.pop_back();
    }
    if (outline.size() < 3 || convexHull(outline).size() < 3) {
        throw Error("A polygon needs three corners that are not in line.");
    }
    const Vec2 middle = tidy(boundsAround(outline).centre());
    for (Vec2& point : outline) {
        point = tidy(point - middle);
    }
    std::vector<Geometry> pieces;
    for (Outline& piece :
         faultOf(outline) ? simpleDecomposition(outline) : std::vector<Outline>{outline}) {
        pieces.emplace_back(Polygon{std::move(piece)});
    }
    if (pieces.empty()) {
        throw Error("That outline encloses nothing.");
    }
    return bodyWith(middle, pieces, options);
}

BodyDef terrainThrough(std::span<const Vec2> points, const Terrain& terrain) {
    std::vector<Vec2> line = withoutRepeats(points);
    if (line.size() < 2) {
        throw Error("Terrain needs two points or more.");
    }
    if (terrain.smooth) {
        line = smoothed(std::move(line));
    }
    const Bounds bounds = boundsAround(line);
    const double floor = tidy(bounds.min.y - roughly(0.04 * length(bounds.size())));
    std::vector<Vec2> outline = line;
    outline.push_back({line.back().x, floor});
    outline.push_back({line.front().x, floor});
    const bool solid = terrain.solid && !faultOf(outline);
    return bodyWith({}, {solid ? Geometry(Polygon{outline}) : Geometry(Chain{line})},
                    {.friction = terrain.friction, .fixed = true, .colour = terrain.colour});
}

std::vector<Vec2> thinned(std::span<const Vec2> stroke, double tolerance) {
    if (stroke.size() < 3) {
        return {stroke.begin(), stroke.end()};
    }
    // Ramer, Douglas and Peucker: keep the point furthest from the chord, and go on with each half.
    const Vec2 chord = stroke.back() - stroke.front();
    const auto offChord = [&](Vec2 point) {
        const double along =
            dot(point - stroke.front(), chord) / std::max(dot(chord, chord), 1e-30);
        return length(point - stroke.front() - std::clamp(along, 0.0, 1.0) * chord);
    };
    const auto furthest = std::ranges::max_element(stroke, {}, offChord);
    if (offChord(*furthest) <= tolerance) {
        return {stroke.front(), stroke.back()};
    }
    std::vector<Vec2> kept = thinned({stroke.begin(), furthest + 1}, tolerance);
    const std::vector<Vec2> rest = thinned({furthest, stroke.end()}, tolerance);
    kept.insert(kept.end(), rest.begin() + 1, rest.end());
    return kept;
}

} // namespace fulcrum::sketch
