#include "ui/widgets/widgets.hpp"

#include "ui/widgets/icons.hpp"

#include <imgui_stdlib.h>

#include <utility>

namespace fulcrum::ui {
namespace {

void fillItem(Colour colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              packed(colour), dp(4));
}

Colour restingColour(bool on, bool flat) {
    if (on) {
        return faded(theme().accent, ImGui::IsItemHovered() ? 0.3 : 0.2);
    }
    if (ImGui::IsItemHovered()) {
        return flat ? theme().raised : theme().hover;
    }
    return flat ? Colour{} : theme().raised;
}

int focusFrame = -1; ///< in which focusNextBox() was called

/// What a text box held when typing began, and holds now.
struct Typing {
    std::string before{};
    std::string now{};
    int frame = 0;
};

} // namespace

bool button(const char* id, std::string_view label, const ButtonLook& look) {
    const ImVec2 size{look.size.x > 0 ? look.size.x : textSize(label).x + dp(18),
                      look.size.y > 0 ? look.size.y : ImGui::GetFrameHeight()};
    const bool pressed = ImGui::InvisibleButton(id, size);
    fillItem(restingColour(look.on, look.flat));
    fitText(ImGui::GetItemRectMin(), size, label, look.on ? theme().accent : theme().text, 0.5F);
    return pressed;
}

float toggleWidth() { return dp(28); }

bool toggle(const char* id, bool& value) {
    const float height = ImGui::GetFrameHeight();
    const bool pressed = ImGui::InvisibleButton(id, {toggleWidth(), height});
    value = value != pressed;
    const float radius = dp(8);
    const ImVec2 left = shifted(ImGui::GetItemRectMin(), radius, height / 2);
    const ImVec2 right = shifted(left, toggleWidth() - 2 * radius, 0);
    const Colour off = mix(theme().hover, theme().dim, ImGui::IsItemHovered() ? 0.45 : 0.2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(shifted(left, -radius, -radius), shifted(right, radius, radius),
                       packed(value ? theme().accent : off), radius);
    list.AddCircleFilled(value ? right : left, radius - dp(2), packed(render::rgb(0xFAFBFD)), 20);
    return pressed;
}

void focusNextItem() {
    ImGui::SetWindowFocus(); // ImGui 1.90.1 looks only in the window that has the focus
    ImGui::SetKeyboardFocusHere();
}

void focusNextBox() { focusFrame = ImGui::GetFrameCount(); }

std::optional<std::string> textBox(const char* id, const std::string& text, std::string_view unit,
                                   float width, float align) {
    static std::map<ImGuiID, Typing> typing;
    const int frame = ImGui::GetFrameCount();
    std::erase_if(typing, [frame](const auto& entry) { return entry.second.frame < frame - 1; });
    const ImGuiID key = ImGui::GetID(id);
    const bool editing = typing.contains(key);
    std::string buffer = editing ? typing[key].now : text;

    const WithId scope(id);
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text, editing ? packed(theme().text) : 0);
    noteLetters(buffer);
    if (std::exchange(focusFrame, -1) == frame) {
        focusNextItem();
    }
    ImGui::InputText("##box", &buffer, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleColor();
    const ImVec2 at = ImGui::GetItemRectMin();
    if (ImGui::IsItemActive()) {
        typing[key] = {editing ? typing[key].before : text, buffer, frame};
        ImGui::GetWindowDrawList()->AddRect(at, ImGui::GetItemRectMax(), packed(theme().accent),
                                            dp(4));
    } else if (editing) {
        const bool changed = buffer != typing[key].before;
        typing.erase(key);
        return changed ? std::optional(buffer) : std::nullopt;
    }
    if (!editing) {
        const float height = ImGui::GetFrameHeight();
        float room = width - dp(10);
        const float spare = room - textSize(text).x;
        if (const WithFont font(theme().small);
            !unit.empty() && textSize(unit).x + dp(2) <= spare) {
            fitText(shifted(at, dp(5), dp(1)), {room, height}, unit, theme().dim, 1);
            room -= textSize(unit).x + dp(2);
        }
        fitText(shifted(at, dp(5), 0), {room, height}, text, theme().text, align);
    }
    return std::nullopt;
}

bool searchBox(const char* id, std::string& text, const char* hint) {
    const WithId scope(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(25), dp(4)});
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    noteLetters(text);
    const bool entered = ImGui::InputTextWithHint("##search", hint, &text,
                                                  ImGuiInputTextFlags_AutoSelectAll |
                                                      ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopStyleVar();
    fitText(shifted(ImGui::GetItemRectMin(), dp(7), 0), ImGui::GetItemRectSize(), icon::search,
            theme().dim);
    return entered;
}

std::optional<std::size_t> choice(const char* id, std::string_view current, float width,
                                  const std::function<std::vector<std::string>()>& names) {
    const WithId scope(id);
    const float height = ImGui::GetFrameHeight();
    if (button("open", {}, {.size = {width, height}})) {
        ImGui::OpenPopup("list");
    }
    const ImVec2 at = ImGui::GetItemRectMin();
    fitText(shifted(at, dp(6), 0), {width - dp(24), height}, current, theme().text);
    fitText(at, {width - dp(7), height}, icon::down, theme().dim, 1);

    std::optional<std::size_t> chosen;
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, dp(330)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(4), dp(4)});
    if (ImGui::BeginPopup("list")) {
        const std::vector<std::string> all = names();
        visibleRows(all.size(), listRowHeight(), [&](std::size_t index) {
            if (listRow({.text = all[index], .selected = all[index] == current})) {
                chosen = index;
                ImGui::CloseCurrentPopup();
            }
            landmark("choice " + all[index]);
        });
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
    return chosen;
}

