// A scene's input as paths, so that a run without a window can press keys and move the cursor.
#pragma once

#include "host/run/command.hpp"

namespace fulcrum::host {

/// `scene.keys.NAME`, `scene.mouseDown`, `scene.cursor`, and the cursor's `.x` and `.y`.
std::optional<Field> inputField(std::string_view path);
Value readInput(const sdk::Input& input, std::string_view path);
/// The command that changes this one part of the input. Throws Error for a value that does not fit.
SetInput inputWith(const sdk::Input& input, std::string_view path, const Value& value);

} // namespace fulcrum::host
