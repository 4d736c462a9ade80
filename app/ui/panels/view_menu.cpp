#include "render/numbers.hpp"
#include "ui/fields.hpp"
#include "ui/panels/panels.hpp"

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

/// Whether the second of two options is chosen.
bool settingPair(const char* label, const char* help, std::array<std::string_view, 2> options,
                 bool second) {
    Row row(label, help);
    row.label(row.column());
    row.moveTo(row.column());
    std::size_t current = second ? 1 : 0;
    segments(label, current, options, row.width() - row.column());
    row.adopt();
    return current == 1;
}

struct NumberSetting {
    const char* label;
    const char* help;
    Slider range;
    double initial;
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
    if (const auto typed = textBox("box", render::shortNumber(value), "×", box)) {
        context.attempt([&] {
            value = std::clamp(typedNumber(*typed, "×"), setting.range.min, setting.range.max);
        });
    }
    row.adopt("box");
    if (value != setting.initial && row.resetButton()) {
        value = setting.initial;
    }
}

} // namespace

void viewMenu(Context& context) {
    Settings& settings = context.settings;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(4), dp(2)});
    heading("Show");
    for (const LayerSwitch& layer : layerSwitches()) {
        settingSwitch(layer.label, layer.help, settings.layers.*layer.on);
    }
    settingSwitch("Side panels", "H hides and shows them too.", settings.panels);
    ImGui::PopStyleVar();

    heading("Settings");
    const bool pixels =
        settingPair("Units", "SI, or as GDevelop has them: pixels and degrees, y down.",
                    {"SI", "Pixels"}, settings.units == Units::Pixels);
    settings.units = pixels ? Units::Pixels : Units::Si;
    settings.light = settingPair("Theme", "Light suits print and projectors.", {"Dark", "Light"},
                                 settings.light);
    settings.capturePanels = !settingPair("Screenshots", "What F12 and the camera button save.",
                                          {"Window", "World only"}, !settings.capturePanels);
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
}

} // namespace fulcrum::ui
