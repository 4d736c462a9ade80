#include "geometry/planar.hpp"

#include <fmt/core.h>

#include <numeric>

namespace fulcrum::planar {

Vec2 nearestOnOutline(std::span<const Vec2> outline, Vec2 point) {
    Vec2 best{infinity, 0};
    Vec2 last = outline.back() - point;
    for (const Vec2 vertex : outline) {
        const Vec2 gap = nearestOnSegment(last, vertex - point, {});
        if (dot(gap, gap) < dot(best, best)) {
            best = gap;
        }
        last = vertex - point;
    }
    return point + best;
}

Bounds boundsOf(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(point);
    }
    return bounds;
}

double noiseOf(std::span<const Vec2> points) {
    if (points.empty()) {
        return 0;
    }
    const Bounds box = boundsOf(points);
    const double farthest = std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
    return 1e-10 * std::max(box.size().x, box.size().y) +
           2 * std::numeric_limits<double>::epsilon() * farthest;
}

int turnOf(Vec2 a, Vec2 b, Vec2 c, double noise) {
    // A bend smaller than this is lost in the contact solver's floats.
    constexpr double leastSine = 1e-7;
    const double before = length(b - a);
    const double after = length(c - b);
    const double bend = cross(b - a, c - b);
    if (std::abs(bend) <= leastSine * before * after + noise * (before + after)) {
        return 0;
    }
    return bend > 0 ? 1 : -1;
}

std::optional<Vec2> meeting(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double noise) {
    for (const Vec2 end : {a, b}) {
        if (distanceToSegment(c, d, end) <= noise) {
            return end;
        }
    }
    for (const Vec2 end : {c, d}) {
        if (distanceToSegment(a, b, end) <= noise) {
            return end;
        }
    }
    const double sideA = cross(d - c, a - c);
    const double sideB = cross(d - c, b - c);
    if (sideA * sideB >= 0 || cross(b - a, c - a) * cross(b - a, d - a) >= 0) {
        return std::nullopt;
    }
    // Segments on one line pass the tests above by rounding alone, however far apart they are.
    const Vec2 point = lerp(a, b, sideA / (sideA - sideB));
    return distanceToSegment(c, d, point) <= 2 * noise ? std::optional{point} : std::nullopt;
}

void visitOverlaps(std::span<const Bounds> boxes,
                   const std::function<bool(std::size_t, std::size_t)>& visit) {
    // Sweep along the axis on which the boxes lie least on top of each other.
    Bounds all;
    Vec2 total;
    for (const Bounds& box : boxes) {
        all.include(box);
        total += box.size();
    }
    const auto axis = total.x * all.size().y <= total.y * all.size().x ? &Vec2::x : &Vec2::y;

    std::vector<std::size_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t i, std::size_t j) {
        return std::pair{boxes[i].min.*axis, i} < std::pair{boxes[j].min.*axis, j};
    });
    for (auto i = order.begin(); i != order.end(); ++i) {
        for (auto j = i + 1; j != order.end() && boxes[*j].min.*axis <= boxes[*i].max.*axis; ++j) {
            if (boxes[*i].overlaps(boxes[*j]) && !visit(std::min(*i, *j), std::max(*i, *j))) {
                return;
            }
        }
    }
}

void requireFinite(std::string_view what, double value) {
    if (!std::isfinite(value)) {
        throw Error(fmt::format("{} must be finite, not {}", what, value));
    }
}

void requireFinite(std::string_view what, Vec2 value) {
    if (!isFinite(value)) {
        throw Error(fmt::format("{} must be finite, not ({}, {})", what, value.x, value.y));
    }
}

void requireFinite(std::span<const Vec2> vertices) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (!isFinite(vertices[i])) {
            requireFinite(fmt::format("vertex {}", i), vertices[i]);
        }
    }
}

void requirePositive(std::string_view what, double value) {
    requireFinite(what, value);
    if (value <= 0) {
        throw Error(fmt::format("{} must be above 0, not {}", what, value));
    }
}

void requireNotNegative(std::string_view what, double value) {
    requireFinite(what, value);
    if (value < 0) {
        throw Error(fmt::format("{} must be 0 or more, not {}", what, value));
    }
}

} // namespace fulcrum::planar
