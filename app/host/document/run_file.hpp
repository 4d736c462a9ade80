// A run on disk: its scene, the changes that it started with, and its commands.
// docs/run-file.md gives the format.
#pragma once

#include "host/document/level.hpp"
#include "host/run/timeline.hpp"

namespace fulcrum::host {

struct SavedRun {
    /// With neither of these two, it began on an empty scene.
    std::string scene{};     ///< a plugin's name, or the path of a file to import
    std::string sceneText{}; ///< a scene file
    ImportChoices choices{};
    Edits changes{}; ///< to that scene, before the run began
    /// With those made during the run, if there are any: what Restart and Save give.
    std::optional<Edits> finalChanges{};
    std::vector<Recorded> commands{};
    std::uint64_t steps = 0;
    double time = 0;
    std::uint64_t hash = 0; ///< of the world, at the end
};

/// An edit as the file has it.
struct StoredEdit {
    std::string path{};
    std::string value{};
};

StoredEdit stored(const Edit& edit);
/// Throws Error for one that stored() could not have made.
Edit editOf(const StoredEdit& stored);

/// Both throw Error, naming the file and the cause.
void writeRun(const std::filesystem::path& file, const SavedRun& run);
SavedRun readRun(const std::filesystem::path& file);

} // namespace fulcrum::host
