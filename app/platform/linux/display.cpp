#include "platform/display.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace fulcrum::platform {
namespace {

/// Where X11 desktops put the user's choice of scale. 0 if there is none.
double xftDpi([[maybe_unused]] SDL_Window* window) {
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(window, &system) == SDL_TRUE && system.subsystem == SDL_SYSWM_X11) {
        const char* dpi = XGetDefault(system.info.x11.display, "Xft", "dpi");
        return dpi == nullptr ? 0 : std::strtod(dpi, nullptr);
    }
#endif
    return 0;
}

/// The system's fonts, with the best for the user's language first. May be null.
const FcFontSet* systemFonts() {
    static const FcFontSet* const sorted = [] {
        FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif"));
        FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        FcResult result{};
        FcFontSet* fonts = FcFontSort(nullptr, pattern, FcFalse, nullptr, &result);
        FcPatternDestroy(pattern);
        return fonts;
    }();
    return sorted;
}

} // namespace

double desktopScale(SDL_Window* window) {
    int points = 0;
    int pixels = 0;
    SDL_GetWindowSize(window, &points, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    if (pixels > points) {
        return 1;
    }
    if (const double chosen = xftDpi(window); chosen > 0) {
        return std::clamp(chosen / 96, 0.5, 4.0);
    }
    // With no choice made, a dense display shows only in its size.
    float dpi = 0;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), &dpi, nullptr, nullptr);
    return dpi < 140 ? 1 : std::min(std::floor(dpi / 48.0 + 0.1) / 2, 3.0);
}

std::vector<FontFile> fontsFor(char32_t letter) {
    std::vector<FontFile> found;
    const FcFontSet* all = systemFonts();
    for (int i = 0; all != nullptr && i < all->nfont; ++i) {
        FcCharSet* letters = nullptr;
        FcChar8* file = nullptr;
        int index = 0;
        FcPatternGetInteger(all->fonts[i], FC_INDEX, 0, &index);
        index &= 0xFFFF; // the rest picks an instance of a variable font
        if (FcPatternGetCharSet(all->fonts[i], FC_CHARSET, 0, &letters) == FcResultMatch &&
            FcCharSetHasChar(letters, letter) != FcFalse &&
            FcPatternGetString(all->fonts[i], FC_FILE, 0, &file) == FcResultMatch) {
            found.push_back({reinterpret_cast<const char*>(file), index});
        }
    }
    return found;
}

} // namespace fulcrum::platform
