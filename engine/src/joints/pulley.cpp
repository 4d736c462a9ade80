#include "joints/kinds.hpp"

namespace fulcrum::detail {

namespace {

/// A side that runs out stops this far from its wheel, where its rope still has a direction.
constexpr double shortestSide = 0.005;

} // namespace

std::array<Coordinate, 2> pulleyLengths(const Pulley& pulley, const JointFrame& frame) {
    return {frame.distance(frame.point(2, pulley.groundA), frame.anchorA()),
            frame.distance(frame.point(3, pulley.groundB), frame.anchorB())};
}

void addRows(const Pulley& pulley, const KindContext& context, Rows& rows) {
    const JointFrame& frame = context.frame;
    const auto [a, b] = pulleyLengths(pulley, frame);
    rows.hold(a + pulley.ratio * b, Measure::Length, pulley.min > 0 ? pulley.min : -infinity,
              pulley.max.value_or(0));
    rows.hold(a, Measure::Length, shortestSide, infinity);
    rows.hold(b, Measure::Length, shortestSide, infinity);
    // At its wheel a side jams, or it would whirl round on what is left of the rope.
    const auto share = [](const Coordinate& side, double free) {
        return side.value < 2 * shortestSide ? infinity : free;
    };
    rows.sway(frame, frame.point(2, pulley.groundA), frame.anchorA(), share(a, 1));
    rows.sway(frame, frame.point(3, pulley.groundB), frame.anchorB(), share(b, pulley.ratio));
}

void fillDefaults(Pulley& pulley, const KindContext& context) {
    const auto [a, b] = pulleyLengths(pulley, context.frame);
    const double present =
        std::max(a.value, shortestSide) + pulley.ratio * std::max(b.value, shortestSide);
    pulley.max = pulley.max.value_or(std::max(present, pulley.min));
}

} // namespace fulcrum::detail
