// R.U.B.E.'s raw JSON, in and out.
#pragma once

#include "common/job.hpp"
#include "common/json.hpp"

namespace fulcrum {

/// What is kept of an imported file, so that an export can alter it and keep the rest.
struct OriginalFile {
    std::string text{};
    World world{}; ///< as it was imported

    // By the file's indices. What was left out has a handle to nothing.
    std::vector<BodyId> bodies{};
    std::vector<JointId> joints{};
    /// For each body, the index of the fixture that each of its shapes came from.
    std::vector<std::vector<std::size_t>> fixtures{};
};

namespace formats {

/// A number, or the bits of a float as 8 hex digits. Throws Error for anything else.
double rubeNumber(Json json, double missing = 0);
bool isRube(Json root);
LoadedScene importRube(std::string_view text, Json root, const std::filesystem::path& file);

std::string rubeJson(Job& job);
/// The original file, with the values that differ in the world changed and all else as it was.
std::string revisedRube(Job& job);
Rewritten rewrittenRube(const std::shared_ptr<const OriginalFile>& file, const World& tuned);
Sheets rubeSheets(Job& job);

} // namespace formats
} // namespace fulcrum
