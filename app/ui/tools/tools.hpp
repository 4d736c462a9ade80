#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

struct ToolEntry {
    /// Tools of one family but Single share a button, which lists them.
    enum class Family : std::uint8_t { Single, Joint, Generator, Mark };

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
std::unique_ptr<Tool> makeBarTool();
std::vector<ToolEntry> shapeTools();
std::vector<ToolEntry> jointTools();
std::vector<ToolEntry> generatorTools();
std::vector<ToolEntry> markTools();

/// A body brings its group. With Shift or Ctrl it joins the selection, or leaves it.
void selectByClick(Context& context, const Selection& thing, const Pointer& pointer);

} // namespace fulcrum::ui
