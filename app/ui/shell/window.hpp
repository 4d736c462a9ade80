#pragma once

#include "ui/shell/graphics.hpp"
#include "ui/shell/testbed.hpp"

namespace fulcrum::ui {

/// Runs the testbed in its window until the user quits, keeping `settingsPath` up to date.
void runWindow(Graphics& graphics, Testbed& testbed, const std::filesystem::path& settingsPath);

} // namespace fulcrum::ui
