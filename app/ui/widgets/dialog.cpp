#include "ui/widgets/dialog.hpp"

#include <SDL_scancode.h>
#include <imgui_internal.h>

#include <utility>

namespace fulcrum::ui {
namespace {

bool drawContentOf(const Dialog& dialog) {
    const WithId scope(dialog.name.c_str());
    heading(dialog.title);
    return dialog.content();
}

bool drawModal(const char* id, const Dialog& dialog, ImGuiWindowFlags flags) {
    const Vec2 size = fromIm(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(toIm({size.x / 2, 0.45 * size.y}), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.4F};
    if (!ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    bool done = false;
    if (ImGui::BeginPopupModal(id, nullptr, flags)) {
        done = drawContentOf(dialog);
        ImGui::EndPopup();
    }
    return done;
}

bool drawCard(const Dialog& dialog, const Bounds& view, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(toIm({view.centre().x, view.max.y - dp(12)}), ImGuiCond_Always,
                            {0.5F, 1});
    const bool done = ImGui::Begin("card", nullptr, flags | ImGuiWindowFlags_NoFocusOnAppearing) &&
                      drawContentOf(dialog);
    ImGui::End();
    return done;
}

} // namespace

void Dialogs::show(Dialog dialog) {
    close(dialog.name);
    const auto place =
        dialog.modal ? open_.end()
                     : std::ranges::find_if(open_, [](const auto& each) { return each->modal; });
    open_.insert(place, std::make_shared<const Dialog>(std::move(dialog)));
}

void Dialogs::close(std::string_view name) {
    std::erase_if(open_, [&](const auto& dialog) { return dialog->name == name; });
}

void Dialogs::draw(const Bounds& view) {
    const std::shared_ptr<const Dialog> top = open_.empty() ? nullptr : open_.back();
    constexpr const char* modalId = "dialog";
    // A modal window that is only left undrawn would keep its hold on the mouse.
    if ((!top || !top->modal) && ImGui::IsPopupOpen(modalId)) {
        ImGui::ClosePopupToLevel(0, true);
    }
    if (!top) {
        return;
    }
    constexpr ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;
    const ImVec2 room = top->modal ? ImGui::GetIO().DisplaySize : toIm(view.size());
    const float width = std::min(dp(top->width), room.x - dp(24));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y - dp(24)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(16), dp(10)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(6), dp(6)});
    const bool done = top->modal ? drawModal(modalId, *top, flags) : drawCard(*top, view, flags);
    ImGui::PopStyleVar(4);
    if (std::exchange(key_, 0) == SDL_SCANCODE_ESCAPE || done) {
        std::erase(open_, top);
    }
}

bool Dialogs::takeKey(int scancode) {
    if (open_.empty() || !open_.back()->modal || scancode == SDL_SCANCODE_F12) {
        return false;
    }
    key_ = scancode == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : scancode;
    return true;
}

std::optional<std::size_t> Dialogs::buttons(std::initializer_list<std::string_view> labels) const {
    const auto widthOf = [](std::string_view label) {
        return std::max(dp(84), textSize(label).x + dp(24));
    };
    float left = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x + dp(6);
    for (const std::string_view label : labels) {
        left -= widthOf(label) + dp(6);
    }
    ImGui::Dummy({0, 0});
    ImGui::SetCursorPosX(left);
    std::optional<std::size_t> pressed;
    std::size_t place = 0;
    for (const std::string_view label : labels) {
        const WithId id(place);
        const bool last = place + 1 == labels.size();
        if (button("answer", label, {.size = {widthOf(label), dp(28)}, .on = last}) ||
            (last && key_ == SDL_SCANCODE_RETURN && !ImGui::GetIO().WantTextInput)) {
            pressed = place;
        }
        landmark("dialog " + std::string(label));
        if (!last) {
            ImGui::SameLine();
        }
        ++place;
    }
    return pressed;
}

} // namespace fulcrum::ui
