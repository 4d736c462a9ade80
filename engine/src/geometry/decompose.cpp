// Convex decomposition. Clip ears, flip to the constrained Delaunay triangulation, and then drop
// every diagonal that no reflex corner needs (Hertel and Mehlhorn, 1983).
#include "geometry/kd_tree.hpp"

#include <fmt/core.h>

#include <queue>
#include <tuple>

namespace fulcrum::planar {
namespace {

/// The faces that fill a simple, counter-clockwise outline.
class Faces {
public:
    explicit Faces(const Outline& outline) : points_(outline), noise_(noiseOf(outline)) {
        const std::size_t count = points_.size();
        std::vector<std::size_t> reflex;
        for (std::size_t i = 0; i < count; ++i) {
            const Link link{.before = (i + count - 1) % count, .after = (i + 1) % count};
            ring_.push_back(link);
            if (cross(points_[i] - points_[link.before], points_[link.after] - points_[i]) <= 0) {
                ring_.back().reflex = true;
                reflex.push_back(i);
            }
        }
        clipEars(KdTree(points_, std::move(reflex)));
        flipToDelaunay();
    }

    /// A diagonal between two reflex corners can serve both, so those are the last to go.
    void merge() {
        std::vector<std::tuple<int, double, std::size_t>> diagonals;
        for (std::size_t e = 0; e < sides_.size(); ++e) {
            if (const std::size_t twin = sides_[e].twin; twin != none && e < twin) {
                const int served = static_cast<int>(ring_[sides_[e].from].reflex) +
                                   static_cast<int>(ring_[sides_[twin].from].reflex);
                diagonals.emplace_back(served, -length(start(twin) - start(e)), e);
            }
        }
        std::sort(diagonals.begin(), diagonals.end());
        for (const auto& diagonal : diagonals) {
            const std::size_t e = std::get<2>(diagonal);
            const std::size_t twin = sides_[e].twin;
            if (convexWithout(e) && convexWithout(twin)) {
                join(sides_[e].before, sides_[twin].after);
                join(sides_[twin].before, sides_[e].after);
                sides_[e].from = sides_[twin].from = none;
            }
        }
    }

    [[nodiscard]] std::vector<Outline> outlines() const {
        std::vector<Outline> out;
        std::vector<bool> seen(sides_.size());
        for (std::size_t first = 0; first < sides_.size(); ++first) {
            Outline face;
            for (std::size_t e = first; !seen[e] && sides_[e].from != none; e = sides_[e].after) {
                seen[e] = true;
                face.push_back(start(e));
            }
            if (face.size() >= 3) {
                face = corners(face, noise_);
            }
            if (signedArea(face) > 0) {
                out.push_back(std::move(face));
            }
        }
        return out;
    }

private:
    /// A vertex of what is left of the outline.
    struct Link {
        std::size_t before = none;
        std::size_t after = none;
        std::size_t across = none; ///< the face's side that lies along the way to `after`
        bool reflex = false;       ///< in the whole outline
        bool clipped = false;
    };

    struct Side {
        std::size_t from = none;
        std::size_t twin = none;
        std::size_t before = none;
        std::size_t after = none;
    };

    [[nodiscard]] Vec2 start(std::size_t side) const { return points_[sides_[side].from]; }

    void join(std::size_t first, std::size_t second) {
        sides_[first].after = second;
        sides_[second].before = first;
    }

    void joinTriangle(std::size_t a, std::size_t b, std::size_t c) {
        join(a, b);
        join(b, c);
        join(c, a);
    }

    void addSide(std::size_t from, std::size_t twin) {
        if (twin != none) {
            sides_[twin].twin = sides_.size();
        }
        sides_.push_back({.from = from, .twin = twin});
    }

    /// Whether the corner is convex, with no other vertex in it or within `margin` of its base.
    [[nodiscard]] bool isEar(std::size_t tip, double margin, const KdTree& reflex) const {
        const Link& link = ring_[tip];
        const Vec2 a = points_[link.before];
        const Vec2 b = points_[tip];
        const Vec2 c = points_[link.after];
        const double clearance = margin * length(c - a);
        if (cross(b - a, c - b) <= clearance) {
            return false;
        }
        const Bounds box = boundsOf(std::array{a, b, c}).padded(margin);
        const auto mayHold = [&](const Bounds& part) {
            // Whether the corner that is farthest to the left of a side is within it.
            const auto reaches = [&](Vec2 from, Vec2 to, double slack) {
                const Vec2 corner{to.y > from.y ? part.min.x : part.max.x,
                                  to.x > from.x ? part.max.y : part.min.y};
                return cross(to - from, corner - from) >= -slack;
            };
            return box.overlaps(part) && reaches(a, b, 0) && reaches(b, c, 0) &&
                   reaches(c, a, clearance);
        };
        return !reflex.any(mayHold, [&](std::size_t i) {
            return !ring_[i].clipped && i != tip && i != link.before && i != link.after &&
                   mayHold({points_[i], points_[i]});
        });
    }

