// Vectors, rotations and boxes. Units are SI, y is up and angles run counter-clockwise.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace fulcrum {

inline constexpr double pi = std::numbers::pi;
/// An open bound.
inline constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr double radians(double degrees) { return degrees * (pi / 180); }
constexpr double degrees(double radians) { return radians * (180 / pi); }

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(double s, Vec2 a) { return {s * a.x, s * a.y}; }
constexpr Vec2 operator*(Vec2 a, double s) { return s * a; }
constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, double s) { return a = s * a; }

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `a` turned a quarter turn counter-clockwise.
constexpr Vec2 perp(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 lerp(Vec2 a, Vec2 b, double t) { return a + t * (b - a); }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline bool isFinite(Vec2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }

/// The unit vector along `a`, or `fallback` when `a` has no direction.
inline Vec2 normalised(Vec2 a, Vec2 fallback = {}) {
    const double size = length(a);
    return size > 0 ? a / size : fallback;
}

/// An angle as its cosine and sine.
struct Rotation {
    double c = 1;
    double s = 0;

    friend constexpr bool operator==(Rotation, Rotation) = default;
};

/// The engine's own sine and cosine, which give the same bits with any C library.
Rotation rotation(double angle);
/// The engine's own exp, log, pow and atan2, for the same reason.
double exponential(double x);
double logarithm(double x);
double power(double base, double exponent);
double angleOf(Vec2 direction);

constexpr Vec2 rotate(Rotation q, Vec2 v) { return {q.c * v.x - q.s * v.y, q.s * v.x + q.c * v.y}; }
constexpr Vec2 unrotate(Rotation q, Vec2 v) {
    return {q.c * v.x + q.s * v.y, q.c * v.y - q.s * v.x};
}
/// The sum of two angles.
constexpr Rotation operator*(Rotation a, Rotation b) {
    return {a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s};
}
constexpr Rotation inverse(Rotation q) { return {q.c, -q.s}; }

/// Where a frame stands in the world.
struct Pose {
    Vec2 position{};
    Rotation rotation{};

    [[nodiscard]] constexpr Vec2 toWorld(Vec2 local) const {
        return position + rotate(rotation, local);
    }
    [[nodiscard]] constexpr Vec2 toLocal(Vec2 point) const {
        return unrotate(rotation, point - position);
    }
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// A box along the world's axes. It starts empty.
struct Bounds {
    Vec2 min{infinity, infinity};
    Vec2 max{-infinity, -infinity};

    [[nodiscard]] constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    [[nodiscard]] constexpr Vec2 centre() const { return 0.5 * (min + max); }
    [[nodiscard]] constexpr Vec2 size() const { return max - min; }
    [[nodiscard]] constexpr Bounds padded(double margin) const {
        return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
    }
    [[nodiscard]] constexpr bool overlaps(const Bounds& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y;
    }
    constexpr void include(const Bounds& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }
    constexpr void include(Vec2 point) { include(Bounds{point, point}); }
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

} // namespace fulcrum
