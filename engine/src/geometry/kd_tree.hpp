// A k-d tree over some vertices of an outline, for searches of thin regions at any slant.
#pragma once

#include "geometry/planar.hpp"

namespace fulcrum::planar {

class KdTree {
public:
    KdTree(std::span<const Vec2> points, std::vector<std::size_t> members)
        : points_(points), members_(std::move(members)), boxes_(members_.size()) {
        build(0, members_.size());
    }

    /// Whether `accepts(index)` holds for a member. Boxes that fail `mayHold` are skipped.
    template <class MayHold, class Accepts>
    [[nodiscard]] bool any(const MayHold& mayHold, const Accepts& accepts) const {
        return anyAmong(0, members_.size(), mayHold, accepts);
    }

private:
    /// A run of members has its root in its middle, and the run's box is stored there.
    void build(std::size_t first, std::size_t last) {
        if (first == last) {
            return;
        }
        const std::size_t root = (first + last) / 2;
        const std::span run = std::span(members_).subspan(first, last - first);
        Bounds& box = boxes_[root];
        for (const std::size_t i : run) {
            box.include(points_[i]);
        }
        const auto axis = box.size().x >= box.size().y ? &Vec2::x : &Vec2::y;
        std::ranges::nth_element(run, run.begin() + std::ssize(run) / 2, {},
                                 [&](std::size_t i) { return std::pair{points_[i].*axis, i}; });
        build(first, root);
        build(root + 1, last);
    }

    template <class MayHold, class Accepts>
    [[nodiscard]] bool anyAmong(std::size_t first, std::size_t last, const MayHold& mayHold,
                                const Accepts& accepts) const {
        const std::size_t root = (first + last) / 2;
        return first != last && mayHold(boxes_[root]) &&
               (accepts(members_[root]) || anyAmong(first, root, mayHold, accepts) ||
                anyAmong(root + 1, last, mayHold, accepts));
    }

    std::span<const Vec2> points_;
    std::vector<std::size_t> members_;
    std::vector<Bounds> boxes_;
};

} // namespace fulcrum::planar
