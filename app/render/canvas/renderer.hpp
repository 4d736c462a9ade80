#pragma once

#include "render/canvas/canvas.hpp"
#include "render/pictures/image.hpp"

namespace fulcrum::render {

/// Draws a canvas in one instanced call, and two more for each run of sprites.
/// It needs a current OpenGL 3.3 context all its life.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Clears the bound framebuffer, of `size` pixels, and draws within the camera's area.
    void draw(const Canvas& canvas, Size size, Colour background) const;

private:
    struct Pass;
    struct Texture;

    void bindTexture(const std::shared_ptr<const Atlas>& atlas) const;

    std::unique_ptr<Pass> shapes_;
    // Made when the first sprite is drawn.
    mutable std::unique_ptr<Pass> sprites_;
    mutable std::vector<std::unique_ptr<Texture>> textures_;
};

/// While one exists, drawing goes to it in place of the window.
class Offscreen {
public:
    explicit Offscreen(Size size);
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

    /// A region, in pixels from the top left.
    [[nodiscard]] Image read(const Bounds& region) const;

private:
    Size size_;
    unsigned framebuffer_ = 0;
    unsigned storage_ = 0;
};

} // namespace fulcrum::render
