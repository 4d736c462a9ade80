// Boxes that move in straight lines.
#pragma once

#include <fulcrum/math.hpp>

#include <utility>

namespace fulcrum::detail {

/// A box at the start and at the end of a time. Each of its sides moves steadily.
struct Sweep {
    Bounds from{};
    Bounds to{};

    static Sweep of(const Bounds& box, Vec2 travel) {
        return {box, {box.min + travel, box.max + travel}};
    }
};

/// The shares of that time between which two overlap. They never do if first > second.
inline std::pair<double, double> crossing(const Sweep& a, const Sweep& b) {
    double enter = 0;
    double leave = 1;
    const auto keep = [&](double before, double after) {
        if (before < 0) {
            enter = std::max(enter, after < 0 ? 2 : before / (before - after));
        } else if (after < 0) {
            leave = std::min(leave, before / (before - after));
        }
    };
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        keep(a.from.max.*axis - b.from.min.*axis, a.to.max.*axis - b.to.min.*axis);
        keep(b.from.max.*axis - a.from.min.*axis, b.to.max.*axis - a.to.min.*axis);
    }
    return {enter, leave};
}

inline bool meet(const Sweep& a, const Sweep& b) {
    const auto [enter, leave] = crossing(a, b);
    return enter <= leave;
}

} // namespace fulcrum::detail
