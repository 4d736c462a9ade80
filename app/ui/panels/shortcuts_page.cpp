#include "ui/panels/panels.hpp"

namespace fulcrum::ui {
namespace {

/// A heading, if it has no `how`.
struct ShortcutLine {
    std::string_view what{};
    std::string how{};
};

std::vector<ShortcutLine> shortcutLines(std::span<const Action> actions) {
    std::vector<ShortcutLine> lines{
        {"Mouse"},
        {"Select a body or a joint", "Click"},
        {"Pull or throw a body", "Drag it"},
        {"Pan", "Drag the background"},
        {"Pan from anywhere", "Right or middle drag"},
        {"Zoom to the cursor", "Wheel"},
        {"Type a value", "Click its number"},
        {"Plot a value", std::string("Point at its name, click ") + icon::plot},
        {"Go back in time", "Drag the timeline or a plot"},
        {"Measure a stretch of a plot", "Shift-drag"},
        {"Left to the scene"},
        {"Drive or steer", "Arrows or W A S D"},
        {"Whatever its hint says", "Q E Z X, Enter, Shift"}};
    // By the action that each stands over.
    const std::map<std::string_view, std::string_view> headings{{"next", "Scenes and the view"},
                                                                {"undo", "Editing"},
                                                                {"tool hand", "Tools"},
                                                                {"new", "Files"},
                                                                {"profile", "Instruments"}};
    for (const Action& action : actions) {
        if (const auto heading = headings.find(action.name); heading != headings.end()) {
            lines.push_back({heading->second});
        }
        if (!action.keys.empty()) {
            lines.push_back({action.label, action.keys});
        }
    }
    return lines;
}

void drawShortcutLine(const ShortcutLine& line, ImVec2 at, ImVec2 size) {
    if (line.how.empty()) {
        const WithFont font(theme().bold);
        fitText(at, size, line.what, theme().text);
        return;
    }
    const WithFont font(theme().small);
    fitText(at, {size.x - textSize(line.how).x - dp(8), size.y}, line.what,
            mix(theme().dim, theme().text, 0.6));
    fitText(at, size, line.how, theme().accent, 1);
}

void shortcutColumns(std::span<const ShortcutLine> lines, std::size_t columns, std::size_t rows) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 pitch{std::floor((width + dp(24)) / static_cast<float>(columns)), dp(19)};
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t column = i / rows;
        drawShortcutLine(lines[i],
                         shifted(corner, pitch.x * static_cast<float>(column),
                                 pitch.y * static_cast<float>(i % rows)),
                         {pitch.x - dp(24), pitch.y});
    }
    ImGui::Dummy({width, pitch.y * static_cast<float>(rows)});
}

} // namespace

void shortcutsPage(Context& context) {
    if (!context.showShortcuts) {
        return;
    }
    const std::vector<ShortcutLine> lines = shortcutLines(context.actions);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const std::size_t columns = screen.x >= dp(1000) ? 3 : 2;
    const std::size_t rows = (lines.size() + columns - 1) / columns;
    ImGui::SetNextWindowPos(toIm(0.5 * fromIm(screen)), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(
        {std::min(screen.x - dp(24), dp(1040)),
         std::min(screen.y - dp(24), dp(19) * static_cast<float>(rows) + dp(64))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(18), dp(12)});
    floating("shortcuts", 8, 0, [&] {
        shortcutColumns(lines, columns, rows);
        ImGui::Dummy({0, dp(2)});
        if (button("close", "Close", {{dp(90), dp(26)}})) {
            context.showShortcuts = false;
        }
        fitText(shifted(ImGui::GetItemRectMin(), dp(104), 0), {dp(500), dp(26)},
                "Ctrl+K finds every command, with a key or without.", theme().dim);
    });
    ImGui::PopStyleVar();
}

} // namespace fulcrum::ui
