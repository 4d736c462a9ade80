// Where a step's time goes.
#pragma once

#include "ui/context/actions.hpp"

namespace fulcrum::ui {

std::span<const Action> profileActions();
/// Floats in a corner of `view`, while it is switched on.
void profilePanel(Context& context, const Bounds& view);

} // namespace fulcrum::ui
