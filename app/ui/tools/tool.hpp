#pragma once

#include "ui/context/context.hpp"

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
    bool shift = false;
    bool control = false;
    bool doubled = false; ///< this press is the second of a double click
};

/// What the left button does in the view.
class Tool {
public:
    virtual ~Tool() = default;
    virtual void update(Context& context, const Pointer& pointer) = 0;
    /// Its marks, over the world.
    virtual void draw(Context& /*context*/, const render::Stage& /*stage*/) {}
    /// Its settings, on one line of the bar above the view.
    virtual void options(Context& /*context*/) {}
    /// What to do next, in a sentence or two. Empty leaves the tool's own help.
    [[nodiscard]] virtual std::string prompt() const { return {}; }

    enum class Key : std::uint8_t { Cancel, Confirm, Back };
    /// Esc, Enter and Backspace. False if it had no use for the key.
    virtual bool press(Context& /*context*/, Key /*key*/) { return false; }
    /// The scene stands still while this is true, so that nothing moves from under the pointer.
    [[nodiscard]] virtual bool holdsTime() const { return false; }
};

struct ToolEntry {
    /// Tools of one family but Single share a button, which lists them.
    enum class Family : std::uint8_t { Single, Joint, Generator };

    std::string name{}; ///< for Context::tool. Its landmark is "tool NAME"
    std::string label{};
    std::string help{};
    std::function<std::unique_ptr<Tool>()> make{};
    const char* icon = nullptr; ///< a character, where tool_icons.cpp has no drawing for it
    Family family = Family::Single;
};

/// In the order of their buttons.
std::span<const ToolEntry> tools();
const ToolEntry& toolNamed(std::string_view name);
/// The one that Context::tool names. It is made anew when that or the scene changes.
Tool& activeTool(Context& context);

/// Selects by a click, pulls and throws dynamic bodies, and pans from the background.
std::unique_ptr<Tool> makeHandTool();
/// Selects by a click or a band, and moves, turns and reshapes what is selected.
std::unique_ptr<Tool> makeSelectTool();
std::vector<ToolEntry> shapeTools();
std::vector<ToolEntry> jointTools();
std::vector<ToolEntry> generatorTools();

/// With Shift or Ctrl it joins the selection, or leaves it.
void selectByClick(Context& context, const Selection& thing, const Pointer& pointer);

} // namespace fulcrum::ui
