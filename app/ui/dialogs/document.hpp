// The scene as a document: New, Open and Save, and the questions that go with them.
#pragma once

#include "ui/context/actions.hpp"

namespace fulcrum::ui {

std::span<const Action> documentActions();
/// Their rows in the File menu, and the rows of the recent files.
void documentMenu(Context& context);
void recentMenu(Context& context);

/// Runs `leave`, which replaces the scene or ends the program, once unsaved work has been saved or
/// given up. Call it between frames, as from Context::defer.
void leaveScene(Context& context, const std::function<void()>& leave);
/// Opens a plugin by its name, or a file, between frames and by way of leaveScene().
void requestScene(Context& context, const std::string& scene, const std::string& layout = {});

/// Once a frame: sees to a scene that has just been opened, and to changes on disk.
void watchDocument(Context& context);

} // namespace fulcrum::ui
