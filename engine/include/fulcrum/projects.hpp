// Projects that are a folder of scenes.
#pragma once

#include <filesystem>
#include <vector>

namespace fulcrum {

/// The scenes of a Godot project, given its folder or its `project.godot`: the main scene, and then
/// the others by name. Empty for anything else.
std::vector<std::filesystem::path>
scenesOfProject(const std::filesystem::path& folderOrProjectFile);

} // namespace fulcrum
