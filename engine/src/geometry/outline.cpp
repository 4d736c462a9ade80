// Outlines from other things: a count of sides, a shape, a cloud of points, a finer outline.
#include "geometry/stroke.hpp"

#include <fmt/core.h>

namespace fulcrum::planar {
namespace {

constexpr std::size_t mostSides = 1'000'000;

/// Douglas and Peucker's rule: a run of vertices is one side unless one of them strays from it.
class Simplifier {
public:
    explicit Simplifier(Outline simple) : points_(std::move(simple)), kept_(points_.size()) {
        // Start from a vertex of the hull, which is surely a corner, and from a wide triangle.
        std::rotate(points_.begin(),
                    std::min_element(points_.begin(), points_.end(),
                                     [](Vec2 a, Vec2 b) { return a.x + a.y < b.x + b.y; }),
                    points_.end());
        const std::size_t opposite = farthest(0, points_.size()).second;
        const std::size_t third =
            std::max(farthest(0, opposite), farthest(opposite, points_.size())).second;
        kept_[0] = kept_[opposite] = kept_[third] = true;
    }

    Outline run(double tolerance) {
        for (;;) {
            const std::vector<std::size_t> ends = keptIndices();
            if (!keepStrays(ends, tolerance) && !keepUncrossed(ends)) {
                Outline out;
                for (std::size_t i = 1; i < ends.size(); ++i) {
                    out.push_back(points_[ends[i - 1]]);
                }
                return signedArea(out) > 0 && !faultOf(out) ? out : points_;
            }
        }
    }

private:
    [[nodiscard]] Vec2 at(std::size_t i) const { return points_[i % points_.size()]; }

    /// The distance and index of the vertex between two that is farthest from their side.
    [[nodiscard]] std::pair<double, std::size_t> farthest(std::size_t from, std::size_t to) const {
        std::pair<double, std::size_t> best{-1, from};
        for (std::size_t i = from + 1; i < to; ++i) {
            best = std::max(best, {distanceToSegment(at(from), at(to), at(i)), i});
        }
        return best;
    }

    /// With the first again at the end, as the count.
    [[nodiscard]] std::vector<std::size_t> keptIndices() const {
        std::vector<std::size_t> indices;
        for (std::size_t i = 0; i <= kept_.size(); ++i) {
            if (kept_[i % kept_.size()]) {
                indices.push_back(i);
            }
        }
        return indices;
    }

    bool split(std::size_t from, std::size_t to, double tolerance) {
        const auto [distance, index] = farthest(from, to);
        kept_[index] = kept_[index] || distance > tolerance;
        return distance > tolerance;
    }

    bool keepStrays(const std::vector<std::size_t>& ends, double tolerance) {
        bool changed = false;
        for (std::size_t i = 1; i < ends.size(); ++i) {
            changed = split(ends[i - 1], ends[i], tolerance) || changed;
        }
        return changed;
    }

    bool keepUncrossed(const std::vector<std::size_t>& ends) {
        const double noise = noiseOf(points_);
        std::vector<Bounds> boxes;
        for (std::size_t i = 1; i < ends.size(); ++i) {
            boxes.push_back(boundsOf(std::array{at(ends[i - 1]), at(ends[i])}).padded(noise));
        }
        bool changed = false;
        visitOverlaps(boxes, [&](std::size_t i, std::size_t j) {
            if (j != i + 1 && j != i + boxes.size() - 1 &&
                meeting(at(ends[i]), at(ends[i + 1]), at(ends[j]), at(ends[j + 1]), noise)) {
                changed = split(ends[i], ends[i + 1], 0) || changed;
                changed = split(ends[j], ends[j + 1], 0) || changed;
            }
            return true;
        });
        return changed;
    }

    Outline points_;
    std::vector<bool> kept_;
};

/// One side of Andrew's monotone chain, without its last point.
void addHullSide(const Outline& sorted, Outline& hull) {
    const std::size_t floor = hull.size();
    for (const Vec2 point : sorted) {
        while (hull.size() >= floor + 2 &&
               cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
            hull.pop_back();
        }
        hull.push_back(point);
    }
    hull.pop_back();
}

} // namespace

void appendChords(const Stroke& stroke, double tolerance, Outline& outline) {
    outline.push_back(stroke.from);
    if (stroke.radius == 0) {
        return;
    }
    // A chord over an angle t is r t^2 / 8 from its arc, at most.
    const Vec2 arm = stroke.from - stroke.centre;
    const double angle = angleBetween(arm, stroke.to - stroke.centre);
    const double needed = std::ceil(angle * std::sqrt(stroke.radius / (8 * tolerance)));
    const auto chords = static_cast<int>(std::min(needed, 4096.0));
    for (int i = 1; i < chords; ++i) {
        outline.push_back(stroke.centre + rotate(rotation(angle * i / chords), arm));
    }
}

} // namespace fulcrum::planar

namespace fulcrum {

Outline regularPolygon(std::size_t sides, double radius) {
    if (sides < 3 || sides > planar::mostSides) {
        throw Error(fmt::format("sides must be 3 to {}, not {}", planar::mostSides, sides));
    }
    planar::requirePositive("radius", radius);
    Outline outline;
    for (std::size_t i = 0; i < sides; ++i) {
        const double angle = pi * (2 * static_cast<double>(i) - 1) / static_cast<double>(sides);
        outline.push_back(rotate(rotation(angle), {0, -radius}));
    }
    return outline;
}

Outline convexHull(std::span<const Vec2> points) {
    planar::requireFinite(points);
    Outline sorted(points.begin(), points.end());
    std::ranges::stable_sort(sorted, {},
                             [](Vec2 p) { return std::pair{p.x, p.y}; }); // 0 ties with -0
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (sorted.size() < 3) {
        return sorted;
    }
    Outline hull;
    planar::addHullSide(sorted, hull);
    std::reverse(sorted.begin(), sorted.end());
    planar::addHullSide(sorted, hull);
    if (Outline tidy = planar::corners(hull, planar::noiseOf(hull)); tidy.size() >= 3) {
        return tidy;
    }
    const Vec2 size = planar::boundsOf(hull).size();
    const auto axis = size.x >= size.y ? &Vec2::x : &Vec2::y;
    const auto [first, last] = std::minmax_element(
        hull.begin(), hull.end(), [&](Vec2 a, Vec2 b) { return a.*axis < b.*axis; });
    return {*first, *last};
}

Outline simplified(std::span<const Vec2> outline, double tolerance) {
    planar::requireNotNegative("tolerance", tolerance);
    return planar::Simplifier(planar::simpleCorners(outline)).run(tolerance);
}

} // namespace fulcrum
