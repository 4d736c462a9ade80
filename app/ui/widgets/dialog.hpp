// Questions and reports that float over the window.
#pragma once

#include "ui/widgets/widgets.hpp"

#include <memory>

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

/// Those that are open. Only the top one is drawn.
class Dialogs {
public:
    void show(Dialog dialog);
    void close(std::string_view name);
    /// The name of the one on top, or nothing.
    [[nodiscard]] std::string top() const { return open_.empty() ? "" : open_.back()->name; }
    void draw(const Bounds& view);

    /// Offers a key that went down, as an SDL scancode. True if a modal dialog has taken it.
    bool takeKey(int scancode);
    /// A row of buttons at the right, and the place of the one that was pressed. The last is the
    /// default, which Enter presses in a modal dialog. Their landmarks are "dialog LABEL".
    [[nodiscard]] std::optional<std::size_t>
    buttons(std::initializer_list<std::string_view> labels) const;

private:
    /// Shared, since a dialog may open or close others while it is drawn.
    std::vector<std::shared_ptr<const Dialog>> open_;
    int key_ = 0; ///< for this frame
};

} // namespace fulcrum::ui
