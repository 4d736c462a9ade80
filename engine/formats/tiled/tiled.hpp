// Tiled's maps in, and tuned values back into them. docs/tiled.md says how they map to a world.
#pragma once

#include "common/json.hpp"

namespace fulcrum::formats {

bool looksLikeXml(std::string_view text);
/// A map, a tileset or a template.
bool isTiled(Json root);
/// `parsed` is that of a JSON text, and null for XML.
LoadedScene importTiled(std::string_view text, std::shared_ptr<const JsonDocument> parsed,
                        const std::filesystem::path& file, const LoadOptions& options);

} // namespace fulcrum::formats
