// The table of tools.
#include "ui/tools/tool.hpp"

namespace fulcrum::ui {
namespace {

struct HeldTool {
    std::unique_ptr<Tool> tool{};
    std::string name{};
    std::uint64_t openCount = 0;
};

std::vector<ToolEntry> listTools() {
    std::vector<ToolEntry> all;
    all.push_back({"hand", "Hand", "Pulls and throws bodies, and pans the view.", makeHandTool});
    return all;
}

} // namespace

std::span<const ToolEntry> tools() {
    static const std::vector<ToolEntry> all = listTools();
    return all;
}

Tool& activeTool(Context& context) {
    auto& held = context.state<HeldTool>();
    if (!held.tool || held.name != context.tool || held.openCount != context.session.openCount()) {
        const auto entry = std::ranges::find(tools(), context.tool, &ToolEntry::name);
        if (entry == tools().end()) {
            throw std::logic_error("there is no tool named " + context.tool);
        }
        held = {entry->make(), context.tool, context.session.openCount()};
    }
    return *held.tool;
}

} // namespace fulcrum::ui
