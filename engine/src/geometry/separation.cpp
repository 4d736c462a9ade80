// Two parts are as far apart as the origin is from their Minkowski difference. That is built whole,
// in one merge of their sides, so there is nothing to iterate and an overlap costs no more.
#include "geometry/difference.hpp"
#include "geometry/planar.hpp"

namespace fulcrum::planar {
namespace {

/// Goes round a core's sides, times `sign`, in order of their angle from +x.
class SideWalk {
public:
    SideWalk(const Convex& convex, double sign)
        : core_(convex.core()), sign_(sign), left_(convex.count > 1 ? convex.count : 0) {
        for (std::size_t i = 1; i < core_.size(); ++i) {
            if (inFirstHalf(sign * (core_[at_] - core_[i]))) {
                at_ = i;
            }
        }
        side_ = sign_ * (core_[after()] - core_[at_]);
    }

    [[nodiscard]] bool done() const { return left_ == 0; }
    [[nodiscard]] std::uint8_t at() const { return static_cast<std::uint8_t>(at_); }
    [[nodiscard]] bool precedes(const SideWalk& other) const {
        if (done() || other.done()) {
            return other.done();
        }
        const bool first = inFirstHalf(side_);
        return first == inFirstHalf(other.side_) ? cross(side_, other.side_) >= 0 : first;
    }
    void advance() {
        at_ = after();
        side_ = sign_ * (core_[after()] - core_[at_]);
        --left_;
    }

private:
    static bool inFirstHalf(Vec2 v) { return v.y > 0 || (v.y == 0 && v.x > 0); }
    [[nodiscard]] std::size_t after() const { return at_ + 1 == core_.size() ? 0 : at_ + 1; }

    std::span<const Vec2> core_;
    double sign_;
    std::size_t left_;
    std::size_t at_ = 0;
    Vec2 side_{};
};

/// A side's nearest point to the origin.
struct Foot {
    std::size_t side = 0;
    double share = 0;
    double squared = infinity;
};

/// Between the cores, with `pointB` left unset.
Separation coreSeparation(const MinkowskiDifference& difference) {
    Foot facing; // the nearest of the sides that have the origin outside them
    Foot behind;
    double longest = 0;
    Vec2 from = difference.vertex(0);
    for (std::size_t i = 0; i < difference.sides(); ++i) {
        const Vec2 to = difference.vertex(i + 1);
        const Vec2 side = to - from;
        const double squared = dot(side, side);
        if (squared > 0) {
            const double share = std::clamp(-dot(from, side) / squared, 0.0, 1.0);
            const Vec2 point = from + share * side;
            Foot& best = cross(from, side) <= 0 ? facing : behind;
            if (dot(point, point) < best.squared) {
                best = {i, share, dot(point, point)};
            }
            longest = std::max(longest, squared);
        }
        from = to;
    }
    if (longest == 0) {
        return {length(from), difference.onA(0), {}, normalised(-from, {0, 1})};
    }

    // Parallel segments give a difference with no area, where rounding decides which sides face.
    const double tiny = 1e-26 * longest;
    const Foot foot = facing.squared <= behind.squared * (1 + 1e-9) + tiny ? facing : behind;
    const Vec2 a = difference.vertex(foot.side);
    const Vec2 b = difference.vertex(foot.side + 1);
    const Vec2 point = lerp(a, b, foot.share);
    const Vec2 onA = lerp(difference.onA(foot.side), difference.onA(foot.side + 1), foot.share);
    const Vec2 normal = outward(a, b);
    const double height = -dot(a, normal);

    const bool inside = facing.squared == infinity && 2 * height * height > foot.squared;
    const bool overSide = height >= 0 && foot.share > 0 && foot.share < 1;
    if (inside || overSide || foot.squared <= tiny) {
        return {height, onA, {}, normal};
    }
    const double distance = std::sqrt(foot.squared);
    return {distance, onA, {}, -point / distance};
}

} // namespace

MinkowskiDifference::MinkowskiDifference(const Convex& a, const Convex& b) : a_(a), b_(b) {
    SideWalk walkA(a, 1);
    SideWalk walkB(b, -1);
    for (;; ++sides_) {
        ofA_[sides_] = walkA.at();
        ofB_[sides_] = walkB.at();
        if (walkA.done() && walkB.done()) {
            return;
        }
        (walkA.precedes(walkB) ? walkA : walkB).advance();
    }
}

} // namespace fulcrum::planar

namespace fulcrum {

Separation separationOf(const Convex& a, const Convex& b) {
    const Separation core = planar::coreSeparation(planar::MinkowskiDifference(a, b));
    return {.distance = core.distance - a.radius - b.radius,
            .pointA = core.pointA + a.radius * core.normal,
            .pointB = core.pointA + (core.distance - b.radius) * core.normal,
            .normal = core.normal};
}

} // namespace fulcrum
