// Where the window's features join the frame. hooks.cpp has a line for each.
#pragma once

#include "ui/context/actions.hpp"
#include "ui/fields/row.hpp"

namespace fulcrum::ui {

/// The actions besides those in actions.cpp.
std::vector<std::span<const Action>> actionTables();

void fileMenu(Context& context);
void editMenu(Context& context);
/// At the toolbar's right. Each ends with SameLine.
void toolbarButtons(Context& context, ImVec2 size);
/// The entries that a field's row offers.
void fieldMenu(Context& context, const FieldSpec& spec);
/// Dialogs and bars that float, after the panels. `view` is the room that is left for the world.
void drawWindows(Context& context, const Bounds& view);

/// While the user is there, once time has passed. The session may be changed here.
void eachFrame(Context& context, double seconds);
void drawBehindBodies(Context& context, const render::Stage& stage);
void drawOverBodies(Context& context, const render::Stage& stage);

} // namespace fulcrum::ui
