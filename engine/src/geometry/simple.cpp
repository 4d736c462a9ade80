// What makes an outline simple, and the tidying that it gets first.
#include "geometry/kd_tree.hpp"

#include <fmt/core.h>

#include <deque>
#include <numeric>
#include <set>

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

using SidePairVisitor = std::function<void(std::size_t, std::size_t)>;

/// Visits the sides that come next to each other on a line that sweeps along x. If any sides cross,
/// some such pair does (Shamos and Hoey, 1976), and `visit` must then throw.
void visitSweptNeighbours(const Outline& outline, const SidePairVisitor& visit) {
    const std::size_t count = outline.size();
    const auto place = [&](std::size_t i) { return std::tuple{outline[i].x, outline[i].y, i}; };
    std::vector<std::array<std::size_t, 2>> ends(count); // of each side, as they are swept
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = (i + 1) % count;
        ends[i] = place(i) < place(next) ? std::array{i, next} : std::array{next, i};
    }
    const auto heightOver = [&](std::size_t side, std::size_t later) {
        const Vec2 from = outline[ends[side][0]];
        const Vec2 along = outline[ends[side][1]] - from;
        const double height = cross(along, outline[ends[later][0]] - from);
        return height != 0 ? height : cross(along, outline[ends[later][1]] - from);
    };
    const auto below = [&](std::size_t a, std::size_t b) {
        return place(ends[a][0]) < place(ends[b][0]) ? heightOver(a, b) > 0 : heightOver(b, a) < 0;
    };
    std::multiset<std::size_t, decltype(below)> line(below);
    std::vector<decltype(line.begin())> places(count);
    const auto visitGapBefore = [&](auto entry) {
        if (entry != line.begin() && entry != line.end()) {
            visit(*std::prev(entry), *entry);
        }
    };
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, place);
    for (const std::size_t vertex : order) {
        const std::array sides{(vertex + count - 1) % count, vertex};
        for (const std::size_t side : sides) {
            if (ends[side][1] == vertex) {
                visitGapBefore(line.erase(places[side]));
            }
        }
        for (const std::size_t side : sides) {
            if (ends[side][0] == vertex) {
                places[side] = line.insert(side);
                visitGapBefore(places[side]);
                visitGapBefore(std::next(places[side]));
            }
        }
    }
}

/// Visits the sides that start within `noise` of each other.
void visitCloseCorners(const Outline& outline, double noise, const SidePairVisitor& visit) {
    std::vector<std::size_t> all(outline.size());
    std::iota(all.begin(), all.end(), 0);
    const KdTree tree(outline, std::move(all));
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Bounds near = Bounds{outline[i], outline[i]}.padded(noise);
        std::ignore = tree.any([&](const Bounds& box) { return near.overlaps(box); },
                               [&](std::size_t j) {
                                   if (j > i && near.overlaps({outline[j], outline[j]})) {
                                       visit(i, j);
                                   }
                                   return false;
                               });
    }
}

void requireNoCrossing(const Outline& outline, const std::deque<std::size_t>& numbers,
                       double noise) {
    const SidePairVisitor requireApart = [&](std::size_t one, std::size_t other) {
        const auto [i, j] = std::minmax(one, other);
        const std::size_t afterJ = (j + 1) % outline.size();
        if (i + 1 == j || afterJ == i) {
            return;
        }
        const std::array ends{outline[i], outline[i + 1], outline[j], outline[afterJ]};
        if (const auto point = meeting(ends[0], ends[1], ends[2], ends[3], noise)) {
            const bool atEnd = std::find(ends.begin(), ends.end(), *point) != ends.end();
            throw Error(fmt::format("the outline {} itself at ({:.10g}, {:.10g}), where the side "
                                    "from vertex {} to {} meets the side from vertex {} to {}",
                                    atEnd ? "touches or crosses" : "crosses", point->x, point->y,
                                    numbers[i], numbers[i + 1], numbers[j], numbers[afterJ]));
        }
    };
    visitSweptNeighbours(outline, requireApart);
    // Sides that only come within the noise may never be on that line together.
    Outline turned(outline.size());
    std::ranges::transform(outline, turned.begin(), [](Vec2 vertex) { return perp(vertex); });
    visitSweptNeighbours(turned, requireApart);
    visitCloseCorners(outline, noise, requireApart);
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
