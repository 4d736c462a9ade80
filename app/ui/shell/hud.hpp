// The text that lies over the world. All but the notices is on ImGui's background list, so that it
// can be drawn without the panels.
#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// Where the scene's title and hint end, on the screen.
float hintBottom(const Context& context, const Bounds& area);
void drawHint(const Context& context, const Bounds& area);
void drawCaptions(const Context& context, std::span<const sdk::Caption> captions, float top);
void drawLabels(const render::Canvas& canvas);
void drawLegend(const Context& context);
/// At the right, the newest at `top`: most scenes have their ground, and so their action, lower.
void drawToasts(Context& context, double seconds, float top);

void drawScaleBar(const Context& context, const ScaleBar& bar);

} // namespace fulcrum::ui
