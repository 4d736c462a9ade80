#include "text/numbers.hpp"
#include "ui/dialogs/document.hpp"
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/hooks.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/menu.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

struct ToolbarState {
    float rightWidth = 0;
};

float toolHeight() { return dp(28); }

void toolbarGap() {
    ImGui::SameLine(0, dp(9));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddLine(shifted(at, 0, dp(4)), shifted(at, 0, toolHeight() - dp(4)),
                                        packed(theme().hover));
    ImGui::SameLine(0, dp(19));
}

void sceneChooser(Context& context, float width) {
    host::Session& session = context.session;
    const std::vector<host::SceneEntry>& scenes = session.catalogue().scenes();
    const auto chosen = choice("scene", session.source().title, width, [&] {
        std::vector<std::string> titles;
        titles.reserve(scenes.size());
        for (const host::SceneEntry& scene : scenes) {
            titles.push_back(scene.title);
        }
        return titles;
    });
    if (chosen) {
        requestScene(context, scenes[*chosen].name);
    }
}

/// With no `width` for the slider there is only the box.
void speedControl(Context& context, float width) {
    const FieldSpec spec = specOf(context, {WholeWorld{}, "timeScale"});
    double speed = std::get<double>(spec.value);
    if (width > 0) {
        const ImVec2 label{textSize("Speed").x + dp(2), toolHeight()};
        ImGui::Dummy(label);
        fitText(ImGui::GetItemRectMin(), label, "Speed", theme().dim);
        ImGui::SameLine();
        if (slider("speed", speed, {0.05, 20, true}, {width, toolHeight()})) {
            setField(context, spec, std::abs(speed - 1) < 0.12 ? 1 : speed);
        }
        landmark("speed");
        tooltip("world.timeScale", spec.field.help);
        ImGui::SameLine();
    }
    if (const auto typed = textBox("typed speed", render::shortNumber(speed, 3), "×", dp(52))) {
        context.attempt([&] { setField(context, spec, typedNumber(*typed, "×")); });
    }
    landmark("typed speed");
}

} // namespace

void toolbar(Context& context) {
    const float width = ImGui::GetWindowWidth() / theme().scale;
    const auto tool = [&](const char* name, const char* symbol, std::string_view word, float room,
                          bool on = false) {
        actionButton(context, name, word.empty() ? symbol : fmt::format("{}  {}", symbol, word),
                     {{dp(word.empty() ? 30 : room), toolHeight()}, true, on});
        ImGui::SameLine(0, dp(2));
    };
    const auto from = [width](float least, std::string_view word) {
        return width >= least ? word : "";
    };
    const ImVec2 menuSize{dp(42), toolHeight()};
    menuButton("file", "File", menuSize, dp(280), [&] { fileMenu(context); });
    ImGui::SameLine(0, dp(2));
    menuButton("edit", "Edit", menuSize, dp(280), [&] { editMenu(context); });
    toolbarGap();

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {dp(6), (toolHeight() - ImGui::GetFontSize()) / 2});
    tool("previous", icon::previous, from(1000, "Prev"), 58);
    sceneChooser(context, dp(width < 1200 ? 132 : 180));
    ImGui::SameLine(0, dp(2));
    actionButton(context, "next", width >= 1000 ? fmt::format("Next  {}", icon::next) : icon::next,
                 {{dp(width >= 1000 ? 58 : 30), toolHeight()}, true});
    toolbarGap();

    const bool still = context.session.paused() || context.world().def().timeScale == 0;
    tool("restart", icon::restart, from(1200, "Restart"), 78);
    tool("pause", still ? icon::play : icon::pause, from(1000, still ? "Play" : "Pause"), 72,
         still);
    tool("step", icon::step, from(1200, "Step"), 62);
    toolbarGap();
    speedControl(context, width >= 1000 ? dp(width < 1200 ? 76 : 100) : 0);
    ImGui::PopStyleVar();

    // What follows is as wide as it was in the last frame, and ends at the right edge.
    float& rightWidth = context.state<ToolbarState>().rightWidth;
    ImGui::SameLine(ImGui::GetWindowWidth() - rightWidth - dp(8));
    const float start = ImGui::GetCursorPosX();
    tool("frame", icon::frame, from(1500, "Frame all"), 96);
    if (button("view", fmt::format("{}  View", icon::view), {{dp(70), toolHeight()}, true})) {
        ImGui::OpenPopup("view menu");
    }
    landmark("view");
    tooltip("View", "What is drawn, units, theme and size.");
    const ImVec2 under{ImGui::GetWindowWidth() - dp(8), ImGui::GetWindowHeight() + dp(2)};
    ImGui::SameLine(0, dp(2));
    tool("screenshot", icon::camera, from(1500, "Screenshot"), 118);
    toolbarButtons(context, {dp(30), toolHeight()});
    tool("shortcuts", icon::keys, {}, 0, context.showShortcuts);
    rightWidth = ImGui::GetCursorPosX() - start;

    ImGui::SetNextWindowPos(under, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({dp(560), 0},
                                        {dp(560), ImGui::GetIO().DisplaySize.y - dp(56)});
    if (ImGui::BeginPopup("view menu")) {
        viewMenu(context);
        ImGui::EndPopup();
    }
}

} // namespace fulcrum::ui
