// Seeded shapes, and slow but plain ways to measure them.
#pragma once

#include <fulcrum/error.hpp>
#include <fulcrum/outline.hpp>

#include <catch2/catch.hpp>

#include <random>

namespace fulcrum::samples {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(engine_()) / 4294967296.0);
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    Vec2 point(double reach) { return {between(-reach, reach), between(-reach, reach)}; }

    /// Simple, and nearly always concave.
    Outline star(std::size_t count) {
        Outline outline;
        for (std::size_t i = 0; i < count; ++i) {
            const double share =
                (static_cast<double>(i) + between(0, 0.4)) / static_cast<double>(count);
            outline.push_back(rotate(rotation(2 * pi * share), {between(0.3, 2), 0}));
        }
        return outline;
    }

    /// Columns of whole heights, so it is full of in-line vertices, repeats and ties.
    Outline skyline(std::size_t columns) {
        Outline top;
        Outline bottom;
        for (std::size_t i = 0; i < columns; ++i) {
            const auto x = static_cast<double>(i);
            const auto up = static_cast<double>(1 + below(3));
            const auto down = static_cast<double>(below(3));
            top.insert(top.end(), {{x, up}, {x + 1, up}});
            bottom.insert(bottom.end(), {{x, -down}, {x + 1, -down}});
        }
        bottom.insert(bottom.end(), top.rbegin(), top.rend());
        return bottom;
    }

    /// Any kind of part. On the grid, sides are often parallel, in line or touching.
    Convex part(bool onGrid) {
        Outline points(1 + below(7));
        for (Vec2& p : points) {
            p = point(1.5);
            p = onGrid ? Vec2{std::round(p.x), std::round(p.y)} : p;
        }
        const Outline hull = convexHull(points);
        Convex convex{.count = hull.size(), .radius = below(2) == 0 ? 0 : between(0.05, 1)};
        std::copy(hull.begin(), hull.end(), convex.vertices.begin());
        return transformed(convex, {.position = onGrid ? Vec2{} : point(1.5)});
    }

private:
    std::mt19937 engine_;
};

inline const Outline ell{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
inline const Outline cup{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
inline constexpr Vec2 farAway{1e7, -1e7};

inline Outline moved(Outline outline, const Pose& pose) {
    for (Vec2& vertex : outline) {
        vertex = pose.toWorld(vertex);
    }
    return outline;
}

inline Convex partOf(const Geometry& geometry, Vec2 at = {}, double angle = 0) {
    return convexParts({.geometry = geometry, .offset = at, .angle = angle}).at(0);
}

inline double totalArea(const std::vector<Outline>& outlines) {
    double area = 0;
    for (const Outline& outline : outlines) {
        area += signedArea(outline);
    }
    return area;
}

inline double distanceToSides(std::span<const Vec2> outline, Vec2 point) {
    double least = infinity;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        const double share = a == b ? 0 : dot(point - a, b - a) / dot(b - a, b - a);
        least = std::min(least, length(lerp(a, b, std::clamp(share, 0.0, 1.0)) - point));
    }
    return least;
}

inline double distanceToCore(std::span<const Vec2> core, Vec2 point) {
    return encloses(core, point) ? 0 : distanceToSides(core, point);
}

/// Counts the points of a grid, which is skewed so that no side runs along it.
template <class Inside> AreaMoments countedMoments(const Bounds& box, const Inside& inside) {
    constexpr int count = 46368; // two Fibonacci numbers make the most even lattice
    constexpr long stride = 28657;
    const double cell = box.size().x * box.size().y / count;
    AreaMoments sum;
    for (int i = 0; i < count; ++i) {
        const Vec2 p{box.min.x + box.size().x * (i + 0.5) / count,
                     box.min.y +
                         box.size().y * (static_cast<double>(i * stride % count) + 0.5) / count};
        if (inside(p)) {
            sum.area += cell;
            sum.centre += cell * p;
            sum.inertia += cell * dot(p, p);
        }
    }
    sum.centre = sum.area > 0 ? sum.centre / sum.area : Vec2{};
    sum.inertia -= sum.area * dot(sum.centre, sum.centre);
    return sum;
}

/// Within an absolute margin, without Approx's own relative one.
inline Approx about(double value, double margin = 1e-12) {
    return Approx(value).epsilon(0).margin(margin);
}

} // namespace fulcrum::samples
