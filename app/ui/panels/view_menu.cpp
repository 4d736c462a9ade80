#include "render/pictures/clip.hpp"
#include "text/numbers.hpp"
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

void settingSwitch(const char* label, const char* help, bool& on) {
    const WithId id(label);
    Row row(label, help);
    row.label(row.width() - toggleWidth());
    row.moveTo(row.width() - toggleWidth());
    toggle("switch", on);
    row.adopt("switch");
}

/// The place of the option that is chosen.
std::size_t settingChoice(const char* label, const char* help,
                          std::span<const std::string_view> options, std::size_t current) {
    Row row(label, help);
    row.label(row.column());
    row.moveTo(row.column());
    segments(label, current, options, row.width() - row.column());
    row.adopt();
    return current;
}

/// Whether the second of two options is chosen.
bool settingPair(const char* label, const char* help, std::array<std::string_view, 2> options,
                 bool second) {
    return settingChoice(label, help, options, second ? 1 : 0) == 1;
}

struct NumberSetting {
    const char* label;
    const char* help;
    Slider range;
    double initial;
    const char* unit = "×";
};

void settingNumber(Context& context, const NumberSetting& setting, double& value) {
    const WithId id(setting.label);
    Row row(setting.label, setting.help);
    const float box = dp(60);
    row.label(row.column());
    row.moveTo(row.column());
    slider("slider", value, setting.range,
           {row.width() - row.column() - box - dp(4), ImGui::GetFrameHeight()});
    row.adopt("slider");
    row.moveTo(row.width() - box);
    if (const auto typed = textBox("box", text::shortNumber(value), setting.unit, box)) {
        context.attempt([&] {
            value =
                std::clamp(typedNumber(*typed, setting.unit), setting.range.min, setting.range.max);
        });
    }
    row.adopt("box");
    if (value != setting.initial && row.resetButton()) {
        value = setting.initial;
    }
}

/// Throws Error for anything but WIDTHxHEIGHT, or nothing, which stands for the screen's.
render::Size typedPictureSize(const std::string& text) {
    if (text.empty() || text == "as shown") {
        return {};
    }
    const std::size_t by = text.find_first_of("xX*");
    const auto side = [&](const std::string& digits) {
        const double pixels = by == std::string::npos ? 0 : typedNumber(digits, "");
        if (!(pixels >= pictureSides.min && pixels <= pictureSides.max)) {
            throw Error(fmt::format("\"{}\" is not a size. Try 1920x1080; each side may be from {} "
                                    "to {} pixels.",
                                    text, pictureSides.min, pictureSides.max));
        }
        return static_cast<int>(pixels);
    };
    return {side(text.substr(0, by)), side(text.substr(by + 1))};
}

void pictureSizeRow(Context& context) {
    render::Size& size = context.settings.pictureSize;
    Row row("Picture size", "Of screenshots, in pixels. Choose one, or type it as 1920x1080.");
    row.label(row.column());
    row.moveTo(row.column());
    const bool chosen = size != render::Size{};
    const float list = dp(24);
    const float width = row.width() - row.column();
    const std::string text = chosen ? fmt::format("{}x{}", size.width, size.height) : "as shown";
    if (const auto typed =
            textBox("picture size", text, chosen ? "px" : "", width - list - dp(4))) {
        context.attempt([&] { size = typedPictureSize(*typed); });
    }
    row.adopt("box");
    row.moveTo(row.width() - list);
    if (button("sizes", icon::down, {{list, 0}})) {
        ImGui::OpenPopup("sizes");
    }
    popupMenu("sizes", dp(130), [&] {
        for (const char* preset : {"as shown", "1280x720", "1920x1080", "2560x1440", "3840x2160"}) {
            size = menuRow(preset) ? typedPictureSize(preset) : size;
        }
    });
}

void captureSettings(Context& context) {
    Settings& settings = context.settings;
    heading("Screenshots and clips");
    settings.capturePanels = !settingPair("Screenshots", "What F12 and the camera button save.",
                                          {"Window", "World only"}, !settings.capturePanels);
    pictureSizeRow(context);
    settings.clipPanels = !settingPair("Clips", "What F9 and the Record button save.",
                                       {"Window", "World only"}, !settings.clipPanels);
    const bool mp4 = settingPair("Clip format", "An MP4 is smaller, and needs ffmpeg.",
                                 {"GIF", "MP4"}, settings.mp4);
    settings.mp4 = mp4 && (settings.mp4 || context.attempt(render::checkMp4));
}

void layerSettings(Context& context) {
    Settings& settings = context.settings;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(4), dp(2)});
    heading("Show");
    for (const LayerSwitch& layer : layerSwitches()) {
        settingSwitch(layer.label, layer.help, settings.layers.*layer.on);
    }
    settingSwitch("Preview trails",
                  "Where the selection will go, while paused or while a slider is held.",
                  settings.preview);
    settingSwitch("Side panels", "H hides and shows them too.", settings.panels);
    ImGui::PopStyleVar();
    if (button("full screen", "Full screen", {{ImGui::GetContentRegionAvail().x - dp(18), 0}})) {
        context.requests.fullScreen = true;
    }
    tooltip("Full screen", "F11");
}

void generalSettings(Context& context) {
    Settings& settings = context.settings;
    heading("Settings");
    constexpr std::array<std::string_view, 3> units{"SI", "Pixels", "Degrees"};
    settings.units = static_cast<Units>(settingChoice(
        "Units",
        "SI; pixels and degrees with y down, as GDevelop has them; or SI with angles in degrees.",
        units, static_cast<std::size_t>(settings.units)));
    settings.light = settingPair("Theme", "Light suits print and projectors.", {"Dark", "Light"},
                                 settings.light);
    const Settings initial;
    settingNumber(
        context,
        {"Size", "Of text and controls, as far as the window has room.", uiSizes, initial.uiSize},
        settings.uiSize);
    settingNumber(
        context,
        {"Drag force",
         "The most that the mouse pulls with, in multiples of the weight of what it holds.",
         dragStrengths, initial.dragStrength},
        settings.dragStrength);
    settingNumber(
        context,
        {"Preview", "How far ahead the trails reach.", previewLengths, initial.previewSeconds, "s"},
        settings.previewSeconds);
}

} // namespace

void viewMenu(Context& context) {
    if (!ImGui::BeginTable("columns", 2)) {
        return;
    }
    ImGui::TableSetupColumn("layers", ImGuiTableColumnFlags_WidthFixed, dp(220));
    ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableNextColumn();
    layerSettings(context);
    ImGui::TableNextColumn();
    generalSettings(context);
    captureSettings(context);
    ImGui::EndTable();
}

} // namespace fulcrum::ui
