#include "ui/actions.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"

namespace fulcrum::ui {
namespace {

void shortcutLine(std::string_view what, std::string_view how) {
    const ImVec2 size{dp(350), dp(17)};
    ImGui::Dummy(size);
    fitText(ImGui::GetItemRectMin(), size, what, theme().text);
    fitText(ImGui::GetItemRectMin(), size, how, theme().accent, 1);
}

void shortcutHeading(std::string_view text) {
    const WithFont font(theme().bold);
    ImGui::Dummy({0, dp(2)});
    shortcutLine(text, {});
}

} // namespace

void shortcutsPage(Context& context) {
    if (!context.showShortcuts) {
        return;
    }
    ImGui::SetNextWindowPos(toIm(0.5 * fromIm(ImGui::GetIO().DisplaySize)), ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(18), dp(12)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    if (ImGui::Begin("shortcuts", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                         ImGuiWindowFlags_NoMove)) {
        ImGui::BeginGroup();
        shortcutHeading("Keys");
        for (const Action& action : actions()) {
            shortcutLine(action.label, action.keys);
        }
        ImGui::EndGroup();
        ImGui::SameLine(0, dp(32));
        ImGui::BeginGroup();
        shortcutHeading("Mouse");
        shortcutLine("Select a body or a joint", "Click");
        shortcutLine("Pull or throw a body", "Drag it");
        shortcutLine("Pan", "Drag the background");
        shortcutLine("Pan from anywhere", "Right or middle drag");
        shortcutLine("Zoom to the cursor", "Wheel");
        shortcutLine("Type a value", "Click its number");
        shortcutLine("Plot a value", std::string("Point at its name, click ") + icon::plot);
        shortcutHeading("Left to the scene");
        shortcutLine("Drive or steer", "Arrows or W A S D");
        shortcutLine("Whatever its hint says", "Q E Z X, Enter, Shift");
        ImGui::Dummy({0, dp(8)});
        if (button("close", "Close", {{dp(90), dp(26)}})) {
            context.showShortcuts = false;
        }
        ImGui::EndGroup();
    }
    ImGui::End();
    ImGui::PopStyleVar(3);
}

} // namespace fulcrum::ui
