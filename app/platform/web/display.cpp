// The program's side of the scripts in packaging/web.
#include "platform/display.hpp"

#include "platform/task.hpp"

#include <SDL.h>
#include <emscripten.h>

#include <algorithm>
#include <exception>

// clang-format off
EM_JS_DEPS(page, "$UTF8ToString");
EM_JS(void, tellPage, (const char* event, const char* text), {
    Module[UTF8ToString(event)](UTF8ToString(text));
});
// clang-format on

namespace fulcrum::platform {
namespace {

Turns pageTurns; // from before main(), so that no task asks for a thread
Frames pageFrames;

void nextFrame() {
    using namespace std::chrono_literals;
    static auto lastEnded = Turn::Clock::now();
    try {
        if (pageFrames.next()) {
            tellPage("onFrame", pageFrames.typing() ? "typing" : "");
            // Tasks get half of the time, however slow the frames are.
            pageTurns.give(
                std::clamp<Turn::Clock::duration>(Turn::Clock::now() - lastEnded, 8ms, 100ms));
            lastEnded = Turn::Clock::now();
            return;
        }
        tellPage("onEnd", "");
    } catch (const std::exception& failure) {
        tellPage("onEnd", failure.what());
    }
    emscripten_cancel_main_loop();
}

} // namespace

double desktopScale(SDL_Window* /*window*/) { return 1; }

void askForOpenGl() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
}

bool loadOpenGl() { return true; }

void runFrames(Frames frames) {
    pageFrames = std::move(frames);
    emscripten_set_main_loop(nextFrame, 0, false);
}

std::vector<FontFile> fontsFor(char32_t /*letter*/) { return {}; }

extern "C" {

EMSCRIPTEN_KEEPALIVE void fulcrumOpen(const char* file) {
    SDL_Event drop{};
    drop.type = SDL_DROPFILE;
    drop.drop.file = SDL_strdup(file);
    SDL_PushEvent(&drop);
}

EMSCRIPTEN_KEEPALIVE void fulcrumKeep() { pageFrames.keep(); }

EMSCRIPTEN_KEEPALIVE void fulcrumShare() {
    try {
        tellPage("onScene", pageFrames.scene().c_str());
    } catch (const std::exception& failure) {
        tellPage("onTrouble", failure.what());
    }
}

// SDL's clipboard does not reach beyond the page. The linker puts ours in front of it.
int __real_SDL_SetClipboardText(const char* text);

int __wrap_SDL_SetClipboardText(const char* text) {
    tellPage("onCopy", text);
    return __real_SDL_SetClipboardText(text);
}

EMSCRIPTEN_KEEPALIVE void fulcrumPaste(const char* text) { __real_SDL_SetClipboardText(text); }
}

} // namespace fulcrum::platform
