#pragma once

#include "ui/context/actions.hpp"

namespace fulcrum::ui {

/// Undo, the clipboard, and what else acts on the selection.
std::span<const Action> editActions();
/// One for each tool, named "tool NAME".
std::span<const Action> toolActions();

/// Set to give the caret to the inspector's name box.
struct RenameWanted {
    bool now = false;
};
/// The Edit menu, over the view. It opens at a point that is `clicked`, for what is there.
void editMenuAt(Context& context, std::optional<Vec2> clicked);

} // namespace fulcrum::ui
