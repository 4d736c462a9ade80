#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void weldFields(TableBuilder& t) {
    t.group("Weld");
    addReferenceAngle<Weld>(t);
}

void weldRows(const KindContext& context, Rows& rows) {
    const auto& weld = context.as<Weld>();
    holdAnchorsTogether(context.frame, rows);
    rows.hold(relativeAngle(context.frame, weld.referenceAngle), Measure::Angle);
}

} // namespace

const KindRecord weldKind{.traits = {.name = "weld", .anchors = Anchors::Together},
                          .fields = weldFields,
                          .rows = weldRows,
                          .fillDefaults = fillReferenceAngle<Weld>,
                          .stiffnessRow = 1};

} // namespace fulcrum::detail::kinds
