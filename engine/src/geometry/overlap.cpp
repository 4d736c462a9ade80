// One part's boundary, arcs and all, is clipped by the other's sides. That is exact unless both are
// rounded, when the finer rounding is taken as short lines.
#include "geometry/stroke.hpp"

#include <utility>

namespace fulcrum::planar {
namespace {

/// A convex region whose arcs share one radius, in at most `capacity` strokes.
template <std::size_t capacity> class ClippedRegion {
public:
    ClippedRegion(const Convex& convex, Vec2 origin) : radius_(convex.radius) {
        visitStrokes(convex.core(), radius_, origin,
                     [&](const Stroke& stroke) { push(stroke.from, stroke); });
    }

    /// Keeps what has dot(normal, p) <= limit.
    void clip(Vec2 normal, double limit) {
        const std::size_t count = std::exchange(count_, 0);
        const auto& old = nodes_[current_];
        current_ = 1 - current_;
        for (std::size_t i = 0; i < count; ++i) {
            Stroke stroke = strokeOf(old[i], old[i + 1 == count ? 0 : i + 1]);
            if (const auto turn = turningPoint(stroke, normal, limit)) {
                clipStroke({stroke.from, *turn, stroke.centre, radius_}, normal, limit);
                stroke.from = *turn;
            }
            clipStroke(stroke, normal, limit);
        }
    }

    [[nodiscard]] AreaMoments moments() const {
        // About a point of its own, a sliver keeps its digits.
        const auto& nodes = nodes_[current_];
        const Vec2 origin = nodes[0].point;
        MomentSum sum;
        for (std::size_t i = 0; i < count_; ++i) {
            const Stroke stroke = strokeOf(nodes[i], nodes[i + 1 == count_ ? 0 : i + 1]);
            sum.add(
                {stroke.from - origin, stroke.to - origin, stroke.centre - origin, stroke.radius});
        }
        AreaMoments total = sum.total();
        total.centre += origin;
        return total;
    }

private:
    struct Node {
        Vec2 point{};
        Vec2 centre{};
        bool arc = false; ///< from here to the next
    };

    [[nodiscard]] Stroke strokeOf(const Node& from, const Node& to) const {
        return {from.point, to.point, from.centre, from.arc ? radius_ : 0};
    }

    void push(Vec2 point, const Stroke& onward) {
        if (count_ < capacity) {
            nodes_[current_][count_++] = {point, onward.centre, onward.radius > 0};
        }
    }

    /// The far point of an arc that crosses the line and comes back.
    static std::optional<Vec2> turningPoint(const Stroke& arc, Vec2 normal, double limit) {
        const bool inside = dot(normal, arc.from) <= limit;
        if (arc.radius == 0 || inside != (dot(normal, arc.to) <= limit)) {
            return std::nullopt;
        }
        const Vec2 reach = (inside ? arc.radius : -arc.radius) * normal;
        if (cross(arc.from - arc.centre, reach) > 0 && cross(reach, arc.to - arc.centre) > 0 &&
            inside != (dot(normal, arc.centre + reach) <= limit)) {
            return arc.centre + reach;
        }
        return std::nullopt;
    }

    void clipStroke(const Stroke& stroke, Vec2 normal, double limit) {
        const double before = dot(normal, stroke.from) - limit;
        const double after = dot(normal, stroke.to) - limit;
        const bool inside = before <= 0;
        if (inside) {
            push(stroke.from, stroke);
        }
        if (inside == (after <= 0)) {
            return;
        }
        Vec2 crossing = lerp(stroke.from, stroke.to, before / (before - after));
        if (stroke.radius > 0) {
            const double height = limit - dot(normal, stroke.centre);
            const double half = std::sqrt(std::max((radius_ - height) * (radius_ + height), 0.0));
            crossing = stroke.centre + height * normal + (inside ? -half : half) * perp(normal);
        }
        push(crossing, inside ? Stroke{} : stroke);
    }

    std::array<std::array<Node, capacity>, 2> nodes_{};
    std::size_t current_ = 0;
    std::size_t count_ = 0;
    double radius_;
};

/// Each clip adds two strokes at most: a line, and an arc that it has parted.
constexpr std::size_t strokesOfPart = 2 * Convex::maxVertices + 4;
constexpr std::size_t linesPerQuarter = 32;

template <std::size_t capacity>
AreaMoments clippedMoments(const Convex& exact, const Convex& cutter, Vec2 origin) {
    ClippedRegion<capacity> region(exact, origin);
    visitStrokes(cutter.core(), cutter.radius, origin, [&](const Stroke& stroke) {
        if (stroke.radius == 0) {
            const Vec2 normal = outward(stroke.from, stroke.to);
            region.clip(normal, dot(normal, stroke.from));
            return;
        }
        const Vec2 first = normalised(stroke.from - stroke.centre);
        const double angle = angleBetween(first, stroke.to - stroke.centre);
        const auto lines = static_cast<int>(std::ceil(angle * (2 / pi) * linesPerQuarter));
        for (int i = 0; i < lines; ++i) {
            // At this depth a line cuts off as much of the arc as it adds at its ends.
            const double step = angle / lines;
            const Vec2 normal = rotate(rotation((i + 0.5) * step), first);
            region.clip(normal,
                        dot(normal, stroke.centre) + stroke.radius * (1 - step * step / 24));
        }
    });
    return region.moments();
}

} // namespace
} // namespace fulcrum::planar

namespace fulcrum {

AreaMoments overlapOf(const Convex& a, const Convex& b) {
    const Bounds boxA = boundsOf(a);
    const Bounds boxB = boundsOf(b);
    const Convex& exact = a.radius >= b.radius ? a : b;
    const Convex& cutter = a.radius >= b.radius ? b : a;
    if (!boxA.overlaps(boxB) || (cutter.radius == 0 && cutter.count < 3)) {
        return {};
    }
    const Vec2 origin = (length(boxA.size()) <= length(boxB.size()) ? a : b).vertices[0];
    constexpr std::size_t few = planar::strokesOfPart + 2 * Convex::maxVertices;
    constexpr std::size_t many = few + 2 * (4 * planar::linesPerQuarter + planar::strokesOfPart);
    AreaMoments shared = cutter.radius == 0 ? planar::clippedMoments<few>(exact, cutter, origin)
                                            : planar::clippedMoments<many>(exact, cutter, origin);
    shared.centre += origin;
    return shared.area > 0 ? shared : AreaMoments{};
}

} // namespace fulcrum
