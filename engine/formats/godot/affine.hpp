#pragma once

#include <fulcrum/math.hpp>

namespace fulcrum::formats::godot {

/// Godot's Transform2D: where a frame's axes and origin lie in its parent's.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    [[nodiscard]] constexpr Vec2 along(Vec2 direction) const {
        return direction.x * x + direction.y * y;
    }
    constexpr Vec2 operator()(Vec2 point) const { return origin + along(point); }
    [[nodiscard]] constexpr double determinant() const { return cross(x, y); }
    /// Not finite if a scale is 0.
    [[nodiscard]] constexpr Affine inverse() const {
        const Affine linear{Vec2{y.y, -x.y} / determinant(), Vec2{-y.x, x.x} / determinant()};
        return {linear.x, linear.y, -linear.along(origin)};
    }
    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

constexpr Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.along(inner.x), outer.along(inner.y), outer(inner.origin)};
}

constexpr Affine shiftBy(Vec2 shift) { return {.origin = shift}; }

inline Affine rigidAt(Vec2 origin, double angle) {
    const Rotation turn = rotation(angle);
    return {{turn.c, turn.s}, {-turn.s, turn.c}, origin};
}

/// The turn that takes one direction to another.
inline double angleFrom(Vec2 from, Vec2 to) { return angleOf({dot(from, to), cross(from, to)}); }

/// Of the angles that are whole turns from `angle`, the nearest to `hint`.
inline double nearestTurn(double angle, double hint) {
    const double nearest = angle + 2 * pi * std::round((hint - angle) / (2 * pi));
    return std::abs(nearest - hint) < 1e-12 ? hint : nearest;
}

constexpr Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

/// Godot's pixels, with y down, and Fulcrum's metres, with y up. Angles change their sign.
struct Units {
    double pixels = 100; ///< in a metre

    [[nodiscard]] constexpr Vec2 toMetres(Vec2 point) const {
        return Vec2{point.x, 0 - point.y} / pixels;
    }
    [[nodiscard]] constexpr Vec2 toPixels(Vec2 point) const {
        return pixels * Vec2{point.x, 0 - point.y};
    }
};

} // namespace fulcrum::formats::godot
