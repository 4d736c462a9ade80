#include "text/unicode.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/widgets.hpp"

#include <fribidi.h>

namespace fulcrum::ui {
namespace {

std::string shortened(std::string_view text, float width) {
    text = text::cutTo(text, 400);
    while (!text.empty() && textSize(text).x + textSize("…").x > width) {
        text = text::cutTo(text, text.size() - 1);
    }
    return std::string(text) + "…";
}

Landmarks*& landmarkList() {
    static Landmarks* list = nullptr;
    return list;
}

} // namespace

std::string inDrawingOrder(std::string_view text) {
    // The first bytes, in UTF-8, of Hebrew, Arabic and the scripts next to them.
    if (std::ranges::none_of(text,
                             [](unsigned char byte) { return byte >= 0xD6 && byte <= 0xDF; })) {
        return std::string(text);
    }
    const std::string padded = std::string(text) + std::string(4, '\0'); // for a cut character
    std::vector<FriBidiChar> typed(padded.size());
    std::vector<FriBidiChar> drawn(padded.size());
    FriBidiStrIndex count =
        fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, padded.data(),
                                   static_cast<FriBidiStrIndex>(text.size()), typed.data());
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    if (fribidi_log2vis(typed.data(), count, &direction, drawn.data(), nullptr, nullptr, nullptr) ==
        0) {
        return std::string(text);
    }
    count = fribidi_remove_bidi_marks(drawn.data(), count, nullptr, nullptr, nullptr);
    std::string out(4 * padded.size(), '\0');
    out.resize(fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, drawn.data(), count, out.data()));
    return out;
}

bool matches(std::string_view text, std::string_view wanted) {
    return wanted.empty() || text::lowered(text).find(text::lowered(wanted)) != std::string::npos;
}

ImVec2 textSize(std::string_view text, float wrap) {
    if (text.empty()) {
        return {0, ImGui::GetFontSize()};
    }
    const std::string shown = inDrawingOrder(text);
    return ImGui::CalcTextSize(shown.data(), shown.data() + shown.size(), false, wrap);
}

void drawText(ImDrawList& list, ImVec2 at, std::string_view text, Colour colour, float wrap) {
    if (!text.empty()) {
        const std::string shown = inDrawingOrder(text);
        noteLetters(shown);
        list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), at, packed(colour), shown.data(),
                     shown.data() + shown.size(), wrap);
    }
}

void fitText(ImVec2 at, ImVec2 size, std::string_view text, Colour colour, float align) {
    text = text.substr(0, text.find('\n'));
    const std::string shown =
        textSize(text).x > size.x ? shortened(text, size.x) : std::string(text);
    const ImVec2 used = textSize(shown);
    drawText(*ImGui::GetWindowDrawList(),
             shifted(at, std::round(align * (size.x - used.x)), std::round((size.y - used.y) / 2)),
             shown, colour);
}

void textItem(ImVec2 size, std::string_view text, Colour colour, float align) {
    ImGui::Dummy(size);
    fitText(ImGui::GetItemRectMin(), size, text, colour, align);
}

void paragraph(std::string_view text, Colour colour, const char* icon) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float indent = icon == nullptr ? 0 : dp(20);
    const float width = ImGui::GetContentRegionAvail().x - indent;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (icon != nullptr) {
        drawText(list, at, icon, colour);
    }
    drawText(list, shifted(at, indent, 0), text, colour, width);
    ImGui::Dummy({width, textSize(text, width).y + dp(2)});
}

void heading(std::string_view text) {
    const WithFont font(theme().bold);
    const float width = ImGui::GetContentRegionAvail().x;
    fitText(shifted(ImGui::GetCursorScreenPos(), 0, dp(4)), {width, dp(20)}, text, theme().text);
    ImGui::Dummy({width, dp(24)});
}

void sectionTitle(std::string_view text) {
    const WithFont font(theme().small);
    const ImVec2 at = shifted(ImGui::GetCursorScreenPos(), 0, dp(3));
    const ImVec2 size{ImGui::GetContentRegionAvail().x - dp(18), dp(16)};
    fitText(at, size, text, theme().accent);
    if (const float start = textSize(text).x + dp(8); start < size.x) {
        ImGui::GetWindowDrawList()->AddLine(shifted(at, start, dp(8)), shifted(at, size.x, dp(8)),
                                            packed(theme().border));
    }
    ImGui::Dummy({size.x, dp(18)});
}

