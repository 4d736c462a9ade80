#include "ui/hooks.hpp"

#include "ui/dialog.hpp"
#include "ui/document.hpp"
#include "ui/edit_actions.hpp"
#include "ui/level_sprites.hpp"
#include "ui/menu.hpp"
#include "ui/panels/profile_panel.hpp"
#include "ui/setup_dialogs.hpp"

namespace fulcrum::ui {

std::vector<std::span<const Action>> actionTables() {
    std::vector<std::span<const Action>> tables{editActions(), toolActions()};
    tables.push_back(documentActions());
    tables.push_back(profileActions());
    return tables;
}

void fileMenu(Context& context) {
    documentMenu(context);
    recentMenu(context);
    actionRow(context, "quit");
}

void toolbarButtons(Context& /*context*/, ImVec2 /*size*/) {}

void fieldMenu(Context& context, const FieldSpec& spec) { setupMenu(context, spec); }

void drawWindows(Context& context, const Bounds& view) {
    profilePanel(context, view);
    drawDialogs(context, view);
}

void eachFrame(Context& context, double /*seconds*/) { watchDocument(context); }

void drawBehindBodies(Context& context, const render::Stage& stage) {
    drawLevelSprites(context, stage);
}

void drawOverBodies(Context& /*context*/, const render::Stage& /*stage*/) {}

} // namespace fulcrum::ui
