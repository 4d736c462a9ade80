// What makes an outline simple, and the tidying that it gets first.
#include "geometry/planar.hpp"

#include <fmt/core.h>

#include <deque>

namespace fulcrum::planar {
namespace {

std::deque<std::size_t> cornerIndices(std::span<const Vec2> outline, double noise) {
    std::deque<std::size_t> kept;
    const auto straight = [&](std::size_t a, std::size_t b, std::size_t c) {
        return turnOf(outline[a], outline[b], outline[c], noise) == 0;
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        while (kept.size() >= 2 && straight(kept[kept.size() - 2], kept.back(), i)) {
            kept.pop_back();
        }
        kept.push_back(i);
    }
    while (kept.size() >= 3) {
        if (straight(kept[kept.size() - 2], kept.back(), kept.front())) {
            kept.pop_back();
        } else if (straight(kept.back(), kept.front(), kept[1])) {
            kept.pop_front();
        } else {
            break;
        }
    }
    return kept;
}

/// Left turns alone, and one time round.
bool turnsOnce(const Outline& outline) {
    const std::size_t count = outline.size();
    const double sign = signedArea(outline) > 0 ? 1 : -1;
    int laps = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 before = outline[(i + 1) % count] - outline[i];
        const Vec2 after = outline[(i + 2) % count] - outline[(i + 1) % count];
        if (sign * cross(before, after) <= 0) {
            return false;
        }
        laps += before.y <= 0 && after.y > 0 ? 1 : 0;
    }
    return laps == 1;
}

void requireNoCrossing(const Outline& outline, const std::deque<std::size_t>& numbers,
                       double noise) {
    const std::size_t count = outline.size();
    std::vector<Bounds> boxes;
    boxes.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        boxes.push_back(boundsOf(std::array{outline[i], outline[(i + 1) % count]}).padded(noise));
    }
    visitOverlaps(boxes, [&](std::size_t i, std::size_t j) {
        const std::size_t afterJ = (j + 1) % count;
        if (i + 1 == j || afterJ == i) {
            return true;
        }
        const std::array ends{outline[i], outline[i + 1], outline[j], outline[afterJ]};
        if (const auto point = meeting(ends[0], ends[1], ends[2], ends[3], noise)) {
            const bool atEnd = std::find(ends.begin(), ends.end(), *point) != ends.end();
            throw Error(fmt::format("the outline {} itself at ({:.10g}, {:.10g}), where the side "
                                    "from vertex {} to {} meets the side from vertex {} to {}",
                                    atEnd ? "touches or crosses" : "crosses", point->x, point->y,
                                    numbers[i], numbers[i + 1], numbers[j], numbers[afterJ]));
        }
        return true;
    });
}

Outline verticesAt(std::span<const Vec2> outline, const std::deque<std::size_t>& indices) {
    Outline out;
    out.reserve(indices.size());
    for (const std::size_t i : indices) {
        out.push_back(outline[i]);
    }
    return out;
}

} // namespace

Outline corners(std::span<const Vec2> outline, double noise) {
    return verticesAt(outline, cornerIndices(outline, noise));
}

Outline simpleCorners(std::span<const Vec2> outline) {
    if (outline.size() < 3) {
        throw Error(fmt::format("an outline needs at least 3 vertices, not {}", outline.size()));
    }
    requireFinite(outline);
    const double noise = noiseOf(outline);
    const auto indices = cornerIndices(outline, noise);
    if (indices.size() < 3) {
        throw Error("the outline has no area: its vertices are in line or repeat each other");
    }
    Outline simple = verticesAt(outline, indices);
    if (!turnsOnce(simple)) {
        requireNoCrossing(simple, indices, noise);
    }
    if (signedArea(simple) < 0) {
        std::reverse(simple.begin() + 1, simple.end());
    }
    return simple;
}

} // namespace fulcrum::planar

namespace fulcrum {

double signedArea(std::span<const Vec2> outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return twice / 2;
}

bool encloses(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i] - point;
        const Vec2 b = outline[(i + 1) % outline.size()] - point;
        if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) {
            inside = !inside;
        }
    }
    return inside;
}

bool isConvex(std::span<const Vec2> outline) {
    const Outline tidy = planar::corners(outline, planar::noiseOf(outline));
    return tidy.size() >= 3 && planar::turnsOnce(tidy);
}

std::optional<std::string> faultOf(std::span<const Vec2> outline) {
    try {
        planar::simpleCorners(outline);
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

} // namespace fulcrum