std::vector<std::string> namesUpTo(std::size_t count,
                                   const std::function<std::string(std::size_t)>& name) {
    std::vector<std::string> names(count);
    std::ranges::generate(names, [&, i = std::size_t{0}]() mutable { return name(i++); });
    return names;
}

bool segments(const char* id, std::size_t& current, std::span<const std::string_view> names,
              float width) {
    const WithId scope(id);
    const std::size_t before = current;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::floor(width / static_cast<float>(names.size())), dp(24)};
    ImGui::GetWindowDrawList()->AddRectFilled(at, shifted(at, width, size.y),
                                              packed(faded(theme().raised, 0.6)), dp(4));
    for (std::size_t i = 0; i < names.size(); ++i) {
        const WithId segment(i);
        if (i > 0) {
            ImGui::SameLine(0, 0);
        }
        if (button("segment", names[i], {size, true, i == before})) {
            current = i;
        }
        landmark(names[i]);
    }
    return current != before;
}

float listRowHeight() { return dp(23); }

void revealItem() {
    const float top = ImGui::GetWindowPos().y;
    if (ImGui::GetItemRectMin().y < top ||
        ImGui::GetItemRectMax().y > top + ImGui::GetWindowHeight()) {
        ImGui::SetScrollHereY();
    }
}

bool listRow(const ListEntry& entry) {
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, dp(40)), listRowHeight()};
    const bool pressed = ImGui::InvisibleButton("row", size);
    fillItem(restingColour(entry.selected, true));
    ImVec2 at = shifted(ImGui::GetItemRectMin(), dp(7), 0);
    float room = size.x - dp(13);
    if (entry.icon != nullptr) {
        const WithFont font(theme().small);
        fitText(at, {dp(16), size.y}, entry.icon, entry.iconColour);
        at.x += dp(18);
        room -= dp(18);
    }
    fitText(at, {room, size.y}, entry.text, entry.selected ? theme().accent : theme().text);
    const float spare = room - textSize(entry.text).x - dp(6);
    if (const WithFont font(theme().small); textSize(entry.detail).x <= spare) {
        fitText(at, {room, size.y}, entry.detail, theme().dim, 1);
    }
    return pressed;
}

void floating(const char* id, float rounding, ImGuiWindowFlags flags,
              const std::function<void()>& content) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(rounding));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    if (ImGui::Begin(id, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                         ImGuiWindowFlags_NoMove)) {
        content();
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void scrolling(const char* id, const std::function<void()>& content) {
    // Its scroll bar lies in the panel's margin, so rows keep their width when it appears.
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextWindowContentSize({width, 0});
    if (ImGui::BeginChild(id, {width + ImGui::GetStyle().ScrollbarSize, 0})) {
        content();
    }
    ImGui::EndChild();
}

void visibleRows(std::size_t count, float height, const std::function<void(std::size_t)>& row) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const WithId id(static_cast<std::size_t>(i));
            row(static_cast<std::size_t>(i));
        }
    }
    ImGui::PopStyleVar();
}

void sunkenRows(const char* id, float height, std::size_t count,
                const std::function<void(std::size_t row, ImVec2 at, ImVec2 size)>& draw) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme().raised));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, dp(5));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(10), dp(6)});
    if (ImGui::BeginChild(id, {0, height}, true)) {
        const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight() + dp(3)};
        visibleRows(count, size.y, [&](std::size_t row) {
            ImGui::Dummy(size);
            draw(row, ImGui::GetItemRectMin(), size);
        });
    }
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

void inlineWord(std::string_view word, float least) {
    textItem({std::max(textSize(word).x, least), ImGui::GetFrameHeight()}, word, theme().dim);
    ImGui::SameLine();
}

} // namespace fulcrum::ui
