// The column of tools, and the bar that holds the present one's settings.
#include "ui/panels/panels.hpp"
#include "ui/tools/aim.hpp"
#include "ui/tools/tool_icons.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

using Family = ToolEntry::Family;

/// The tool whose icon each family's button shows.
struct FamilyFaces {
    std::map<Family, std::string> last{
        {Family::Joint, "pivot"}, {Family::Generator, "car"}, {Family::Mark, "tracer"}};
};

ImVec2 stripButtonSize() { return {dp(32), dp(32)}; }

bool stripButton(const char* id, const ToolEntry& face, bool on) {
    ImGui::SetCursorPosX(dp(4));
    const bool pressed = button(id, {}, {stripButtonSize(), true, on});
    drawToolIcon(face, ImGui::GetItemRectMin(), stripButtonSize(),
                 on ? theme().accent : mix(theme().dim, theme().text, 0.6));
    return pressed;
}

void stripRule() {
    const ImVec2 at{ImGui::GetWindowPos().x + dp(9), ImGui::GetCursorScreenPos().y + dp(2)};
    ImGui::GetWindowDrawList()->AddLine(at, shifted(at, dp(22), 0), packed(theme().hover));
    ImGui::Dummy({0, dp(5)});
}

/// Opens a list beside the last button, and marks that button as having one.
void listBeside(const char* id, bool open, float width, const std::function<void()>& content) {
    const ImVec2 corner = shifted(ImGui::GetItemRectMax(), -dp(2), -dp(2));
    ImGui::GetWindowDrawList()->AddTriangleFilled(corner, shifted(corner, -dp(4), 0),
                                                  shifted(corner, 0, -dp(4)), packed(theme().dim));
    if (open) {
        ImGui::OpenPopup(id);
    }
    const float lowest = ImGui::GetIO().DisplaySize.y - dp(250);
    ImGui::SetNextWindowPos({corner.x + dp(9), std::min(ImGui::GetItemRectMin().y, lowest)});
    popupMenu(id, width, content);
}

void familyRows(Context& context, Family family, std::size_t columns) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x / static_cast<float>(columns), dp(32)};
    std::size_t count = 0;
    for (const ToolEntry& tool : tools()) {
        if (tool.family != family) {
            continue;
        }
        if (count++ % columns != 0) {
            ImGui::SameLine();
        }
        const bool on = context.tool == tool.name;
        if (button(tool.name.c_str(), {}, {size, true, on})) {
            context.tool = tool.name;
            ImGui::CloseCurrentPopup();
        }
        const Colour colour = on ? theme().accent : theme().text;
        drawToolIcon(tool, ImGui::GetItemRectMin(), {dp(36), size.y}, colour);
        fitText(shifted(ImGui::GetItemRectMin(), dp(38), 0), {size.x - dp(40), size.y}, tool.label,
                colour);
        landmark("tool " + tool.name);
        tooltip(tool.label, tool.help);
    }
}

void familyButton(Context& context, FamilyFaces& faces, Family family) {
    const bool joints = family == Family::Joint;
    const bool marks = family == Family::Mark;
    const char* id = joints ? "joints" : marks ? "marks" : "generators";
    const WithId scope(id);
    std::string& face = faces.last[family];
    const bool on = toolNamed(context.tool).family == family;
    face = on ? context.tool : face;
    const bool pressed = stripButton("open", toolNamed(face), on);
    landmark(id);
    tooltip(joints  ? "Joints"
            : marks ? "Marks"
                    : "Generators",
            joints  ? fmt::format("All {} kinds.", sketch::jointRecipes().size())
            : marks ? "Tracers, notes, rulers and protractors. They are saved with the scene."
                    : "A chain, a bridge, a vehicle, a ragdoll or a stack, in one drag.");
    listBeside("list", pressed, dp(joints ? 260 : 140),
               [&] { familyRows(context, family, joints ? 2 : 1); });
}

void snapButton(Context& context) {
    auto& choices = context.snapping;
    const bool pressed = stripButton("snapping", {.icon = icon::magnet}, choices.on);
    landmark("snapping");
    tooltip("Snapping", "G switches it, and Ctrl suspends it.");
    listBeside("snap list", pressed, dp(190), [&] {
        const auto row = [](const char* label, bool& value) {
            const ImVec2 at = ImGui::GetCursorScreenPos();
            const ImVec2 size{ImGui::GetContentRegionAvail().x - toggleWidth() - dp(6), dp(26)};
            fitText(shifted(at, dp(8), 0), {size.x, ImGui::GetFrameHeight()}, label, theme().text);
            ImGui::Dummy(size);
            ImGui::SameLine();
            toggle(label, value);
            landmark(label);
        };
        row("Snap", choices.on);
        menuRule();
        row("To the grid", choices.grid);
        row("To centres", choices.centres);
        row("To corners", choices.corners);
    });
}

void drawToolStrip(Context& context, FamilyFaces& faces) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, dp(2)});
    ImGui::SetCursorPosY(dp(6));
    Family last = Family::Single;
    for (const ToolEntry& tool : tools()) {
        if (tool.name == "box" || (tool.family != last && tool.family != Family::Generator)) {
            stripRule();
        }
        if (tool.family == Family::Single) {
            if (stripButton(tool.name.c_str(), tool, context.tool == tool.name)) {
                context.tool = tool.name;
            }
            landmark("tool " + tool.name);
            if (lingering()) {
                const std::string_view key = actionNamed(context, "tool " + tool.name).keys;
                showTooltip(key.empty() ? tool.label : fmt::format("{} ({})", tool.label, key),
                            tool.help);
            }
        } else if (tool.family != last) {
            familyButton(context, faces, tool.family);
        }
        last = tool.family;
    }
    stripRule();
    snapButton(context);
    ImGui::PopStyleVar();
}

} // namespace

Panel toolStrip() { return withState(drawToolStrip); }

float toolOptions(Context& context, const Bounds& view) {
    if (context.tool == "hand") {
        return 0;
    }
    const ToolEntry& entry = toolNamed(context.tool);
    Tool& tool = activeTool(context);
    const std::string prompt = tool.prompt().empty() ? entry.help : tool.prompt();
    const float width = std::min(static_cast<float>(view.size().x) - dp(16), dp(560));
    const float promptHeight = [&] {
        const WithFont font(theme().small);
        return textSize(prompt, width - dp(20)).y;
    }();
    const ImVec2 at = shifted(toIm(view.min), dp(8), dp(8));
    const float height = ImGui::GetFrameHeight() + promptHeight + dp(20);
    ImGui::SetNextWindowPos(at);
    ImGui::SetNextWindowSize({width, height});
    floating("tool options", 7,
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                 ImGuiWindowFlags_NoFocusOnAppearing,
             [&] {
                 const WithId id(entry.name.c_str());
                 {
                     const WithFont font(theme().bold);
                     textItem({textSize(entry.label).x + dp(2), ImGui::GetFrameHeight()},
                              entry.label, theme().text);
                 }
                 tool.options(context);
                 const WithFont font(theme().small);
                 paragraph(prompt, theme().dim);
             });
    return at.y + height;
}

} // namespace fulcrum::ui
