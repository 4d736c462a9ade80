#include "ui/widgets/theme.hpp"

#include "platform/files.hpp"
#include "ui/widgets/fallback_fonts.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <cmath>
#include <filesystem>

namespace fulcrum::ui {
namespace {

using render::rgb;

constexpr Theme darkTheme{.world = render::darkPalette,
                          .panel = rgb(0x1C2028),
                          .raised = rgb(0x292F3A),
                          .hover = rgb(0x363E4C),
                          .border = rgb(0x2E3541),
                          .text = rgb(0xE4E8EF),
                          .dim = rgb(0x98A2B3),
                          .accent = rgb(0x5AA5F8),
                          .good = rgb(0x6BCB8B),
                          .warning = rgb(0xFFC14D),
                          .error = rgb(0xFF7A66)};

constexpr Theme lightTheme{.world = render::lightPalette,
                           .panel = rgb(0xF1F3F6),
                           .raised = rgb(0xE1E5EB),
                           .hover = rgb(0xCFD5DE),
                           .border = rgb(0xD5DAE2),
                           .text = rgb(0x1A202A),
                           .dim = rgb(0x556070),
                           .accent = rgb(0x1F6FE0),
                           .good = rgb(0x1E8747),
                           .warning = rgb(0xA96A00),
                           .error = rgb(0xCF3420)};

Theme& currentTheme() {
    static Theme current = darkTheme;
    return current;
}

ImVec4 toVector(Colour colour) { return ImColor(colour.r, colour.g, colour.b, colour.a); }

/// A bundle's fonts are named from its own folder, and the system's in full.
void addFontFile(const char* name, float size, const ImFontConfig& config, const ImWchar* ranges) {
    const std::string file = (platform::installedAt() / name).string();
    if (!std::filesystem::exists(file)) {
        throw Error(fmt::format("the font {} is missing; install it again", file));
    }
    ImGui::GetIO().Fonts->AddFontFromFileTTF(file.c_str(), size, &config, ranges);
}

ImFont* addFont(const char* file, float size) {
    // Latin with its accents, Greek, Cyrillic, punctuation, arrows and mathematics.
    static constexpr std::array<ImWchar, 15> letters{0x20,   0x24F,  0x370,  0x52F,  0x1E00,
                                                     0x1EFF, 0x2010, 0x20BF, 0x2100, 0x2199,
                                                     0x2200, 0x2265, 0xFFFD, 0xFFFD, 0};
    static constexpr std::array<ImWchar, 3> icons{0xF000, 0xF256, 0};
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    addFontFile(file, std::round(size), config, letters.data());
    config.MergeMode = true;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    addFontFile(FULCRUM_FONT_ICONS, std::round(0.8F * size), config, icons.data());
    constexpr float emOfLine = 0.826F; // in Inter
    mergeFallbackFonts(emOfLine * std::round(size));
    return ImGui::GetIO().Fonts->Fonts.back();
}

} // namespace

const Theme& theme() { return currentTheme(); }

float dp(float length) { return std::round(length * theme().scale); }

ImU32 packed(Colour colour) { return ImGui::GetColorU32(toVector(colour)); }

void useColours(bool light) {
    Theme& now = currentTheme();
    const Theme old = now;
    now = light ? lightTheme : darkTheme;
    now.scale = old.scale;
    now.regular = old.regular;
    now.small = old.small;
    now.bold = old.bold;
    now.title = old.title;

    const auto set = [](Colour colour, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) {
            ImGui::GetStyle().Colors[slot] = toVector(colour);
        }
    };
    set(now.text, {ImGuiCol_Text});
    set(now.dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(now.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set({}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
    set(now.hover,
        {ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    set(mix(now.hover, now.dim, 0.35), {ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set(now.border, {ImGuiCol_Separator});
    set(now.raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    set(faded(now.accent, 0.4), {ImGuiCol_TextSelectedBg});
}

void useScale(float scale, float pixelRatio) {
    Theme& now = currentTheme();
    now.scale = scale;
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 19200
    io.FontGlobalScale = 1 / pixelRatio;
#else
    pixelRatio = 1; // it rasterises for the display by itself
#endif
    io.Fonts->Clear();
    now.regular = addFont(FULCRUM_FONT, 16 * scale * pixelRatio);
    now.small = addFont(FULCRUM_FONT, 14 * scale * pixelRatio);
    now.bold = addFont(FULCRUM_FONT_BOLD, 16 * scale * pixelRatio);
    now.title = addFont(FULCRUM_FONT_BOLD, 21 * scale * pixelRatio);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {dp(10), dp(8)};
    style.FramePadding = {dp(6), dp(3)};
    style.ItemSpacing = {dp(4), dp(4)};
    style.ScrollbarSize = dp(10);
    style.FrameRounding = dp(4);
    style.PopupRounding = dp(6);
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
}

} // namespace fulcrum::ui
