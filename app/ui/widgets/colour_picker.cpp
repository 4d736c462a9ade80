#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {
namespace {

struct Swatch {
    const char* name;
    std::uint32_t hex;
};

constexpr auto swatches = std::to_array<Swatch>({{"Red", 0xE5695F},
                                                 {"Orange", 0xEE9B4A},
                                                 {"Yellow", 0xE3C95B},
                                                 {"Green", 0x7DBF66},
                                                 {"Teal", 0x4FBFB4},
                                                 {"Blue", 0x5B9CF0},
                                                 {"Violet", 0xB08AE8},
                                                 {"Brown", 0xB08553},
                                                 {"Grey", 0x9AA7BA}});

float swatchSide() { return dp(20); }

bool pickSwatch(std::optional<std::uint32_t>& colour) {
    bool picked = false;
    for (const Swatch& swatch : swatches) {
        if (&swatch != swatches.data()) {
            ImGui::SameLine(0, dp(4));
        }
        if (ImGui::InvisibleButton(swatch.name, {swatchSide(), swatchSide()})) {
            colour = swatch.hex;
            picked = true;
            ImGui::CloseCurrentPopup();
        }
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(render::rgb(swatch.hex)), dp(4));
        landmark(std::string("colour ") + swatch.name);
        tooltip(swatch.name);
    }
    return picked;
}

bool pickShade(std::optional<std::uint32_t>& colour, float width) {
    const Colour old = render::rgb(colour.value_or(swatches.back().hex));
    ImVec4 shade = ImColor(old.r, old.g, old.b);
    ImGui::SetNextItemWidth(width);
    if (ImGui::ColorPicker3("##colour", &shade.x,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex)) {
        const auto byte = [](float share) {
            return static_cast<std::uint32_t>(std::lround(255 * share));
        };
        colour = byte(shade.x) << 16U | byte(shade.y) << 8U | byte(shade.z);
        return true;
    }
    return false;
}

} // namespace

bool colourPicker(const char* id, std::optional<std::uint32_t>& colour, float width) {
    const WithId scope(id);
    if (button("open", colour ? "" : "auto", {{width, 0}})) {
        ImGui::OpenPopup("picker");
    }
    if (colour) {
        ImGui::GetWindowDrawList()->AddRectFilled(shifted(ImGui::GetItemRectMin(), dp(4), dp(4)),
                                                  shifted(ImGui::GetItemRectMax(), -dp(4), -dp(4)),
                                                  packed(render::rgb(*colour)), dp(3));
    }
    bool picked = false;
    if (ImGui::BeginPopup("picker")) {
        const float inside = static_cast<float>(swatches.size()) * (swatchSide() + dp(4)) - dp(4);
        picked = pickSwatch(colour);
        picked = pickShade(colour, inside) || picked;
        if (button("auto", "Automatic", {{inside, 0}})) {
            colour.reset();
            picked = true;
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    return picked;
}

} // namespace fulcrum::ui
