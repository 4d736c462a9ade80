// GDevelop's projects in, and the values to type into it out.
#pragma once

#include "common/job.hpp"
#include "common/json.hpp"

namespace fulcrum::formats {

bool isGDevelop(Json root);
LoadedScene importGDevelop(std::string_view text, std::shared_ptr<const JsonDocument> parsed,
                           const std::filesystem::path& file, const LoadOptions& options);

std::string gdevelopValues(Job& job);
Sheets gdevelopSheets(Job& job);

} // namespace fulcrum::formats
