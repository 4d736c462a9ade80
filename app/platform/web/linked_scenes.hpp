#pragma once

#include <string_view>

namespace fulcrum::platform {

/// The entry point of a scene that is linked in, or null. The build writes this function.
void* linkedScene(std::string_view name);

} // namespace fulcrum::platform
