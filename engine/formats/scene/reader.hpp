#pragma once

#include "common/json.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum::formats {

/// Builds the scene that a file in Fulcrum's own format describes. `listed` is given its bodies and
/// joints in the file's order.
LoadedScene readSceneFile(Json root, const LoadOptions& options, Compound* listed = nullptr);

/// Any JSON text, with only the values changed in which `revised` differs from it.
std::string revisedJsonText(std::string_view text, std::string revised);

} // namespace fulcrum::formats
