// The contents of the window's panels, a file for each. layout.cpp gives them their places.
#pragma once

#include "ui/context/context.hpp"
#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {

/// What the panels keep from frame to frame.
struct PanelState {
    std::string sceneSearch{};
    std::string outlineSearch{};
    std::uint64_t listedScene = 0; ///< the session's openCount when the list last scrolled to it
    Selection listedSelection{};
    std::size_t shape = 0; ///< that the inspector shows
    float controlsHeight = 0;
    std::optional<double> controlsShare{}; ///< of their column, once the user has set it
};

/// Draws all the panels in a window of that size, and returns the room that is left for the world.
Bounds drawPanels(Context& context, PanelState& state, Vec2 size);

void toolbar(Context& context);
void toolStrip(Context& context);
/// Floats at the top of the view. Returns where it ends, or 0 if the tool has no such bar.
float toolOptions(Context& context, const Bounds& view);
void viewMenu(Context& context);
void statusBar(Context& context);
void sceneList(Context& context, PanelState& state);
void outline(Context& context, PanelState& state);
void sceneControls(Context& context);
/// A button for the gravity of each of a few places.
void gravityPresets(Context& context);
void inspector(Context& context, PanelState& state);
void shortcutsPage(Context& context);

/// A button for one of the actions, with its label and keys for a tooltip.
void actionButton(Context& context, const char* name, std::string_view label,
                  const ButtonLook& look = {});
/// Runs `content` in a region that scrolls, and that takes the rest of the panel.
void scrolling(const char* id, const std::function<void()>& content);

} // namespace fulcrum::ui
