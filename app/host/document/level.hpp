// A level is another program's file that a scene came from. A saved copy remembers it.
#pragma once

#include "host/document/edits.hpp"

#include <fulcrum/scene_file.hpp>

namespace fulcrum::host {

/// Tells one content of a file from another. Saved files hold it, so it is the same on every
/// system.
using Digest = std::uint64_t;
inline Digest digestOf(std::string_view content) {
    Digest digest = 0xCBF29CE484222325; // FNV-1a
    for (const char byte : content) {
        digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    return digest;
}

/// What the user says of how a file is to be imported.
struct ImportChoices {
    std::string layout{};                   ///< of a GDevelop project
    std::optional<double> pixelsPerMetre{}; ///< of a Godot scene or a Tiled map
    std::vector<std::string> solid{};       ///< layers of a Tiled map
    bool operator==(const ImportChoices&) const = default;

    [[nodiscard]] LoadOptions options() const;
};

struct Level {
    static constexpr const char* sectionKey = "source";

    std::filesystem::path file{};
    ImportChoices choices{};
    std::shared_ptr<const LoadedScene> scene{}; ///< null if a copy's level cannot be read
    Digest digest = 0;                          ///< of its files, when the scene was made from them
    Edits changes{};                            ///< that made a copy of it
    bool retraceable = true;                    ///< false for a copy that has been edited by hand

    /// Its own, and its tilesets and the like.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;
    [[nodiscard]] bool changedOnDisk() const;
};

/// For a file that has just been imported.
Level levelOf(const std::filesystem::path& file, ImportChoices choices,
              std::shared_ptr<const LoadedScene> scene);
/// The level that a copy in `folder` names, if any, and then its images are the copy's too.
std::optional<Level> recallLevel(LoadedScene& copy, const std::filesystem::path& folder);
/// For a copy of `world`, which these further edits have made.
std::string levelSection(const Level& level, const World& world, const Edits& edits,
                         const std::filesystem::path& folder);

/// The scene that stands for a project or its folder: the first in which something moves, or else
/// the main one. Any other path stands for itself.
std::filesystem::path firstSceneOf(const std::filesystem::path& path);
/// All those of the Godot project that a scene belongs to, if it belongs to one.
std::vector<std::filesystem::path> scenesBeside(const std::filesystem::path& scene);

/// A level's file, and what it would become with a world's values.
struct WriteBack {
    std::string before{};
    Rewritten after{};
};

/// Both throw Error if the level cannot be read, or has changed since it was.
WriteBack planWriteBack(const Level& level, const World& tuned);
/// Returns the name of the backup that it has kept.
std::filesystem::path writeBack(const Level& level, const WriteBack& plan);

} // namespace fulcrum::host
