#include "ui/context/actions.hpp"
#include "ui/instruments/instruments.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"

namespace fulcrum::ui {
namespace {

void panel(const char* id, const Bounds& place, const std::function<void()>& content) {
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_NoScrollWithMouse |
                                       ImGuiWindowFlags_NoBringToFrontOnFocus |
                                       ImGuiWindowFlags_NoFocusOnAppearing;
    ImGui::SetNextWindowPos(toIm(place.min));
    ImGui::SetNextWindowSize(toIm(place.size()));
    if (ImGui::Begin(id, nullptr, flags)) {
        // Neighbours share one line, which lies just inside the left or upper one.
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRectFullScreen();
        list.AddRect(toIm(place.min - Vec2{1, 1}), toIm(place.max), packed(theme().border));
        list.PopClipRect();
        content();
    }
    ImGui::End();
}

/// Cuts a strip from one side of `rest`.
Bounds takeTop(Bounds& rest, double height) {
    const Bounds strip{rest.min, {rest.max.x, rest.min.y + height}};
    rest.min.y = strip.max.y;
    return strip;
}

Bounds takeBottom(Bounds& rest, double height) {
    const Bounds strip{{rest.min.x, rest.max.y - height}, rest.max};
    rest.max.y = strip.min.y;
    return strip;
}

Bounds takeLeft(Bounds& rest, double width) {
    const Bounds strip{rest.min, {rest.min.x + width, rest.max.y}};
    rest.min.x = strip.max.x;
    return strip;
}

Bounds takeRight(Bounds& rest, double width) {
    const Bounds strip{{rest.max.x - width, rest.min.y}, rest.max};
    rest.max.x = strip.min.x;
    return strip;
}

/// The top edge of a panel, which can be dragged. `place` is where, as a share of `column`.
void divider(std::optional<double>& place, const Bounds& column) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(ImGui::GetWindowPos());
    ImGui::InvisibleButton("divider", {ImGui::GetWindowWidth(), dp(7)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0)) {
        const double share = (ImGui::GetIO().MousePos.y - column.min.y) / column.size().y;
        place = std::clamp(share, 0.1, 0.9);
    }
    const ImVec2 grip = shifted(ImGui::GetWindowPos(), ImGui::GetWindowWidth() / 2, dp(2));
    ImGui::GetWindowDrawList()->AddRectFilled(shifted(grip, -dp(14), 0),
                                              shifted(grip, dp(14), dp(2)), packed(theme().hover));
    ImGui::SetCursorScreenPos(start);
}

void rightColumn(Context& context, PanelState& state, const Bounds& column) {
    Bounds rest = column;
    const double whole = column.size().y;
    const double height =
        state.controlsShare
            ? *state.controlsShare * whole
            : std::min<double>(state.controlsHeight,
                               whole - std::max(0.28 * whole, 150.0 * theme().scale));
    panel("controls", takeTop(rest, std::round(std::max<double>(height, dp(48)))), [&] {
        const ImVec2 top = ImGui::GetCursorPos();
        const float button = dp(70);
        heading("Controls");
        ImGui::SetCursorPos({ImGui::GetWindowWidth() - button - dp(10), top.y + dp(2)});
        actionButton(context, "reset", std::string(icon::reset) + "  Reset",
                     {.size = {button, 0}, .on = !context.session.tuning().empty()});
        ImGui::Dummy({0, 0});
        const float header = ImGui::GetCursorPosY();
        const WithId scene(static_cast<std::size_t>(context.session.openCount()));
        scrolling("rows", [&] {
            sceneControls(context);
            state.controlsHeight = header + ImGui::GetCursorPosY() + dp(8);
        });
    });
    panel("inspector", rest, [&] {
        divider(state.controlsShare, column);
        inspector(context, state);
    });
}

void dock(Context& context, Bounds& rest) {
    Dock& dock = context.state<Dock>();
    if (dock.page == Dock::Page::None) {
        return;
    }
    const Bounds room = rest;
    const auto plots = static_cast<double>(std::max<std::size_t>(context.plots.series().size(), 1));
    const double wanted =
        dock.page == Dock::Page::Plots
            ? std::min(dp(110) + dp(80) * plots, (0.28 + 0.07 * plots) * room.size().y)
            : std::min<double>(dp(250), 0.42 * room.size().y);
    const double height = dock.top ? (1 - *dock.top) * room.size().y : wanted;
    panel("dock", takeBottom(rest, std::round(std::max<double>(height, dp(100)))), [&] {
        divider(dock.top, room);
        if (dock.page == Dock::Page::Plots) {
            plotPanel(context);
        } else if (dock.page == Dock::Page::Joints) {
            loadTable(context);
        } else {
            sweepPanel(context);
        }
    });
}

} // namespace

void scrolling(const char* id, const std::function<void()>& content) {
    // Its scroll bar lies in the panel's margin, so rows keep their width when it appears.
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextWindowContentSize({width, 0});
    if (ImGui::BeginChild(id, {width + ImGui::GetStyle().ScrollbarSize, 0})) {
        content();
    }
    ImGui::EndChild();
}

void actionButton(Context& context, const char* name, std::string_view label,
                  const ButtonLook& look) {
    const Action& action = actionNamed(name);
    if (button(name, label, look)) {
        request(context, action);
    }
    landmark(name);
    tooltip(action.label, action.keys);
}

Bounds drawPanels(Context& context, PanelState& state, Vec2 size) {
    Bounds rest{{0, 0}, size};
    const double width = size.x / theme().scale;
    panel("toolbar", takeTop(rest, dp(44)), [&] { toolbar(context); });
    panel("status", takeBottom(rest, dp(24)), [&] { statusBar(context); });
    panel("timeline", takeBottom(rest, dp(36)), [&] { timelineBar(context); });
    if (context.settings.panels) {
        rightColumn(context, state, takeRight(rest, dp(width < 1200 ? 304 : 328)));
        if (width >= 900) {
            Bounds column = takeLeft(rest, dp(width < 1200 ? 176 : 208));
            panel("scenes", takeTop(column, std::round(0.58 * column.size().y)),
                  [&] { sceneList(context, state); });
            panel("outline", column, [&] { outline(context, state); });
        }
        panel("tools", takeLeft(rest, dp(41)), [&] { toolStrip(context); });
    }
    dock(context, rest);
    shortcutsPage(context);
    context.focusSearch = false;
    return rest;
}

} // namespace fulcrum::ui
