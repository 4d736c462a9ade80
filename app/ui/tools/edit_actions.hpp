#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// Undo, the clipboard, and what else acts on the selection.
std::vector<Action> editActions();
/// Mirror, merge, group, lock, hide, drawing order, collisions and poses.
std::vector<Action> arrangeActions();
void editMenu(Context& context);
/// The Edit menu, over the view. It opens at a point that is `clicked`, for what is there.
void editMenuAt(Context& context, std::optional<Vec2> clicked);

} // namespace fulcrum::ui
