// collide() for a vector of pairs: the same method, without branches. See collision/manifold.cpp.
#pragma once

#include "kernels/wide.hpp"

namespace fulcrum::detail {

template <class Width> class Manifolds {
    using W = Wide<Width>;
    using Vector = typename W::Vector;
    using Mask = typename W::Mask;
    using Point = typename W::Point;

public:
    struct Corner {
        Point vertex;
        Point normal;
    };

    /// A hull in each lane. Those with fewer than `most` corners repeat their first.
    struct Hulls {
        std::array<Corner, Convex::maxVertices> corners;
        std::size_t most;
        Mask round; ///< a circle, which has no side
        Vector radius;
        Vector sweep;
        Vector thickness;
    };

    /// In a's frame. Where there is one point, the second's separation is `far`.
    struct Manifold {
        Point normal;
        std::array<Point, 2> onA;
        std::array<Vector, 2> separations;
        Vector distance; ///< along the normal, and no more than the true one
    };

    static constexpr float far = 1e30F;

    template <class HullOf> static void load(Hulls& hulls, const HullOf& hullOf) {
        const auto [first, second] =
            W::gather([&](std::size_t lane) { return &hullOf(lane).gauge; });
        hulls.radius = first.x;
        hulls.round = first.y == 1;
        hulls.sweep = second.x;
        hulls.thickness = second.y;
        hulls.most = 0;
        do {
            const auto [vertex, normal] =
                W::gather([&](std::size_t lane) { return &hullOf(lane).corners[hulls.most]; });
            hulls.corners[hulls.most++] = {vertex, normal};
        } while (W::setIn(first.y > static_cast<float>(hulls.most)) != 0);
    }

    /// With b at `offset` and `facing` in a's frame. Lanes farther apart than `margin` may get a
    /// wrong manifold, but one that is farther too.
    static Manifold collide(const Hulls& a, const Hulls& b, Point offset, Point facing,
                            Vector margin) {
        Hulls placed;
        placed.most = b.most;
        placed.round = b.round;
        for (std::size_t i = 0; i < b.most; ++i) {
            placed.corners[i] = {offset + rotate(facing, b.corners[i].vertex),
                                 rotate(facing, b.corners[i].normal)};
        }
        const Side ofA = farthestSide(a, placed);
        const Side ofB = farthestSide(placed, a);
        // A near tie goes to a, so that the choice does not flicker.
        const Mask flip = ofB.separation > ofA.separation + 1e-4F;
        const Side face{either(flip, ofB.segment, ofA.segment),
                        choose(flip, ofB.normal, ofA.normal),
                        flip ? ofB.separation : ofA.separation};
        const Segment other =
            either(flip, sideFacing(a, ofB.normal), sideFacing(placed, ofA.normal));
        const Vector radii = a.radius + b.radius;
        Manifold out = clip(face, other, radii, a.round & b.round, margin);
        // From the core of the face's owner to a's surface.
        for (std::size_t i = 0; i < 2; ++i) {
            const Vector lift = flip ? b.radius + W::min(out.separations[i], margin) : a.radius;
            out.onA[i] = out.onA[i] + lift * out.normal;
        }
        const Mask swap = flip & (out.separations[1] < far);
        return {choose(flip, -out.normal, out.normal),
                {choose(swap, out.onA[1], out.onA[0]), choose(swap, out.onA[0], out.onA[1])},
                {swap ? out.separations[1] : out.separations[0],
                 swap ? out.separations[0] : out.separations[1]},
                out.distance};
    }

private:
    struct Segment {
        Point from;
        Point to;
    };

    struct Side {
        Segment segment;
        Point normal;
        Vector separation;
    };

    static Segment either(Mask first, const Segment& p, const Segment& q) {
        return {choose(first, p.from, q.from), choose(first, p.to, q.to)};
    }

    static Segment sideOf(const Hulls& hulls, std::size_t i) {
        return {hulls.corners[i].vertex, hulls.corners[i + 1 == hulls.most ? 0 : i + 1].vertex};
    }

    static Side farthestSide(const Hulls& hulls, const Hulls& other) {
        Side best{sideOf(hulls, 0), {Vector{}, W::all(1)}, W::all(-far)};
        for (std::size_t i = 0; i < hulls.most; ++i) {
            const Corner& corner = hulls.corners[i];
            Vector least = dot(corner.normal, other.corners[0].vertex);
            for (std::size_t k = 1; k < other.most; ++k) {
                least = W::min(least, dot(corner.normal, other.corners[k].vertex));
            }
            least -= dot(corner.normal, corner.vertex);
            const Mask better = (least > best.separation) & ~hulls.round;
            best = {either(better, sideOf(hulls, i), best.segment),
                    choose(better, corner.normal, best.normal), better ? least : best.separation};
        }
        return best;
    }

    static Segment sideFacing(const Hulls& hulls, Point normal) {
        Segment best = sideOf(hulls, 0);
        Vector least = dot(hulls.corners[0].normal, normal);
        for (std::size_t i = 1; i < hulls.most; ++i) {
            const Vector facing = dot(hulls.corners[i].normal, normal);
            best = either(facing < least, sideOf(hulls, i), best);
            least = W::min(facing, least);
        }
        return best;
    }

    /// The shortest line from one segment to another that it does not cross.
    static Segment bridge(const Segment& p, const Segment& q) {
        const auto nearestOn = [](const Segment& segment) {
            const Point along = segment.to - segment.from;
            const Vector inverse = 1 / W::max(dot(along, along), W::all(1e-30F));
            return [=](Point point) {
                const Vector share = dot(point - segment.from, along) * inverse;
                return segment.from + W::min(W::max(share, Vector{}), W::all(1)) * along;
            };
        };
        const auto shorter = [](const Segment& s, const Segment& t) {
            return either(dot(t.to - t.from, t.to - t.from) < dot(s.to - s.from, s.to - s.from), t,
                          s);
        };
        const auto onP = nearestOn(p);
        const auto onQ = nearestOn(q);
        return shorter(shorter({onP(q.from), q.from}, {onP(q.to), q.to}),
                       shorter({p.from, onQ(p.from)}, {p.to, onQ(p.to)}));
    }

    /// Cuts the other side to the width of the face. The points lie on the face's core.
    static Manifold clip(const Side& face, const Segment& other, Vector radii, Mask circles,
                         Vector margin) {
        const Point normal = face.normal;
        const Point from = face.segment.from;
        // Places along the face, and heights above it. The two sides run opposite ways.
        const Vector width = cross(normal, face.segment.to - from);
        const Point low = unrotate(normal, other.to - from);
        const Point high = unrotate(normal, other.from - from);
        const Mask endOn = high.y - low.y < 1e-6F;
        const Vector slope = endOn ? Vector{} : (high.x - low.x) / (high.y - low.y);
        const Vector base = (endOn ? W::min(low.x, high.x) : low.x) - radii;
        const Vector start = W::max(low.y, Vector{});
        const Vector end = W::min(high.y, width);
        Manifold out{
            normal,
            {from + start * perp(normal), from + end * perp(normal)},
            {base + slope * (start - low.y), endOn ? W::all(far) : base + slope * (end - low.y)},
            face.separation - radii};

        const Mask beside = (W::max(low.y, high.y) < 0) | (W::min(low.y, high.y) > width) | circles;
        const Mask near = out.distance <= margin;
        const Mask cornered = near & (beside | ((radii > 0) & (face.separation > 0)));
        if (W::setIn(cornered) != 0) {
            const Segment line = bridge(face.segment, other);
            const Vector length = W::sqrt(dot(line.to - line.from, line.to - line.from));
            const Point direction =
                choose(length > 1e-5F, (1 / length) * (line.to - line.from), normal);
            const Mask corner = cornered & (beside | (dot(direction, normal) < 0.9995F));
            out.normal = choose(corner, direction, normal);
            out.onA[0] = choose(corner, line.from, out.onA[0]);
            out.distance = corner ? length - radii : out.distance;
            // The cut may have taken off the nearest point, and the gap must not jump for that.
            const Mask second = out.separations[1] < out.separations[0];
            out.separations = {corner | (cornered & ~second) ? length - radii : out.separations[0],
                               corner              ? W::all(far)
                               : cornered & second ? length - radii
                                                   : out.separations[1]};
        }
        out.separations = {near ? out.separations[0] : W::all(far),
                           near ? out.separations[1] : W::all(far)};
        return out;
    }
};

} // namespace fulcrum::detail
