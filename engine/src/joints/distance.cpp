#include "joints/kinds.hpp"

namespace fulcrum::detail {

namespace {

void holdDistance(const JointFrame& frame, double min, double max, Rows& rows) {
    // A distance of zero has no direction, and is a pin.
    if (max == 0) {
        holdAnchorsTogether(frame, rows);
        return;
    }
    const BodyPoint a = frame.anchorA();
    const BodyPoint b = frame.anchorB();
    rows.hold(frame.distance(a, b), Measure::Length, min > 0 ? min : -infinity, max);
    rows.sway(frame, a, b);
}

double anchorDistance(const JointFrame& frame) {
    return length(frame.between(frame.anchorA(), frame.anchorB()));
}

} // namespace

void addRows(const Distance& distance, const KindContext& context, Rows& rows) {
    holdDistance(context.frame, distance.min.value_or(0), distance.max.value_or(0), rows);
}

void addRows(const Rope& rope, const KindContext& context, Rows& rows) {
    holdDistance(context.frame, 0, rope.max.value_or(0), rows);
}

void fillDefaults(Distance& distance, const KindContext& context) {
    fillRange(distance.min, distance.max, anchorDistance(context.frame));
}

void fillDefaults(Rope& rope, const KindContext& context) {
    rope.max = rope.max.value_or(anchorDistance(context.frame));
}

} // namespace fulcrum::detail
