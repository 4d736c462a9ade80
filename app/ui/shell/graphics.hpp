#pragma once

#include "render/pictures/image.hpp"

struct SDL_Window;

namespace fulcrum::ui {

/// A window, its OpenGL context and ImGui. There is one at a time.
class Graphics {
public:
    enum class Mode : std::uint8_t {
        Window,    ///< on the user's display, no larger than it
        Offscreen, ///< needs no display, and draws only to a render::Offscreen
    };

    /// Throws Error, with the cause, if there is no display or no OpenGL 3.3.
    explicit Graphics(Mode mode, render::Size size = {64, 64});
    Graphics(const Graphics&) = delete;
    Graphics& operator=(const Graphics&) = delete;
    ~Graphics();

    [[nodiscard]] SDL_Window* window() const { return window_; }
    /// Call it before each frame. Fonts are made again only for a new size or new letters.
    void beginFrame(bool light, float scale, float pixelRatio);
    /// Whether the last frame had letters that only the next can draw.
    bool lacksLetters();

private:
    void open(render::Size size);
    void close();

    Mode mode_;
    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    float scale_ = 0;
    float pixelRatio_ = 0;
    bool lacksLetters_ = false;
};

} // namespace fulcrum::ui