    void clip(std::size_t tip, bool last) {
        const Link link = ring_[tip];
        const std::size_t first = sides_.size();
        addSide(link.before, ring_[link.before].across);
        addSide(tip, link.across);
        addSide(link.after, last ? ring_[link.after].across : none);
        joinTriangle(first, first + 1, first + 2);
        ring_[link.before].after = link.after;
        ring_[link.before].across = first + 2;
        ring_[link.after].before = link.before;
        ring_[tip].clipped = true;
    }

    [[nodiscard]] double baseOf(std::size_t tip) const {
        return length(points_[ring_[tip].after] - points_[ring_[tip].before]);
    }

    /// Clips up to `most` ears, and returns how many. A clip changes only the corners beside it.
    /// The shortest base goes first: small ears are quick to test, and need few flips.
    std::size_t clipRound(std::size_t most, double margin, const KdTree& reflex) {
        using Corner = std::pair<double, std::size_t>;
        std::priority_queue<Corner, std::vector<Corner>, std::greater<>> corners;
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            if (!ring_[i].clipped) {
                corners.emplace(baseOf(i), i);
            }
        }
        std::size_t clipped = 0;
        while (clipped < most && !corners.empty()) {
            const auto [base, tip] = corners.top();
            corners.pop();
            if (!ring_[tip].clipped && base == baseOf(tip) && isEar(tip, margin, reflex)) {
                clip(tip, false);
                ++clipped;
                corners.emplace(baseOf(ring_[tip].before), ring_[tip].before);
                corners.emplace(baseOf(ring_[tip].after), ring_[tip].after);
            }
        }
        return clipped;
    }

    [[nodiscard]] std::size_t firstLeft() const {
        return static_cast<std::size_t>(std::ranges::find(ring_, false, &Link::clipped) -
                                        ring_.begin());
    }

    void clipEars(const KdTree& reflex) {
        for (std::size_t left = points_.size() - 3; left > 0;) {
            std::size_t clipped = clipRound(left, noise_, reflex);
            // With no margin, for what is thinner than the noise.
            clipped = clipped > 0 ? clipped : clipRound(1, 0, reflex);
            if (clipped == 0) {
                const Vec2 near = points_[firstLeft()];
                throw Error(fmt::format("the outline is too thin to divide, near ({}, {})", near.x,
                                        near.y));
            }
            left -= clipped;
        }
        clip(firstLeft(), true);
    }

    /// Whether the two angles that face a diagonal add up to more than a half turn.
    [[nodiscard]] bool needsFlip(std::size_t e) const {
        const std::size_t twin = sides_[e].twin;
        if (twin == none) {
            return false;
        }
        const Vec2 left = start(sides_[e].before);
        const Vec2 right = start(sides_[twin].before);
        const Vec2 a = normalised(start(e) - left);
        const Vec2 b = normalised(start(twin) - left);
        const Vec2 c = normalised(start(twin) - right);
        const Vec2 d = normalised(start(e) - right);
        return cross(a, b) * dot(c, d) + dot(a, b) * cross(c, d) < -1e-9 && cross(a, d) < 0 &&
               cross(b, c) > 0;
    }

    /// Puts the ears back, the last first, and keeps the whole Delaunay as it grows. Flipping all
    /// at once would take a time that grows as the square of a smooth curve's vertices.
    void flipToDelaunay() {
        std::vector<std::size_t> open;
        for (std::size_t first = sides_.size() - 3; first > 0;) {
            first -= 3;
            open.push_back(first + 2);
            flipAmong(first, open);
        }
    }

    /// Flips the `open` sides and those that this upsets, among the sides from `first` on.
    void flipAmong(std::size_t first, std::vector<std::size_t>& open) {
        while (!open.empty()) {
            const std::size_t e = open.back();
            open.pop_back();
            if (sides_[e].twin < first || !needsFlip(e)) {
                continue;
            }
            const Side near = sides_[e];
            const Side far = sides_[near.twin];
            sides_[e].from = sides_[far.before].from;
            sides_[near.twin].from = sides_[near.before].from;
            joinTriangle(e, near.before, far.after);
            joinTriangle(near.twin, far.before, near.after);
            open.insert(open.end(), {near.before, near.after, far.before, far.after});
        }
    }

