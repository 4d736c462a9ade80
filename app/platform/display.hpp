// What the window needs that SDL leaves different from system to system.
#pragma once

#include <functional>
#include <string>
#include <vector>

struct SDL_Window;

namespace fulcrum::platform {

/// How much larger than at 96 DPI the desktop wants things, beyond what the window's pixel ratio
/// gives.
double desktopScale(SDL_Window* window);

/// Before the window is made: asks SDL for OpenGL 3.3, or for WebGL 2 in a browser.
void askForOpenGl();
/// Once it has a context. False if that is not good enough.
bool loadOpenGl();

struct Frames {
    std::function<bool()> next{}; ///< false once the program is to end

    // Only a page asks for these.
    std::function<void()> keep{};   ///< writes the settings and any unsaved work, now
    std::function<bool()> typing{}; ///< whether a text box has the caret
    /// The scene's name, a line feed, and its file's text, to put in a link.
    std::function<std::string()> scene{};
};

/// Calls `next` until it is false. In a browser it returns at once, and the page does that, so
/// `frames` must own all that it uses.
void runFrames(Frames frames);

struct FontFile {
    std::string file{};
    int index = 0; ///< of the font in the file
};

/// The system's fonts that may have a letter, with the best for the user's language first.
std::vector<FontFile> fontsFor(char32_t letter);

} // namespace fulcrum::platform
