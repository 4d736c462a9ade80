// The table of tools.
#include "ui/tools/tools.hpp"

namespace fulcrum::ui {
namespace {

std::vector<ToolEntry> listTools() {
    std::vector<ToolEntry> all{
        {"hand", "Hand",
         "Pulls and throws bodies, or poses them while paused. With Shift, it bends the limbs of a "
         "loose figure. Pans the view.",
         makeHandTool, icon::hand},
        {"select", "Select",
         "Click, or drag a band; Shift adds, and a double click takes a whole mechanism. Drag a "
         "body to move it, or a handle to reshape it.",
         makeSelectTool}};
    for (const auto& more : {shapeTools(), jointTools(), generatorTools(), markTools()}) {
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

} // namespace

std::span<const ToolEntry> tools() {
    static const std::vector<ToolEntry> all = listTools();
    return all;
}

const ToolEntry& toolNamed(std::string_view name) {
    const auto entry = std::ranges::find(tools(), name, &ToolEntry::name);
    if (entry == tools().end()) {
        throw std::logic_error("there is no tool named " + std::string(name));
    }
    return *entry;
}

Tool& activeTool(Context& context) {
    auto& held = context.heldTool;
    if (!held.tool || held.name != context.tool || held.openCount != context.document.openCount()) {
        held = {toolNamed(context.tool).make(), context.tool, context.document.openCount()};
    }
    return *held.tool;
}

} // namespace fulcrum::ui
