#include "ui/dialogs/dialogs.hpp"

#include <imgui_stdlib.h>

namespace fulcrum::ui {

void askForText(Context& context, const std::string& title, const char* hint, std::string text,
                const std::function<void(const std::string&)>& keep) {
    const auto typed = std::make_shared<std::string>(std::move(text));
    const auto content = [&context, hint, keep, typed, focus = true]() mutable {
        if (!ImGui::IsWindowAppearing() && std::exchange(focus, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        noteLetters(*typed);
        const bool entered = ImGui::InputTextWithHint("##text", hint, typed.get(),
                                                      ImGuiInputTextFlags_AutoSelectAll |
                                                          ImGuiInputTextFlags_EnterReturnsTrue);
        landmark("dialog text");
        const auto answer = context.dialogs.buttons({"Cancel", "OK"});
        if (entered || answer == 1) {
            context.defer([keep, typed] { keep(*typed); });
        }
        return entered || answer.has_value();
    };
    context.dialogs.show({.name = "text", .title = title, .width = 520, .content = content});
}

} // namespace fulcrum::ui
