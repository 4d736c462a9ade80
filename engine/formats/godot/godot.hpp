// Godot 3 and 4. docs/godot.md says how a scene maps to a world, and back.
#pragma once

#include <fulcrum/scene_file.hpp>

namespace fulcrum::formats {

/// Whether it is a scene, a resource or a project's settings. Only a scene can be imported.
bool isGodot(std::string_view text, const std::filesystem::path& file);
LoadedScene importGodot(std::string_view text, const std::filesystem::path& file,
                        const LoadOptions& options);

} // namespace fulcrum::formats
