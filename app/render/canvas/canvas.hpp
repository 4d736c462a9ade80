#pragma once

#include "render/canvas/camera.hpp"
#include "render/canvas/colour.hpp"

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace fulcrum::render {

/// One primitive, laid out as shaders/canvas.vert reads it.
struct Instance {
    // NOLINTNEXTLINE(performance-enum-size): the shader reads 32 bits
    enum class Form : std::uint32_t { Box, Quad, Wedge };

    std::array<float, 8> numbers{};
    Colour fill{};
    Colour edge{};
    Form form = Form::Box;
};

/// An image, laid out as shaders/sprite.vert reads it.
struct SpriteInstance {
    std::array<float, 4> place{};  ///< its centre in pixels, and its unit axis
    std::array<float, 4> extent{}; ///< half its size in pixels, and how often the image repeats
    std::array<float, 4> region{}; ///< the corner and size of the image in the atlas, in texels
    float smooth = 1;
    float opacity = 1;
};

class Atlas;

/// Sprites in a row that share an atlas.
struct SpriteRun {
    std::shared_ptr<const Atlas> atlas{};
    std::size_t behind = 0; ///< how many of the instances lie behind them
    std::size_t first = 0;
    std::size_t count = 0;
};

struct Paint {
    Colour fill{};
    Colour edge{};
    double edgeWidth = 0; ///< screen points, inside the outline
};

struct Pen {
    Colour colour{};
    double width = 1.5; ///< screen points
};

/// Text at a place in the world. Whoever has the fonts draws it.
struct Label {
    Vec2 position{};
    std::string text{};
    Colour colour{};
    Vec2 pivot{0.5, 0.5}; ///< the point of the text's box that is at `position`, from top left
    bool note = false;    ///< the user's own: larger, wrapped, and on a card
};

/// A frame's drawing, in painter's order. Places and sizes are in metres, and widths in screen
/// points. It needs no OpenGL, and leaves out what the camera cannot see.
class Canvas {
public:
    /// `pixelRatio` is pixels per screen point, and `weight` thickens all pens and marks.
    void begin(const Camera& camera, double pixelRatio = 1, double weight = 1);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Bounds& visible() const { return visible_; }
    [[nodiscard]] double pixelRatio() const { return pixelRatio_; }
    /// The length in the world of a mark of so many screen points.
    [[nodiscard]] double metres(double points) const { return points * weight_ / camera_.zoom; }
    [[nodiscard]] double points(double metres) const { return metres * camera_.zoom / weight_; }

    /// `half` includes the corners' radius.
    void box(const Pose& pose, Vec2 half, double radius, const Paint& paint);
    /// The quick way, for a box that is near the view and no larger than it.
    void smallBox(const Pose& pose, Vec2 half, double radius, const Paint& paint) {
        const Vec2 centre = toPixels(pose.position);
        instances_.push_back(
            {.numbers = {single(centre.x), single(centre.y), single(pose.rotation.c),
                         single(pose.rotation.s), single(std::max(scale_ * half.x, 0.5)),
                         single(std::max(scale_ * half.y, 0.5)), single(scale_ * radius),
                         single(paint.edgeWidth * weight_ * pixelRatio_)},
             .fill = paint.fill,
             .edge = paint.edge});
    }
    /// A convex region, as a wedge from its middle to each side. The outline is true only where the
    /// region is nearly round or a few pixels across.
    void smallPolygon(const Pose& pose, std::span<const Vec2> corners, const Paint& paint);
    void circle(Vec2 centre, double radius, const Paint& paint);
    void capsule(Vec2 a, Vec2 b, double radius, const Paint& paint);
    /// Shades from side a-b to side c-d. Its edges are not smoothed.
    void quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d, Colour near, Colour far);
    /// A convex region. Its edges are not smoothed, so draw a path over them.
    void fill(std::span<const Vec2> corners, Colour colour);
    /// A convex region with smooth edges.
    void polygon(std::span<const Vec2> corners, Colour colour);

    void line(Vec2 a, Vec2 b, const Pen& pen);
    void path(std::span<const Vec2> corners, const Pen& pen, bool closed = false);
    /// `before` is the length of the path that leads to `a`, whose pattern goes on.
    void dashes(Vec2 a, Vec2 b, const Pen& pen, double before = 0);
    void arc(Vec2 centre, double radius, double from, double to, const Pen& pen);
    void sector(Vec2 centre, double radius, double from, double to, Colour colour);
    void arrow(Vec2 from, Vec2 to, const Pen& pen);
    void arrowHead(Vec2 tip, Vec2 direction, double size, Colour colour);
    void label(Label label);
    /// Just past the tip of an arrow.
    void labelBeyond(Vec2 tip, Vec2 direction, std::string text, Colour colour);

    /// `half` is below zero where the image is flipped.
    void sprite(const std::shared_ptr<const Atlas>& atlas, const Bounds& region, const Pose& pose,
                Vec2 half, Vec2 repeats, bool smooth, double opacity = 1);

    [[nodiscard]] std::span<const SpriteInstance> sprites() const { return sprites_; }
    [[nodiscard]] std::span<const SpriteRun> spriteRuns() const { return spriteRuns_; }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] std::span<const Label> labels() const { return labels_; }

private:
    static constexpr float single(double value) { return static_cast<float>(value); }
    [[nodiscard]] Vec2 toPixels(Vec2 point) const { return scale_ * (point - camera_.centre); }
    [[nodiscard]] int arcSteps(double radius, double sweep) const;

    Camera camera_;
    Bounds visible_;
    double pixelRatio_ = 1;
    double weight_ = 1;
    double scale_ = 1; ///< pixels per metre
    double reach_ = 1; ///< from the view's centre to past its corners, in metres
    std::vector<Instance> instances_;
    std::vector<Label> labels_;
    std::vector<SpriteInstance> sprites_;
    std::vector<SpriteRun> spriteRuns_;
};

inline Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

} // namespace fulcrum::render
