#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// The free-body view. While paused at the start or after an edit, it shows the coming step's
/// forces.
void drawSelectionForces(Context& context, const render::Stage& stage);

} // namespace fulcrum::ui
