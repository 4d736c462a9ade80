#include "text/numbers.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

std::string cursorText(const Context& context, Vec2 point) {
    if (context.settings.units == Units::Pixels) {
        const Vec2 scale = context.world().def().scale;
        return fmt::format("{:.0f}, {:.0f} px", point.x * scale.x, -point.y * scale.y);
    }
    const int digits =
        std::max(0, static_cast<int>(std::ceil(std::log10(context.view.camera.zoom))));
    return fmt::format("{:.{}f}, {:.{}f} m", point.x, digits, point.y, digits);
}

} // namespace

void statusBar(Context& context) {
    const WithFont font(theme().small);
    const World& world = context.world();
    const WorldCounts counts = world.counts();
    const float height = ImGui::GetWindowHeight();
    ImGui::SetCursorPosY(0);
    const auto cell = [height](std::string_view text, float least) {
        textItem({std::max(dp(least), textSize(text).x + dp(14)), height}, text, theme().dim);
        ImGui::SameLine();
    };
    cell(fmt::format("Step {:.{}f} ms", context.stepMilliseconds,
                     context.stepMilliseconds < 1 ? 3 : 2),
         104);
    if (lingering()) {
        showTooltip("A step's wall time", "Click, or press F3, to see it stage by stage.");
    }
    if (ImGui::IsItemClicked()) {
        request(context, actionNamed(context, "profile"));
    }
    cell(fmt::format("{}, {} awake", text::counted(counts.bodies, "body", "bodies"), counts.awake),
         128);
    cell(text::counted(counts.joints - (context.simulation().grabJoint() ? 1 : 0), "joint",
                       "joints"),
         64);
    cell(text::counted(counts.contacts, "contact", "contacts"), 80);
    if (context.cursor) {
        fitText(ImGui::GetWindowPos(), {ImGui::GetWindowWidth() - dp(10), height},
                cursorText(context, *context.cursor), theme().dim, 1);
    }
}

} // namespace fulcrum::ui
