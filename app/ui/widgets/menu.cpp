#include "ui/widgets/menu.hpp"

#include <imgui_internal.h>

namespace fulcrum::ui {

void popupMenu(const char* id, float width, const std::function<void()>& content) {
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y - dp(56)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(5), dp(5)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginPopup(id)) {
        content();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(3);
}

void menuButton(const char* id, std::string_view label, ImVec2 size, float width,
                const std::function<void()>& content) {
    const WithId scope(id);
    if (button("open", label, {size, true, ImGui::IsPopupOpen("menu")})) {
        ImGui::OpenPopup("menu");
    }
    landmark(id);
    ImGui::SetNextWindowPos(shifted(ImGui::GetItemRectMin(), 0, size.y + dp(4)));
    popupMenu("menu", width, content);
}

bool menuRow(std::string_view label, std::string_view detail, bool enabled) {
    const WithId place(static_cast<std::size_t>(ImGui::GetCursorPosY()));
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, dp(40)), dp(25)};
    const bool chosen = ImGui::InvisibleButton("row", size) && enabled;
    if (enabled && ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(theme().raised), dp(4));
    }
    const ImVec2 at = shifted(ImGui::GetItemRectMin(), dp(8), 0);
    float room = size.x - dp(16);
    if (!detail.empty()) {
        const WithFont font(theme().small);
        const float width = std::min(textSize(detail).x, room / 2);
        fitText(shifted(at, room - width, 0), {width, size.y}, detail, theme().dim);
        room -= width + dp(8);
    }
    fitText(at, {room, size.y}, label, faded(theme().text, enabled ? 1 : 0.4));
    landmark("menu " + std::string(label));
    if (chosen) {
        ImGui::CloseCurrentPopup();
    }
    return chosen;
}

bool closeMenu() {
    const auto& open = ImGui::GetCurrentContext()->OpenPopupStack;
    if (open.empty() || open.back().Window == ImGui::GetTopMostPopupModal()) {
        return false;
    }
    ImGui::ClosePopupToLevel(open.Size - 1, true);
    return true;
}

void menuRule() {
    const ImVec2 at = shifted(ImGui::GetCursorScreenPos(), 0, dp(4));
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::GetWindowDrawList()->AddLine(at, shifted(at, width, 0), packed(theme().hover));
    ImGui::Dummy({width, dp(9)});
}

} // namespace fulcrum::ui
