#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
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

Value readRodLength(const World& world, const Subject& subject) {
    const auto joint = std::get<JointId>(subject);
    const auto& rod = std::get<Distance>(world.def(joint).kind);
    return std::max(rod.min.value_or(0),
                    std::min(world.state(joint).distance, rod.max.value_or(infinity)));
}

void writeRodLength(World& world, const Subject& subject, const Value& value) {
    const double size = std::get<double>(value);
    world.edit(std::get<JointId>(subject),
               [&](JointDef& def) { def.kind = Distance{.min = size, .max = size}; });
}

void addDistanceReadings(TableBuilder& t) {
    t.reading("distance", Dimension::Length, "Between the anchors.",
              jointReading<&JointState::distance>);
    addTensionReading(t);
}

void distanceFields(TableBuilder& t) {
    t.group("Distance");
    addShortest<Distance>(t, "The nearest that the anchors come.");
    addLongest<Distance>(t, "The farthest that the anchors go.");
    t.shortcut("length", Dimension::Length,
               "Sets min and max. Reads the nearest length that they allow.", readRodLength,
               writeRodLength)
        .range(notNegative);
    addDistanceReadings(t);
}

void ropeFields(TableBuilder& t) {
    t.group("Rope");
    addLongest<Rope>(t, "The rope's length.");
    addDistanceReadings(t);
}

void distanceRows(const KindContext& context, Rows& rows) {
    const auto& distance = context.as<Distance>();
    holdDistance(context.frame, distance.min.value_or(0), distance.max.value_or(0), rows);
}

void ropeRows(const KindContext& context, Rows& rows) {
    const auto& rope = context.as<Rope>();
    holdDistance(context.frame, 0, rope.max.value_or(0), rows);
}

void fillDistance(JointKind& kind, const KindContext& context) {
    auto& distance = std::get<Distance>(kind);
    fillRange(distance.min, distance.max, anchorDistance(context.frame));
}

void fillRope(JointKind& kind, const KindContext& context) {
    auto& rope = std::get<Rope>(kind);
    rope.max = rope.max.value_or(anchorDistance(context.frame));
}

void readDistance(const KindContext& context, const Reaction& reaction, JointState& out) {
    out.distance = anchorDistance(context.frame);
    out.tension = 0 - reaction.firstRowForce;
}

} // namespace

const KindRecord distanceKind{
    .traits = {.name = "distance", .hasLimits = true, .carriesTorque = false, .swings = true},
    .fields = distanceFields,
    .rows = distanceRows,
    .fillDefaults = fillDistance,
    .read = readDistance};

const KindRecord ropeKind{.traits = {.name = "rope", .carriesTorque = false, .swings = true},
                          .fields = ropeFields,
                          .rows = ropeRows,
                          .fillDefaults = fillRope,
                          .read = readDistance};

} // namespace fulcrum::detail::kinds
