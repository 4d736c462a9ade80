#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

/// A side that runs out stops this far from its wheel, where its rope still has a direction.
constexpr double shortestSide = 0.005;

std::array<Coordinate, 2> pulleyLengths(const Pulley& pulley, const JointFrame& frame) {
    return {frame.distance(frame.point(2, pulley.groundA), frame.anchorA()),
            frame.distance(frame.point(3, pulley.groundB), frame.anchorB())};
}

void pulleyFields(TableBuilder& t) {
    t.group("Pulley");
    t.stored<&Pulley::ratio>("ratio", "Holds min ≤ lengthA + ratio × lengthB ≤ max.")
        .range(positive)
        .logSlider(0.2, 5);
    addShortest<Pulley>(t, "The least of that sum.");
    t.slider(0, 30);
    addLongest<Pulley>(t, "The most of that sum: the rope's length.");
    t.slider(0, 30);
    t.stored<&Pulley::groundA>("groundA", Dimension::Length, "A's wheel, on groundBodyA.");
    t.stored<&Pulley::groundB>("groundB", Dimension::Length, "B's wheel, on groundBodyB.");
    t.stored<&Pulley::groundBodyA>("groundBodyA", "Carries A's wheel.");
    t.stored<&Pulley::groundBodyB>("groundBodyB", "Carries B's wheel.");
    t.reading("lengthA", Dimension::Length, "From A's wheel to its anchor.",
              jointReading<&JointState::lengthA>);
    t.reading("lengthB", Dimension::Length, "From B's wheel to its anchor.",
              jointReading<&JointState::lengthB>);
    addTensionReading(t);
}

void pulleyRows(const KindContext& context, Rows& rows) {
    const auto& pulley = context.as<Pulley>();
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

void fillPulley(JointKind& kind, const KindContext& context) {
    auto& pulley = std::get<Pulley>(kind);
    const auto [a, b] = pulleyLengths(pulley, context.frame);
    const double present =
        std::max(a.value, shortestSide) + pulley.ratio * std::max(b.value, shortestSide);
    pulley.max = pulley.max.value_or(std::max(present, pulley.min));
}

void readPulley(const KindContext& context, const Reaction& reaction, JointState& out) {
    const auto [a, b] = pulleyLengths(context.as<Pulley>(), context.frame);
    out.lengthA = a.value;
    out.lengthB = b.value;
    out.tension = 0 - reaction.firstRowForce;
}

std::array<JointEnd, 2> pulleyWheels(JointKind& kind) {
    auto& pulley = std::get<Pulley>(kind);
    return {JointEnd{"groundBodyA", &pulley.groundBodyA, &pulley.groundA},
            JointEnd{"groundBodyB", &pulley.groundBodyB, &pulley.groundB}};
}

} // namespace

const KindRecord pulleyKind{.traits = {.name = "pulley", .hasLimits = true, .carriesTorque = false},
                            .fields = pulleyFields,
                            .rows = pulleyRows,
                            .fillDefaults = fillPulley,
                            .read = readPulley,
                            .moreEnds = pulleyWheels,
                            .allowsOneBody = true};

} // namespace fulcrum::detail::kinds
