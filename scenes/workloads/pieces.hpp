// What the workloads are built from.
#pragma once

#include "workload.hpp"

namespace fulcrum::workloads {

/// The same numbers with any standard library: Knuth's 64-bit linear congruential generator.
class Dice {
public:
    explicit Dice(std::uint64_t seed = 1) : state_(seed) {}

    double between(double low, double high) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return std::lerp(low, high, static_cast<double>(state_ >> 11U) * 0x1p-53);
    }

private:
    std::uint64_t state_;
};

/// `count` times `factor`, and at least 1.
inline int times(int count, double factor) {
    return std::max(1, static_cast<int>(std::lround(count * factor)));
}

inline Vec2 polar(double radius, double angle) { return rotate(rotation(angle), {radius, 0}); }

inline ShapeDef solid(Geometry geometry, Vec2 offset = {}) {
    return {.geometry = std::move(geometry), .offset = offset, .friction = 0.6};
}
inline ShapeDef square(double side, Vec2 offset = {}) { return solid(Box{{side, side}}, offset); }

inline BodyDef loose(Vec2 position, ShapeDef shape) {
    return {.position = position, .shapes = {std::move(shape)}};
}
inline BodyDef weighing(double mass, Vec2 position, ShapeDef shape) {
    return {.position = position, .mass = mass, .shapes = {std::move(shape)}};
}
inline BodyDef named(std::string name, BodyDef body) {
    body.name = std::move(name);
    return body;
}
inline BodyDef fixed(std::vector<ShapeDef> shapes) {
    return {.type = BodyType::Static, .shapes = std::move(shapes)};
}

/// A floor at y = 0 and two walls, of overlapping boxes a metre apart.
inline BodyDef bin(int halfWidth, int height) {
    std::vector<ShapeDef> shapes;
    for (int x = -halfWidth; x <= halfWidth; ++x) {
        shapes.push_back(solid(Box{{1.1, 1}}, {1.0 * x, 0}));
    }
    for (const int x : {-halfWidth, halfWidth}) {
        for (int y = 1; y <= height; ++y) {
            shapes.push_back(solid(Box{{1, 1.1}}, {1.0 * x, 1.0 * y}));
        }
    }
    return fixed(std::move(shapes));
}

/// What is thrown over a bin's wall has gone through nothing, so only the floor counts.
inline auto notUnder(double halfWidth) {
    return [=](Vec2 at) { return at.y > 0 || std::abs(at.x) > halfWidth; };
}
inline auto within(Vec2 centre, double radius) {
    return [=](Vec2 at) { return length(at - centre) < radius; };
}

} // namespace fulcrum::workloads
