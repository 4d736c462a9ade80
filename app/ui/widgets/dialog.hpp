// Questions and reports that float over the window.
#pragma once

#include "ui/context/context.hpp"
#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {

struct Dialog {
    std::string name{}; ///< the program's own word; it replaces an open dialog of that name
    std::string title{};
    float width = 420; ///< as dp() takes it
    /// It takes the mouse and the keys, and Esc closes it. The others lie at the foot of the view.
    bool modal = true;
    /// Draws it, and returns true to close it.
    std::function<bool()> content{};
};

void showDialog(Context& context, Dialog dialog);
void closeDialog(Context& context, std::string_view name);
/// The name of the one on top, or nothing.
std::string topDialog(const Context& context);
void drawDialogs(Context& context, const Bounds& view);

/// Offers a key that went down, as an SDL scancode. True if a modal dialog has taken it.
bool giveKeyToDialog(Context& context, int scancode);
/// The key that the dialog being drawn has been given for this frame, or 0.
int dialogKey(Context& context);
/// A row of buttons at the right, and the place of the one that was pressed. The last is the
/// default, which Enter presses in a modal dialog. Their landmarks are "dialog LABEL".
std::optional<std::size_t> dialogButtons(Context& context,
                                         std::initializer_list<std::string_view> labels);

} // namespace fulcrum::ui
