// Menus that drop from a button or open at the pointer.
#pragma once

#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {

/// Draws `content` while the menu that ImGui::OpenPopup(id) has opened is open.
void popupMenu(const char* id, float width, const std::function<void()>& content);
/// A flat button, whose landmark is its id, with a menu under it.
void menuButton(const char* id, std::string_view label, ImVec2 size, float width,
                const std::function<void()>& content);

/// True when it is chosen, which closes the menu. Its landmark is "menu LABEL".
bool menuRow(std::string_view label, std::string_view detail = {}, bool enabled = true);
void menuRule();
/// Closes the menu or list that is on top. False if there is none. Call it between frames.
bool closeMenu();

} // namespace fulcrum::ui
