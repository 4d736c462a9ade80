#pragma once

#include <fulcrum/geometry.hpp>

namespace fulcrum::planar {

/// The Minkowski difference of two cores, a - b: the shifts of b that make it overlap a.
/// It is convex and counter-clockwise, and small numbers wherever in the world the two are.
class MinkowskiDifference {
public:
    MinkowskiDifference(const Convex& a, const Convex& b);

    /// Side i runs from vertex i to vertex i + 1. Two points have no sides, and one vertex.
    [[nodiscard]] std::size_t sides() const { return sides_; }
    [[nodiscard]] Vec2 vertex(std::size_t i) const { return onA(i) - b_.vertices[ofB_[i]]; }
    /// The vertex of a that vertex i comes from.
    [[nodiscard]] Vec2 onA(std::size_t i) const { return a_.vertices[ofA_[i]]; }

private:
    const Convex& a_;
    const Convex& b_;
    std::array<std::uint8_t, 2 * Convex::maxVertices + 1> ofA_{};
    std::array<std::uint8_t, 2 * Convex::maxVertices + 1> ofB_{};
    std::size_t sides_ = 0;
};

} // namespace fulcrum::planar
