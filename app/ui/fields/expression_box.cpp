// A text box with completion, and with its error above it as it is typed in.
#include "host/analysis/drafting.hpp"
#include "ui/fields/fields.hpp"

#include <imgui_stdlib.h>

namespace fulcrum::ui {
namespace {

constexpr std::size_t mostChoices = 7;

/// Of the one box that is being typed in.
struct BoxDraft {
    ImGuiID id = 0;
    std::string text{};
    std::size_t cursor = 0;
    std::optional<std::pair<std::string, std::size_t>> judged{}; ///< what the next two are for
    host::Completions completions{};
    std::string fault{};
    std::size_t marked = 0;
    bool pointed = false;  ///< the pointer is on the marked choice
    bool resuming = false; ///< a click on a choice has taken the keyboard away

    [[nodiscard]] std::string completed() const {
        return text.substr(0, completions.from) + completions.choices[marked];
    }
};

int editDraft(ImGuiInputTextCallbackData* data) {
    BoxDraft& draft = *static_cast<BoxDraft*>(data->UserData);
    const std::size_t count = draft.completions.choices.size();
    const bool completes =
        data->EventFlag == ImGuiInputTextFlags_CallbackCompletion || draft.resuming;
    if (completes && count > 0) {
        data->DeleteChars(0, static_cast<int>(draft.cursor));
        data->InsertChars(0, draft.completed().c_str());
        data->CursorPos = data->SelectionStart = data->SelectionEnd =
            static_cast<int>(draft.completed().size());
    } else if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory && count > 0) {
        draft.marked =
            (draft.marked + (data->EventKey == ImGuiKey_UpArrow ? count - 1 : 1)) % count;
    }
    draft.resuming = false;
    draft.cursor = static_cast<std::size_t>(data->CursorPos);
    return 0;
}

void judge(const Context& context, const ExpressionBox& box, BoxDraft& draft) {
    if (const std::pair now{draft.text, draft.cursor}; std::exchange(draft.judged, now) == now) {
        return;
    }
    const std::string_view before = std::string_view(draft.text).substr(0, draft.cursor);
    draft.completions = host::completionsFor(context.simulation(), before, box.onePath);
    std::vector<std::string>& choices = draft.completions.choices;
    std::erase(choices, before.substr(draft.completions.from));
    choices.resize(std::min(choices.size(), mostChoices));
    draft.marked = 0;
    draft.fault.clear();
    try {
        if (box.check && !draft.text.empty()) {
            box.check(draft.text);
        }
    } catch (const Error& failure) {
        draft.fault = failure.what();
    }
}

void drawAdvice(BoxDraft& draft, ImVec2 corner, float width) {
    draft.pointed = false;
    if (draft.completions.choices.empty() && draft.fault.empty()) {
        return;
    }
    ImGui::SetNextWindowPos(shifted(corner, 0, -dp(3)), ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({std::clamp(width, dp(260), dp(380)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(6), dp(6)});
    floating(
        "advice", 5,
        ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoFocusOnAppearing |
            ImGuiWindowFlags_NoScrollbar,
        [&] {
            const std::vector<std::string>& choices = draft.completions.choices;
            visibleRows(choices.size(), listRowHeight(), [&](std::size_t i) {
                listRow({choices[i], i == draft.marked ? "Tab" : "", i == draft.marked});
                landmark("complete " + choices[i]);
                if (ImGui::IsMouseHoveringRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax())) {
                    draft.marked = i;
                    draft.pointed = true;
                }
            });
            if (!draft.fault.empty()) {
                // While a word is half typed, that it is unknown is no news.
                paragraph(draft.fault, choices.empty() ? theme().error : theme().dim,
                          icon::warning);
                landmark("typing fault");
            }
        });
    ImGui::PopStyleVar();
}

} // namespace

std::optional<std::string> expressionBox(const Context& context, const char* id,
                                         const ExpressionBox& box) {
    static BoxDraft current;
    const ImGuiID key = ImGui::GetID(id);
    // Focus may pass to a box that is drawn earlier, before the one that had it has been confirmed.
    static BoxDraft previous;
    BoxDraft idle{.id = key, .text = box.text};
    BoxDraft& draft = current.id == key ? current : previous.id == key ? previous : idle;
    const WithId scope(id);
    if (draft.resuming) {
        focusNextItem();
    }
    ImGui::SetNextItemWidth(box.width);
    noteLetters(draft.text);
    ImGui::InputTextWithHint("##box", box.hint, &draft.text,
                             ImGuiInputTextFlags_CallbackAlways |
                                 ImGuiInputTextFlags_CallbackCompletion |
                                 ImGuiInputTextFlags_CallbackHistory |
                                 (box.onePath ? ImGuiInputTextFlags_AutoSelectAll : 0),
                             editDraft, &draft);
    landmark(id);
    if (ImGui::IsItemActive()) {
        if (&draft != &current) {
            previous = std::exchange(current, std::exchange(draft, {}));
        }
        const ImVec2 corner = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRect(corner, ImGui::GetItemRectMax(), packed(theme().accent),
                                            dp(4));
        judge(context, box, current);
        drawAdvice(current, corner, box.width);
        return {};
    }
    draft.resuming = draft.resuming || (draft.pointed && ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (draft.resuming) {
        return {};
    }
    const std::string typed = std::exchange(draft, {}).text;
    return typed == box.text ? std::nullopt : std::optional(typed);
}

} // namespace fulcrum::ui
