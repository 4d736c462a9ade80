// What the rest of the program must know of the system that it is built for.
#pragma once

namespace fulcrum::platform {

#if defined(__EMSCRIPTEN__)
inline constexpr bool inBrowser = true;
#else
inline constexpr bool inBrowser = false;
#endif

#if defined(_WIN32)
inline constexpr bool onWindows = true;
#else
inline constexpr bool onWindows = false;
#endif

inline constexpr bool onLinux = !inBrowser && !onWindows;

} // namespace fulcrum::platform
