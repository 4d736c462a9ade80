// The part of display.hpp that is the same on every desktop.
#include "platform/display.hpp"

#include <SDL.h>
#include <glad/gl.h>

namespace fulcrum::platform {

void askForOpenGl() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
}

bool loadOpenGl() {
    const auto lookUp = [](const char* name) {
        return reinterpret_cast<GLADapiproc>(SDL_GL_GetProcAddress(name));
    };
    return gladLoadGL(lookUp) >= GLAD_MAKE_VERSION(3, 3);
}

void runFrames(Frames frames) { // NOLINT(performance-unnecessary-value-param): a page keeps it
    while (frames.next()) {
    }
}

} // namespace fulcrum::platform
