#pragma once

struct SDL_Window;

namespace fulcrum::platform {

/// How much larger than at 96 DPI the desktop wants things, beyond what the window's pixel ratio
/// gives.
double desktopScale(SDL_Window* window);

} // namespace fulcrum::platform
