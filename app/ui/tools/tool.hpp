#pragma once

#include "ui/context.hpp"

#include <memory>

namespace fulcrum::ui {

/// The left button and the pointer, as the view sees them in one frame.
struct Pointer {
    Vec2 screen{};
    Vec2 motion{}; ///< on the screen, since the last frame
    Vec2 world{};
    bool over = false;    ///< the view, and no panel
    bool pressed = false; ///< went down over the view
    bool down = false;    ///< since such a press, wherever it is now
    bool dragged = false; ///< has moved since the press, by more than a click does
    bool released = false;
};

/// What the left button does in the view.
class Tool {
public:
    virtual ~Tool() = default;
    virtual void update(Context& context, const Pointer& pointer) = 0;
};

/// Selects by a click, pulls and throws dynamic bodies, and pans from the background.
std::unique_ptr<Tool> makeHandTool();

} // namespace fulcrum::ui