    /// Whether the corner at a diagonal's start stays convex without it.
    [[nodiscard]] bool convexWithout(std::size_t e) const {
        const Vec2 a = start(sides_[e].before);
        const Vec2 b = start(e);
        const Vec2 c = start(sides_[sides_[sides_[e].twin].after].after);
        return cross(b - a, c - b) > 0 || (turnOf(a, b, c, noise_) == 0 && dot(b - a, c - b) > 0);
    }

    std::span<const Vec2> points_;
    double noise_;
    std::vector<Link> ring_;
    std::vector<Side> sides_;
};

/// The vertices along `sides` sides, from `first`.
Outline runOf(const Outline& outline, std::size_t first, std::size_t sides) {
    Outline run;
    for (std::size_t i = first; i <= first + sides; ++i) {
        run.push_back(outline[i % outline.size()]);
    }
    return run;
}

/// Area over perimeter: half the radius of the circle that fits in a regular polygon.
double fatness(const Outline& outline) {
    double perimeter = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        perimeter += length(outline[(i + 1) % outline.size()] - outline[i]);
    }
    return signedArea(outline) / perimeter;
}

void addHalves(const Outline& convex, std::size_t maxVertices, std::vector<Outline>& parts) {
    const std::size_t count = convex.size();
    std::array<Outline, 2> best;
    double bestFatness = -infinity;
    for (std::size_t first = 0; first < count; ++first) {
        for (std::size_t sides = count + 1 - maxVertices; sides <= count / 2; ++sides) {
            std::array halves{runOf(convex, first, sides),
                              runOf(convex, first + sides, count - sides)};
            if (const double least = std::min(fatness(halves[0]), fatness(halves[1]));
                least > bestFatness) {
                bestFatness = least;
                best = std::move(halves);
            }
        }
    }
    parts.insert(parts.end(), best.begin(), best.end());
}

/// Wedges reach the middle, where diagonals alone would leave thin caps that things sink through.
void addWedges(const Outline& convex, std::size_t maxVertices, std::vector<Outline>& parts) {
    Vec2 moment;
    for (std::size_t i = 2; i < convex.size(); ++i) {
        const Vec2 a = convex[i - 1] - convex[0];
        const Vec2 b = convex[i] - convex[0];
        moment += cross(a, b) * (a + b);
    }
    const Vec2 centre = convex[0] + moment / (6 * signedArea(convex));
    for (std::size_t first = 0; first < convex.size();) {
        const std::size_t left = convex.size() - first;
        const std::size_t wedges = (left + maxVertices - 3) / (maxVertices - 2);
        const std::size_t most = (left + wedges - 1) / wedges;
        std::size_t sides = 1;
        while (sides < most &&
               turnOf(convex[(first + sides + 1) % convex.size()], centre, convex[first], 0) > 0) {
            ++sides;
        }
        parts.push_back(runOf(convex, first, sides));
        parts.back().push_back(centre);
        first += sides;
    }
}

} // namespace

std::vector<Outline> decompose(const Outline& simple, std::size_t maxVertices) {
    std::vector<Outline> convex{simple};
    if (!isConvex(simple)) {
        Faces faces(simple);
        faces.merge();
        convex = faces.outlines();
    }
    std::vector<Outline> parts;
    for (Outline& part : convex) {
        if (part.size() <= maxVertices) {
            parts.push_back(std::move(part));
        } else if (part.size() <= 2 * maxVertices - 2) {
            addHalves(part, maxVertices, parts);
        } else {
            addWedges(part, maxVertices, parts);
        }
    }
    return parts;
}

} // namespace fulcrum::planar

namespace fulcrum {

std::vector<Outline> convexDecomposition(std::span<const Vec2> outline, std::size_t maxVertices) {
    if (maxVertices < 3) {
        throw Error(fmt::format("maxVertices must be 3 or more, not {}", maxVertices));
    }
    return planar::decompose(planar::simpleCorners(outline), maxVertices);
}

std::vector<Outline> triangulation(std::span<const Vec2> outline) {
    const Outline simple = planar::simpleCorners(outline);
    return planar::Faces(simple).outlines();
}

} // namespace fulcrum
