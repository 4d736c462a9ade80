// The controls that panels are made of. An `id` is the program's own word. All other text may come
// from a user, so it is only ever drawn: never a format, and never an id.
#pragma once

#include "text/numbers.hpp"
#include "ui/widgets/fallback_fonts.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/theme.hpp"

#include <fulcrum/property.hpp>

#include <fmt/core.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace fulcrum::ui {

inline ImVec2 toIm(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 fromIm(ImVec2 v) { return {v.x, v.y}; }
inline ImVec2 shifted(ImVec2 v, float x, float y) { return {v.x + x, v.y + y}; }

/// Uses a font until the end of the scope.
class WithFont {
public:
    explicit WithFont(ImFont* font) { ImGui::PushFont(font); }
    WithFont(const WithFont&) = delete;
    WithFont& operator=(const WithFont&) = delete;
    ~WithFont() { ImGui::PopFont(); }
};

/// Gives the ids within a scope a prefix.
class WithId {
public:
    explicit WithId(const char* id) { ImGui::PushID(id); }
    explicit WithId(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
    WithId(const WithId&) = delete;
    WithId& operator=(const WithId&) = delete;
    ~WithId() { ImGui::PopID(); }
};

// Text

/// ImGui draws from left to right, so Hebrew and Arabic are turned round, and Arabic is joined up.
std::string inDrawingOrder(std::string_view text);
ImVec2 textSize(std::string_view text, float wrap = 0);
void drawText(ImDrawList& list, ImVec2 at, std::string_view text, Colour colour, float wrap = 0);
/// Draws one line, centred in a box's height, and cut short with an ellipsis if it is too wide.
/// `align` runs from 0, left, to 1, right.
void fitText(ImVec2 at, ImVec2 size, std::string_view text, Colour colour, float align = 0);
/// The same, as an item of that size.
void textItem(ImVec2 size, std::string_view text, Colour colour, float align = 0);
/// A dim word between two controls on one line, at least so wide.
void inlineWord(std::string_view word, float least = 0);
/// Wraps to the panel's width, beside an icon if there is one.
void paragraph(std::string_view text, Colour colour, const char* icon = nullptr);
void heading(std::string_view text);
/// A lesser heading, with a rule beside it.
void sectionTitle(std::string_view text);
/// A heading that opens and closes what follows it.
bool fold(const char* id, std::string_view text, bool openAtFirst);

/// Whether the pointer has rested on the last item for long enough to want a tooltip.
bool lingering();
void showTooltip(std::string_view title, std::string_view body = {}, std::string_view note = {});
/// For the last item.
void tooltip(std::string_view title, std::string_view body = {});

// Controls. Each is one item, as high as ImGui's frame unless it says otherwise.

struct ButtonLook {
    ImVec2 size{}; ///< 0 fits the label
    bool flat = false;
    bool on = false;
};

bool button(const char* id, std::string_view label, const ButtonLook& look = {});
float toggleWidth();
bool toggle(const char* id, bool& value);
bool slider(const char* id, double& value, const Slider& range, ImVec2 size);
/// Neither handle passes the other.
bool rangeSlider(const char* id, double& low, double& high, const Slider& range, ImVec2 size);
/// Gives the caret to the next item, even from another window.
void focusNextItem();
/// Gives the caret to the next textBox() of this frame, whatever is drawn before that.
void focusNextBox();
/// Shows `text` and its unit, and returns what was typed in its place once that is confirmed.
std::optional<std::string> textBox(const char* id, const std::string& text, std::string_view unit,
                                   float width, float align = 1);
/// True when Enter is pressed in it.
bool searchBox(const char* id, std::string& text, const char* hint);
/// Whether `text` holds `wanted`, whatever the case of its letters.
bool matches(std::string_view text, std::string_view wanted);

/// A drop-down list. `names` is called only while it is open, and fills in its choices.
std::optional<std::size_t> choice(const char* id, std::string_view current, float width,
                                  const std::function<std::vector<std::string>()>& names);
/// For those choices.
template <class Items, class Name> std::vector<std::string> namesOf(const Items& items, Name name) {
    std::vector<std::string> names;
    names.reserve(std::size(items));
    for (const auto& item : items) {
        names.emplace_back(std::invoke(name, item));
    }
    return names;
}
std::vector<std::string> namesUpTo(std::size_t count,
                                   const std::function<std::string(std::size_t)>& name);
/// A button that opens swatches and a picker for 0xRRGGBB. Nothing stands for "auto".
bool colourPicker(const char* id, std::optional<std::uint32_t>& colour, float width);
/// Buttons side by side, of which one is on.
bool segments(const char* id, std::size_t& current, std::span<const std::string_view> names,
              float width);

struct ListEntry {
    std::string_view text{};
    std::string_view detail{};
    bool selected = false;
    const char* icon = nullptr;
    Colour iconColour{};
};

float listRowHeight();
bool listRow(const ListEntry& entry);
/// A window with a border and round corners, where ImGui has been told to put the next one.
void floating(const char* id, float rounding, ImGuiWindowFlags flags,
              const std::function<void()>& content);
/// Runs `content` in a region that scrolls, and that takes the rest of the panel.
void scrolling(const char* id, const std::function<void()>& content);
/// Draws only those of `count` rows that are in view, each with an id of its own and no gap after
/// it.
void visibleRows(std::size_t count, float height, const std::function<void(std::size_t)>& row);
/// The same in a sunken box that scrolls, with a line of text for each row.
void sunkenRows(const char* id, float height, std::size_t count,
                const std::function<void(std::size_t row, ImVec2 at, ImVec2 size)>& draw);
/// Scrolls the last item into view, if any of it is hidden.
void revealItem();

// Landmarks: where the named controls are in this frame, for whoever drives the window.

using Landmarks = std::map<std::string, Bounds, std::less<>>;
/// Null, as at first, stops the noting.
void noteLandmarksIn(Landmarks* landmarks);
bool notingLandmarks();
/// Names the last item, if it can be seen.
void landmark(std::string_view name);
void landmarkAt(std::string_view name, const Bounds& place);

} // namespace fulcrum::ui
