#include "ui/shell/graphics.hpp"

#include "platform/display.hpp"
#include "platform/system.hpp"
#include "ui/context/settings.hpp"
#include "ui/shell/sdl_backend.hpp"
#include "ui/widgets/fallback_fonts.hpp"
#include "ui/widgets/theme.hpp"

#include <fmt/core.h>
#include <imgui_impl_opengl3.h>

namespace fulcrum::ui {
namespace {

void startVideo(Graphics::Mode mode) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (mode == Graphics::Mode::Offscreen) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Ctrl+C must end a long recording
        if (!platform::onWindows) { // which always has a desktop, for a hidden window
            SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        }
        if (SDL_Init(SDL_INIT_VIDEO) != 0) {
            throw Error(fmt::format("cannot start drawing: {}", SDL_GetError()));
        }
        return;
    }
    // With no display, SDL falls back to a driver whose windows nobody can see.
    const std::string_view driver =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
    if (driver.empty() || driver == "offscreen" || driver == "dummy") {
        throw Error("there is no display to open a window on. For a picture without one, try: "
                    "fulcrum shot pivot --ui -o pivot.png");
    }
}

render::Size fitToDisplay(render::Size size) {
    SDL_Rect usable{};
    if (SDL_GetDisplayUsableBounds(0, &usable) != 0) {
        return size;
    }
    return {std::min(size.width, usable.w), std::min(size.height, usable.h)};
}

} // namespace

Graphics::Graphics(Mode mode, render::Size size) : mode_(mode) {
    try {
        open(size);
    } catch (const Error&) {
        close();
        throw;
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (mode_ == Mode::Window) {
        ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    }
    ImGui_ImplOpenGL3_Init(platform::inBrowser ? "#version 300 es" : "#version 330 core");
}

void Graphics::open(render::Size size) {
    startVideo(mode_);
    platform::askForOpenGl();
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    const Uint32 flags =
        mode_ == Mode::Window ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
    const bool usual = size == Settings{}.window;
    size = fitToDisplay(size);
    window_ = SDL_CreateWindow("Fulcrum", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               size.width, size.height, flags | SDL_WINDOW_OPENGL);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ == nullptr || !platform::loadOpenGl()) {
        throw Error(fmt::format("cannot get OpenGL 3.3: {}. Mesa's drivers give it without a "
                                "graphics card (on Debian: libgl1-mesa-dri, libegl1).",
                                SDL_GetError()));
    }
    if (mode_ == Mode::Window && !platform::inBrowser) {
        SDL_SetWindowMinimumSize(window_, smallestWindow.width, smallestWindow.height);
        SDL_GL_SetSwapInterval(1);
    }
    if (const double scale = platform::desktopScale(window_); usual && scale > 1) {
        size = fitToDisplay(
            {static_cast<int>(scale * size.width), static_cast<int>(scale * size.height)});
        SDL_SetWindowSize(window_, size.width, size.height);
        SDL_SetWindowPosition(window_, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
}

void Graphics::close() {
    if (context_ != nullptr) {
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_Quit();
}

Graphics::~Graphics() {
    ImGui_ImplOpenGL3_Shutdown();
    if (mode_ == Mode::Window) {
        ImGui_ImplSDL2_Shutdown();
    }
    ImGui::DestroyContext();
    close();
}

bool Graphics::lacksLetters() { return lacksLetters_ = findFallbackFonts() || lacksLetters_; }

void Graphics::beginFrame(bool light, float scale, float pixelRatio) {
    if (lacksLetters() || scale != scale_ || pixelRatio != pixelRatio_) {
        lacksLetters_ = false;
        scale_ = scale;
        pixelRatio_ = pixelRatio;
        useScale(scale, pixelRatio);
#if IMGUI_VERSION_NUM < 19200
        // The first frame makes the texture. Later versions also renew it by themselves.
        if (ImGui::GetFrameCount() > 0) {
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
#endif
    }
    useColours(light);
    ImGui_ImplOpenGL3_NewFrame();
    if (mode_ == Mode::Window) {
        ImGui_ImplSDL2_NewFrame();
    }
}

} // namespace fulcrum::ui