bool fold(const char* id, std::string_view text, bool openAtFirst) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID(id);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, dp(27)};
    if (ImGui::InvisibleButton(id, size)) {
        storage.SetBool(key, !storage.GetBool(key, openAtFirst));
    }
    const bool open = storage.GetBool(key, openAtFirst);
    ImGui::GetWindowDrawList()->AddLine(shifted(at, 0, dp(1)), shifted(at, size.x, dp(1)),
                                        packed(theme().border));
    const WithFont font(theme().bold);
    const Colour colour = ImGui::IsItemHovered() ? theme().accent : theme().text;
    fitText(shifted(at, 0, dp(3)), {size.x - dp(16), size.y}, text, colour);
    fitText(shifted(at, 0, dp(3)), {size.x - dp(3), size.y}, open ? icon::down : icon::right,
            theme().dim, 1);
    return open;
}

bool lingering() {
    static ImVec2 place;
    static double since = 0;
    static int lastFrame = 0;
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) {
        return false;
    }
    const ImVec2 corner = ImGui::GetItemRectMin();
    if (fromIm(corner) != fromIm(place) || ImGui::GetFrameCount() > lastFrame + 1) {
        place = corner;
        since = ImGui::GetTime();
    }
    lastFrame = ImGui::GetFrameCount();
    return ImGui::GetTime() - since > 0.5;
}

namespace {

/// Outside the present window, so that it covers none of that one's controls: beside a column or a
/// menu, and above or below a bar.
void placeTooltip(Vec2 size) {
    const Vec2 screen = fromIm(ImGui::GetIO().DisplaySize);
    const Vec2 pointer = fromIm(ImGui::GetIO().MousePos);
    const Vec2 corner = fromIm(ImGui::GetWindowPos());
    const Bounds window = Bounds{corner, corner + fromIm(ImGui::GetWindowSize())}.padded(dp(6));
    const bool left = window.min.x > screen.x - window.max.x;
    const bool bar = window.size().x > 2.5 * window.size().y && window.size().x > dp(400);
    Vec2 at{left ? window.min.x - dp(8) - size.x : window.max.x, ImGui::GetItemRectMin().y};
    if (bar || at.x < 0 || at.x + size.x > screen.x) {
        at = {pointer.x - size.x / 2,
              window.min.y > screen.y - window.max.y ? window.min.y - size.y : window.max.y};
    }
    ImGui::SetNextWindowPos(toIm({std::round(std::max(std::min(at.x, screen.x - size.x), 0.0)),
                                  std::round(std::max(std::min(at.y, screen.y - size.y), 0.0))}));
}

} // namespace

void showTooltip(std::string_view title, std::string_view body, std::string_view note) {
    Vec2 size{0, -ImGui::GetStyle().ItemSpacing.y};
    for (const auto& [text, font] :
         {std::pair(title, theme().bold), {body, theme().regular}, {note, theme().regular}}) {
        if (!text.empty()) {
            const WithFont with(font);
            const Vec2 line = fromIm(textSize(text, dp(300)));
            size = {std::max(size.x, line.x), size.y + line.y + ImGui::GetStyle().ItemSpacing.y};
        }
    }
    placeTooltip(size + 2 * Vec2{dp(10), dp(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(10), dp(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(6));
    ImGui::BeginTooltip();
    const auto line = [](std::string_view text, ImFont* font, Colour colour) {
        if (!text.empty()) {
            const WithFont with(font);
            drawText(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), text, colour,
                     dp(300));
            ImGui::Dummy(textSize(text, dp(300)));
        }
    };
    line(title, theme().bold, theme().text);
    line(body, theme().regular, theme().dim);
    line(note, theme().regular, theme().warning);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

void tooltip(std::string_view title, std::string_view body) {
    if (lingering()) {
        showTooltip(title, body);
    }
}

void noteLandmarksIn(Landmarks* landmarks) { landmarkList() = landmarks; }
bool notingLandmarks() { return landmarkList() != nullptr; }

void landmark(std::string_view name) {
    const Bounds item{fromIm(ImGui::GetItemRectMin()), fromIm(ImGui::GetItemRectMax())};
    const ImVec2 middle = toIm(item.centre());
    if (notingLandmarks() && ImGui::IsRectVisible(middle, middle)) {
        landmarkList()->emplace(name, item);
    }
}

void landmarkAt(std::string_view name, const Bounds& place) {
    if (notingLandmarks()) {
        landmarkList()->emplace(name, place);
    }
}

} // namespace fulcrum::ui
