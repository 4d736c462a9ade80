#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void lineFields(TableBuilder& t) {
    t.group("Line");
    addAxis<Line>(t);
    addEndStops<Line>(t, Dimension::Length);
}

void lineRows(const KindContext& context, Rows& rows) {
    const auto& line = context.as<Line>();
    rows.hold(translation(context.frame, perp(line.axis)), Measure::Length);
    rows.hold(translation(context.frame, line.axis), Measure::Length, line.min, line.max);
}

void readLine(const KindContext& context, const Reaction& /*reaction*/, JointState& out) {
    out.translation = translation(context.frame, context.as<Line>().axis).value;
}

} // namespace

const KindRecord lineKind{.traits = {.name = "line",
                                     .anchors = Anchors::Together,
                                     .hasAxis = true,
                                     .hasLimits = true,
                                     .carriesTorque = false},
                          .fields = lineFields,
                          .rows = lineRows,
                          .read = readLine};

} // namespace fulcrum::detail::kinds
