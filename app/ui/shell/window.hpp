#pragma once

#include "ui/shell/graphics.hpp"
#include "ui/shell/testbed.hpp"

namespace fulcrum::ui {

/// Runs the testbed in its window until the user quits, keeping `settingsPath` up to date.
/// In a browser that goes on after this returns, and `owner` keeps the first two alive.
void runWindow(Graphics& graphics, Testbed& testbed, const std::filesystem::path& settingsPath,
               const std::shared_ptr<void>& owner);

} // namespace fulcrum::ui
