// A run on disk: which scene, how it was tuned at the start, and its commands.
#pragma once

#include "host/timeline.hpp"
#include "host/tuning.hpp"

namespace fulcrum::host {

struct SavedRun {
    std::string scene{};
    std::string layout{};
    Tuning tuning{};
    std::vector<Recorded> commands{};
    std::uint64_t steps = 0;
    double time = 0;
    std::uint64_t hash = 0; ///< of the world, at the end
};

/// Both throw Error, naming the file and the cause.
void writeRun(const std::filesystem::path& file, const SavedRun& run);
SavedRun readRun(const std::filesystem::path& file);

} // namespace fulcrum::host
