// Boundaries made of lines and arcs, and the exact moments of what they enclose.
#pragma once

#include "geometry/planar.hpp"

namespace fulcrum::planar {

/// A line, or a counter-clockwise arc of a quarter turn or less.
struct Stroke {
    Vec2 from{};
    Vec2 to{};
    Vec2 centre{};
    double radius = 0; ///< 0 for a line
};

/// The angle from one direction to another, within a quarter turn, the same with any C library.
double angleBetween(Vec2 from, Vec2 to);

/// Appends a stroke as chords within `tolerance` of it, without its last point.
void appendChords(const Stroke& stroke, double tolerance, Outline& outline);

/// Sums by Green's theorem, so strokes may come in any order. Keep them near the origin.
class MomentSum {
public:
    void add(const Stroke& stroke);
    [[nodiscard]] AreaMoments total() const;

private:
    void addLine(Vec2 from, Vec2 to);

    double area_ = 0;
    Vec2 first_{};
    double second_ = 0;
};

/// Visits a core's sides, moved out by `radius`, and the arcs about its convex corners, all less
/// `origin`. For a convex core that is its boundary, in order.
template <class Visit>
void visitStrokes(std::span<const Vec2> core, double radius, Vec2 origin, const Visit& visit) {
    const auto arc = [&](Vec2 centre, Vec2 from, Vec2 to) {
        visit(Stroke{centre + radius * from, centre + radius * to, centre, radius});
    };
    if (core.size() == 1) {
        for (const Vec2 from : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            arc(core[0] - origin, from, perp(from));
        }
        return;
    }
    Vec2 before = outward(core.back(), core[0]);
    for (std::size_t i = 0; i < core.size(); ++i) {
        const Vec2 vertex = core[i] - origin;
        const Vec2 next = core[(i + 1) % core.size()];
        const Vec2 normal = outward(core[i], next);
        if (radius > 0 && (core.size() == 2 || cross(before, normal) > 0)) {
            if (dot(before, normal) < 0) {
                const Vec2 middle = outward(before, normal);
                arc(vertex, before, middle);
                before = middle;
            }
            arc(vertex, before, normal);
        }
        visit(Stroke{.from = vertex + radius * normal, .to = (next - origin) + radius * normal});
        before = normal;
    }
}

} // namespace fulcrum::planar
