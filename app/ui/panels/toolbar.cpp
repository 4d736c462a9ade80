#include "text/numbers.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/edit_actions.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

void recordButton(Context& context) {
    const bool on = context.recording;
    const bool wordy = on || ImGui::GetWindowWidth() >= dp(1200);
    const std::string word = on ? fmt::format("{:.0f} s", context.clipSeconds) : "Record";
    const ImVec2 size{wordy ? dp(on && ImGui::GetWindowWidth() < dp(1200) ? 58 : 78) : dp(30),
                      dp(28)};
    actionButton(context, "record", {}, {size, true, on});
    const ImVec2 at = ImGui::GetItemRectMin();
    const ImVec2 dot = shifted(at, wordy ? dp(13) : size.x / 2, size.y / 2);
    ImGui::GetWindowDrawList()->AddRectFilled(shifted(dot, -dp(5), -dp(5)),
                                              shifted(dot, dp(5), dp(5)), packed(theme().error),
                                              on ? dp(1) : dp(5));
    if (wordy) {
        fitText(shifted(at, dp(25), 0), {size.x - dp(27), size.y}, word, theme().text);
    }
    if (on) {
        context.readout("recording", context.clipSeconds);
    }
    ImGui::SameLine(0, dp(2));
}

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
    const std::vector<host::SceneEntry>& scenes = session.catalogue.scenes();
    const auto chosen = choice("scene", session.document.source().title, width,
                               [&] { return namesOf(scenes, &host::SceneEntry::title); });
    if (chosen) {
        requestScene(context, scenes[*chosen].name);
    }
}

/// With no `width` for the slider there is only the box.
void speedControl(Context& context, float width) {
    const FieldSpec spec = specOf(context, {WholeWorld{}, "timeScale"});
    double speed = std::get<double>(spec.value);
    if (width > 0) {
        textItem({textSize("Speed").x + dp(2), toolHeight()}, "Speed", theme().dim);
        ImGui::SameLine();
        if (slider("speed", speed, {0.05, 20, true}, {width, toolHeight()})) {
            setField(context, spec, std::abs(speed - 1) < 0.12 ? 1 : speed);
        }
        landmark("speed");
        tooltip("world.timeScale", spec.field.help);
        ImGui::SameLine();
    }
    if (const auto typed = textBox("typed speed", text::shortNumber(speed, 3), "×", dp(52))) {
        context.attempt([&] { setField(context, spec, typedNumber(*typed, "×")); });
    }
    landmark("typed speed");
}

void drawToolbar(Context& context, float& rightWidth) {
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
    menuButton("edit", "Edit", menuSize, dp(500), [&] { editMenu(context); });
    toolbarGap();

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {dp(6), (toolHeight() - ImGui::GetFontSize()) / 2});
    tool("previous", icon::previous, from(1000, "Prev"), 58);
    sceneChooser(context, dp(width < 1200 ? 132 : 180));
    ImGui::SameLine(0, dp(2));
    actionButton(context, "next", width >= 1000 ? fmt::format("Next  {}", icon::next) : icon::next,
                 {{dp(width >= 1000 ? 58 : 30), toolHeight()}, true});
    toolbarGap();

    const bool still = context.player.paused() || context.world().def().timeScale == 0;
    tool("restart", icon::restart, from(1200, "Restart"), 78);
    tool("pause", still ? icon::play : icon::pause, from(1000, still ? "Play" : "Pause"), 72,
         still);
    tool("step", icon::step, from(1200, "Step"), 62);
    toolbarGap();
    speedControl(context, width >= 1000 ? dp(width < 1200 ? 76 : 100) : 0);
    ImGui::PopStyleVar();

    // What follows is as wide as it was in the last frame, and ends at the right edge.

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
    recordButton(context);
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

} // namespace

Panel toolbar() { return withState(drawToolbar); }

} // namespace fulcrum::ui
