#include "ui/panels/panels.hpp"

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

} // namespace

void Layout::drawRightColumn(Context& context, const Bounds& column) {
    Bounds rest = column;
    const double whole = column.size().y;
    const double height =
        inspectorTop_ ? *inspectorTop_ * whole
                      : std::min<double>(controlsHeight_,
                                         whole - std::max(0.28 * whole, 150.0 * theme().scale));
    panel("controls", takeTop(rest, std::round(std::max<double>(height, dp(48)))), [&] {
        const ImVec2 top = ImGui::GetCursorPos();
        const float button = dp(70);
        heading("Controls");
        ImGui::SetCursorPos({ImGui::GetWindowWidth() - button - dp(10), top.y + dp(2)});
        actionButton(context, "reset", std::string(icon::reset) + "  Reset",
                     {.size = {button, 0}, .on = !context.document.edits().empty()});
        ImGui::Dummy({0, 0});
        const float header = ImGui::GetCursorPosY();
        const WithId scene(static_cast<std::size_t>(context.document.openCount()));
        scrolling("rows", [&] {
            sceneControls(context);
            controlsHeight_ = header + ImGui::GetCursorPosY() + dp(8);
        });
    });
    panel("inspector", rest, [&] {
        divider(inspectorTop_, column);
        inspector_(context);
    });
}

void Layout::drawDock(Context& context, Bounds& rest) {
    for (const DockPage& page : dockPages()) {
        if (page.action.name != context.dock) {
            continue;
        }
        Panel& content = pages_[context.dock];
        content = content ? content : page.make();
        const Bounds room = rest;
        const double height =
            dockTop_ ? (1 - *dockTop_) * room.size().y : page.height(context, room.size().y);
        panel("dock", takeBottom(rest, std::round(std::max<double>(height, dp(100)))), [&] {
            divider(dockTop_, room);
            content(context);
        });
        return;
    }
}

Bounds Layout::draw(Context& context, Vec2 size) {
    Bounds rest{{0, 0}, size};
    const double width = size.x / theme().scale;
    panel("toolbar", takeTop(rest, dp(44)), [&] { toolbar_(context); });
    panel("status", takeBottom(rest, dp(24)), [&] { statusBar(context); });
    panel("timeline", takeBottom(rest, dp(36)), [&] { timeline_(context); });
    if (context.settings.panels) {
        drawRightColumn(context, takeRight(rest, dp(width < 1200 ? 304 : 328)));
        if (width >= 900) {
            Bounds column = takeLeft(rest, dp(width < 1200 ? 176 : 208));
            panel("scenes", takeTop(column, std::round(0.58 * column.size().y)),
                  [&] { scenes_(context); });
            panel("outline", column, [&] { outline_(context); });
        }
        panel("tools", takeLeft(rest, dp(41)), [&] { tools_(context); });
    }
    drawDock(context, rest);
    shortcutsPage(context);
    context.focusSearch = false;
    return rest;
}

void Layout::drawFloating(Context& context, const Bounds& view) const {
    profile_(context);
    palette_(context);
    context.dialogs.draw(view);
}

} // namespace fulcrum::ui
