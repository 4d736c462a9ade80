// GDevelop's projects in, and the values to type into it out.
#pragma once

#include "common/job.hpp"
#include "common/json.hpp"

namespace fulcrum::formats {

bool isGDevelop(Json root);
LoadedScene importGDevelop(Json root, const std::filesystem::path& file,
                           const LoadOptions& options);

std::string gdevelopValues(Job& job);
Sheets gdevelopSheets(Job& job);

} // namespace fulcrum::formats
