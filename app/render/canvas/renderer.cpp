#include "render/canvas/renderer.hpp"

#include "render/canvas/atlas.hpp"
#include "render/shader_sources.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>
#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <cstring>

namespace fulcrum::render {
namespace {

void attachShader(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint linkProgram(const char* vertexShader, const char* fragmentShader) {
    const GLuint program = glCreateProgram();
    attachShader(program, GL_VERTEX_SHADER, vertexShader);
    attachShader(program, GL_FRAGMENT_SHADER, fragmentShader);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        glDeleteProgram(program);
        throw Error(fmt::format("the graphics driver refused the shaders: {}", log.data()));
    }
    return program;
}

struct Attribute {
    GLint count;
    GLenum type;
    std::size_t offset;
};

constexpr std::array<Attribute, 5> shapeAttributes{{
    {4, GL_FLOAT, offsetof(Instance, numbers)},
    {4, GL_FLOAT, offsetof(Instance, numbers) + 4 * sizeof(float)},
    {4, GL_UNSIGNED_BYTE, offsetof(Instance, fill)},
    {4, GL_UNSIGNED_BYTE, offsetof(Instance, edge)},
    {1, GL_UNSIGNED_INT, offsetof(Instance, form)},
}};

constexpr std::array<Attribute, 4> spriteAttributes{{
    {4, GL_FLOAT, offsetof(SpriteInstance, place)},
    {4, GL_FLOAT, offsetof(SpriteInstance, extent)},
    {4, GL_FLOAT, offsetof(SpriteInstance, region)},
    {2, GL_FLOAT, offsetof(SpriteInstance, smooth)}, // and opacity
}};

int wholePixel(double value) { return static_cast<int>(std::lround(value)); }

} // namespace

/// A pair of shaders, and the buffer that feeds them instances.
struct Renderer::Pass {
    Pass(const char* vertexShader, const char* fragmentShader,
         std::span<const Attribute> attributes, GLsizei stride)
        : program(linkProgram(vertexShader, fragmentShader)) {
        glGenVertexArrays(1, &layout);
        glGenBuffers(1, &buffer);
        glBindVertexArray(layout);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        GLuint index = 0;
        for (const auto& [count, type, offset] : attributes) {
            glEnableVertexAttribArray(index);
            glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                                  stride, reinterpret_cast<const void*>(offset));
            glVertexAttribDivisor(index++, 1);
        }
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
        glDeleteBuffers(1, &buffer);
        glDeleteVertexArrays(1, &layout);
        glDeleteProgram(program);
    }

    template <class Item> void draw(std::span<const Item> items, const glm::vec4& toClip) const {
        if (items.empty()) {
            return;
        }
        glUseProgram(program);
        glUniform4fv(glGetUniformLocation(program, "toClip"), 1, glm::value_ptr(toClip));
        glBindVertexArray(layout);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(),
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(items.size()));
    }

    GLuint program = 0;
    GLuint layout = 0;
    GLuint buffer = 0;
};

struct Renderer::Texture {
    explicit Texture(const std::shared_ptr<const Atlas>& atlas) : source(atlas) {
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas->side(), atlas->side(), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, atlas->texels().data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, Atlas::levels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(1, &name); }

    std::weak_ptr<const Atlas> source;
    GLuint name = 0;
};

Renderer::Renderer()
    : shapes_(std::make_unique<Pass>(canvasVertexShader, canvasFragmentShader, shapeAttributes,
                                     sizeof(Instance))) {}

Renderer::~Renderer() = default;

void Renderer::bindTexture(const std::shared_ptr<const Atlas>& atlas) const {
    std::erase_if(textures_, [](const auto& texture) { return texture->source.expired(); });
    const auto known = std::ranges::find(
        textures_, atlas, [](const auto& texture) { return texture->source.lock(); });
    glBindTexture(GL_TEXTURE_2D,
                  known != textures_.end()
                      ? (*known)->name
                      : textures_.emplace_back(std::make_unique<Texture>(atlas))->name);
}

void Renderer::draw(const Canvas& canvas, Size size, Colour background) const {
    const glm::vec4 clear = glm::vec4(background.r, background.g, background.b, 255) / 255.0F;
    glViewport(0, 0, size.width, size.height);
    glClearColor(clear.r, clear.g, clear.b, clear.a);
    glClear(GL_COLOR_BUFFER_BIT);

    const Camera& camera = canvas.camera();
    const Bounds area{canvas.pixelRatio() * camera.area.min, canvas.pixelRatio() * camera.area.max};
    const glm::dvec2 perPixel = 2.0 / glm::dvec2(size.width, size.height);
    const glm::vec4 toClip(perPixel * glm::dvec2(camera.stretch.x, camera.stretch.y),
                           perPixel * glm::dvec2(area.centre().x, size.height - area.centre().y) -
                               1.0);

    glEnable(GL_SCISSOR_TEST);
    glScissor(wholePixel(area.min.x), size.height - wholePixel(area.max.y),
              wholePixel(area.size().x), wholePixel(area.size().y));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    std::size_t drawn = 0;
    for (const SpriteRun& run : canvas.spriteRuns()) {
        shapes_->draw(canvas.instances().subspan(drawn, run.behind - drawn), toClip);
        drawn = run.behind;
        if (!sprites_) {
            sprites_ = std::make_unique<Pass>(spriteVertexShader, spriteFragmentShader,
                                              spriteAttributes, sizeof(SpriteInstance));
        }
        bindTexture(run.atlas);
        sprites_->draw(canvas.sprites().subspan(run.first, run.count), toClip);
    }
    shapes_->draw(canvas.instances().subspan(drawn), toClip);
    glDisable(GL_SCISSOR_TEST);
}

Offscreen::Offscreen(Size size) : size_(size) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &most);
    if (size.width > most || size.height > most) {
        throw Error(fmt::format("cannot draw {}x{} pixels: the graphics driver allows {} a side",
                                size.width, size.height, most));
    }
    glGenRenderbuffers(1, &storage_);
    glBindRenderbuffer(GL_RENDERBUFFER, storage_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage_);
}

Offscreen::~Offscreen() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &storage_);
}

Image Offscreen::read(const Bounds& region) const {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error("the graphics driver has no room for a picture of that size");
    }
    Image image{.size = {wholePixel(region.size().x), wholePixel(region.size().y)}};
    // WebGL reads only RGBA, and the bottom row comes first.
    const auto width = static_cast<std::size_t>(image.size.width);
    const auto height = static_cast<std::size_t>(image.size.height);
    std::vector<std::uint8_t> rgba(4 * width * height);
    glReadPixels(wholePixel(region.min.x), size_.height - wholePixel(region.max.y),
                 image.size.width, image.size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    image.pixels.resize(3 * width * height);
    std::uint8_t* to = image.pixels.data();
    for (std::size_t row = height; row-- > 0;) {
        const std::uint8_t* from = rgba.data() + 4 * width * row;
        for (std::size_t x = 0; x < width; ++x, from += 4, to += 3) {
            std::memcpy(to, from, 3);
        }
    }
    return image;
}

} // namespace fulcrum::render
