#pragma once

#include "ui/tools/tools.hpp"
#include "ui/widgets/theme.hpp"

namespace fulcrum::ui {

/// In the middle of a box.
void drawToolIcon(const ToolEntry& tool, ImVec2 at, ImVec2 size, Colour colour);

} // namespace fulcrum::ui
