#include "ui/shell/hooks.hpp"

#include "ui/dialogs/document.hpp"
#include "ui/dialogs/export_dialogs.hpp"
#include "ui/fields/setup_dialogs.hpp"
#include "ui/instruments/instruments.hpp"
#include "ui/instruments/level_sprites.hpp"
#include "ui/panels/profile_panel.hpp"
#include "ui/shell/recorder.hpp"
#include "ui/tools/edit_actions.hpp"
#include "ui/widgets/dialog.hpp"
#include "ui/widgets/menu.hpp"

namespace fulcrum::ui {

std::vector<std::span<const Action>> actionTables() {
    std::vector<std::span<const Action>> tables{editActions(), toolActions()};
    tables.push_back(documentActions());
    tables.push_back(exportActions());
    tables.push_back(profileActions());
    tables.push_back(instrumentActions());
    return tables;
}

void fileMenu(Context& context) {
    documentMenu(context);
    recentMenu(context);
    actionRow(context, "export");
    actionRow(context, "changes");
    actionRow(context, "open run");
    actionRow(context, "save run");
    menuRule();
    actionRow(context, "quit");
}

void toolbarButtons(Context& context, ImVec2 /*size*/) { recordButton(context); }

void fieldMenu(Context& context, const FieldSpec& spec) {
    sweepMenuRow(context, spec);
    setupMenu(context, spec);
}

void drawWindows(Context& context, const Bounds& view) {
    profilePanel(context, view);
    commandPalette(context);
    drawDialogs(context, view);
}

void eachFrame(Context& context, double /*seconds*/) {
    watchDocument(context);
    updateInstruments(context);
}

void drawBehindBodies(Context& context, const render::Stage& stage) {
    drawLevelSprites(context, stage);
    drawGhosts(context, stage);
}

void drawOverBodies(Context& context, const render::Stage& stage) { drawReadings(context, stage); }

} // namespace fulcrum::ui
