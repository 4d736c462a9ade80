#pragma once

#include "io/json.hpp"

namespace fulcrum::io {

/// Builds the scene that a file in Fulcrum's own format describes.
LoadedScene readSceneFile(Json root, const LoadOptions& options);

} // namespace fulcrum::io
