// The window's panels, a file for each. layout.cpp gives them their places.
#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// Draws a panel's content.
using Panel = std::function<void(Context&)>;

/// A panel that keeps a State of its own from frame to frame.
template <class State> Panel withState(void (*draw)(Context&, State&)) {
    return [draw, state = std::make_shared<State>()](Context& context) { draw(context, *state); };
}

/// A page of the dock, which lies between the view and the timeline.
struct DockPage {
    Action action{}; ///< its name, label and keys. It shows or hides the page
    const char* icon = "";
    std::string_view word{}; ///< on its button
    float buttonWidth = 0;   ///< as dp() takes it
    Panel (*make)() = nullptr;
    /// Until the user drags its edge, in a room of that height.
    double (*height)(const Context&, double) = [](const Context& /*context*/, double room) {
        return std::min<double>(dp(250), 0.42 * room);
    };
};

DockPage plotPage();
DockPage loadPage();
DockPage sweepPage();
DockPage tunePage();
DockPage rulesPage();
/// In the order of their buttons.
inline std::vector<DockPage> dockPages() {
    return {plotPage(), loadPage(), sweepPage(), tunePage(), rulesPage()};
}

Panel toolbar();
Panel timelineBar();
Panel toolStrip();
Panel sceneList();
Panel outline();
Panel inspector();
Panel commandPalette();
Panel profilePanel();
void viewMenu(Context& context);
/// The inspector's page for the selected mark.
void inspectMark(Context& context);
/// A plot's curves, axis and ranges, in a menu.
void plotSettings(Context& context, std::size_t index);
void statusBar(Context& context);
void sceneControls(Context& context);
void shortcutsPage(Context& context);
/// Floats at the top of the view. Returns where it ends, or 0 if the tool has no such bar.
float toolOptions(Context& context, const Bounds& view);

class Layout {
public:
    /// Draws the panels in a window of that size, and returns the room that is left for the world.
    Bounds draw(Context& context, Vec2 size);
    /// What floats over them, while the user is there.
    void drawFloating(Context& context, const Bounds& view) const;

private:
    void drawRightColumn(Context& context, const Bounds& column);
    void drawDock(Context& context, Bounds& rest);

    Panel toolbar_ = toolbar();
    Panel timeline_ = timelineBar();
    Panel tools_ = toolStrip();
    Panel scenes_ = sceneList();
    Panel outline_ = outline();
    Panel inspector_ = inspector();
    Panel palette_ = commandPalette();
    Panel profile_ = profilePanel();
    std::map<std::string, Panel> pages_; ///< made when they are first shown

    float controlsHeight_ = 0;
    /// Where the user has dragged an edge to, as a share of the room's height.
    std::optional<double> inspectorTop_;
    std::optional<double> dockTop_;
};

} // namespace fulcrum::ui
