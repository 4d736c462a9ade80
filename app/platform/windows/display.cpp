#include "platform/display.hpp"

#include "platform/files.hpp"

#include <SDL.h>

#include <algorithm>

namespace fulcrum::platform {

double desktopScale(SDL_Window* window) {
    float dpi = 96;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), &dpi, nullptr, nullptr);
    return std::clamp(dpi / 96.0, 0.5, 4.0);
}

// Those that come with Windows: European and Middle Eastern letters, Chinese, Japanese, Korean, the
// scripts of India, Thai, Ethiopic, and symbols.
std::vector<FontFile> fontsFor(char32_t /*letter*/) {
    std::vector<FontFile> fonts;
    for (const char* name : {"segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf",
                             "Nirmala.ttc", "LeelawUI.ttf", "ebrima.ttf", "seguisym.ttf"}) {
        fonts.push_back({environmentValue("WINDIR") + "\\Fonts\\" + name});
    }
    return fonts;
}

} // namespace fulcrum::platform
