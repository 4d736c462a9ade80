#include "ui/hooks.hpp"

#include "ui/menu.hpp"

namespace fulcrum::ui {

std::vector<std::span<const Action>> actionTables() {
    std::vector<std::span<const Action>> tables;
    return tables;
}

void fileMenu(Context& context) { actionRow(context, "quit"); }

void editMenu(Context& context) { actionRow(context, "deselect"); }

void toolbarButtons(Context& /*context*/, ImVec2 /*size*/) {}

void fieldMenu(Context& /*context*/, const FieldSpec& /*spec*/) {}

void drawWindows(Context& /*context*/, const Bounds& /*view*/) {}

void eachFrame(Context& /*context*/, double /*seconds*/) {}

void drawBehindBodies(Context& /*context*/, const render::Stage& /*stage*/) {}

void drawOverBodies(Context& /*context*/, const render::Stage& /*stage*/) {}

} // namespace fulcrum::ui
