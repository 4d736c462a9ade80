// Bodies from the points of a gesture. Each throws Error if the points make no such body.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum::sketch {

struct BodyOptions {
    std::optional<double> mass{}; ///< from its area if unset
    double friction = 0.6;
    bool fixed = false;
    std::optional<std::uint32_t> colour{};
};

BodyDef boxBetween(Vec2 corner, Vec2 opposite, const BodyOptions& options);
BodyDef circleAbout(Vec2 centre, double radius, const BodyOptions& options);
BodyDef capsuleBetween(Vec2 a, Vec2 b, double radius, const BodyOptions& options);
/// It may be concave. An outline that crosses itself gives a body of several shapes.
BodyDef polygonThrough(std::span<const Vec2> points, const BodyOptions& options);

struct Terrain {
    double friction = 0.9;
    bool smooth = false;
    bool solid = true; ///< filled below the line, unless the line turns back under itself
    std::optional<std::uint32_t> colour{};
};

BodyDef terrainThrough(std::span<const Vec2> points, const Terrain& terrain);

/// A stroke with fewer points, none of the old ones further than `tolerance` away. Its ends stay.
std::vector<Vec2> thinned(std::span<const Vec2> stroke, double tolerance);

} // namespace fulcrum::sketch
