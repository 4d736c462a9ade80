#include "solver/direct/bounds.hpp"

namespace fulcrum::detail {
namespace {

/// A side that is shut stays so.
void narrow(GeneralRow& row, double bound) {
    constexpr double ajar = 1e-300;
    row.low = row.low < 0 ? -std::max(bound, ajar) : 0;
    row.high = row.high > 0 ? std::max(bound, ajar) : 0;
}

// The disc becomes a box with a corner on it, toward where a step down the slope would lead.
void followDisc(GeneralRow& first, GeneralRow& second, double radius, const Twist<double>* v) {
    const double step =
        1 / std::max(first.mobility + 1 / first.stiffness, second.mobility + 1 / second.stiffness);
    const auto reachOf = [&](const GeneralRow& row) {
        const double wanted =
            row.impulse + step * (row.trial(row.rateOf(v)) - row.impulse) / row.stiffness;
        return (wanted > 0 ? row.high : row.low) == 0 ? 0 : std::abs(wanted);
    };
    const Vec2 reach{reachOf(first), reachOf(second)};
    const double size = length(reach);
    const double spare = (radius - size) / std::numbers::sqrt2;
    const Vec2 corner = size > radius ? radius / size * reach : reach + Vec2{spare, spare};
    narrow(first, corner.x);
    narrow(second, corner.y);
}

} // namespace

void followBounds(std::span<const Dependence> dependences, std::span<GeneralRow> rows,
                  const Twist<double>* velocities) {
    for (const Dependence& it : dependences) {
        GeneralRow& row = rows[it.row];
        if (it.kind == Dependence::Kind::Disc) {
            followDisc(row, rows[it.other], it.factor, velocities);
            continue;
        }
        double load = 0;
        for (std::uint32_t i = it.other; i < it.end; ++i) {
            // Where an overlap is wedged, its push is no load.
            const GeneralRow& parent = rows[i];
            const double carried = parent.pushOut > 0 ? parent.base - parent.pushOut : 0;
            const double size = std::abs(parent.impulse);
            load += std::min(size, std::max(size - parent.pushOut, carried));
        }
        row.high = it.factor * load;
        row.low = -row.high;
    }
}

} // namespace fulcrum::detail
