#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// Draws the images of an imported level, and reads them when the level is new.
void drawLevelSprites(Context& context, const render::Stage& stage);

} // namespace fulcrum::ui
