// What the picture needs to know of each body, beyond what a world says cheaply.
#pragma once

#include "render/scene/palette.hpp"

#include <fulcrum/world.hpp>

#include <map>
#include <optional>
#include <vector>

namespace fulcrum::render {

/// A shape in its body's frame, ready to draw.
struct ShapeFigure {
    std::vector<Vec2> outline{}; ///< counter-clockwise if closed; empty for a plain primitive
    std::vector<Convex> parts{}; ///< of a polygon
    bool closed = true;
};

/// All that it takes to draw a plain shape, laid out to be read in order. The rest are `Other`.
struct Stamp {
    enum class Form : std::uint8_t { Box, Capsule, Disc, Convex, Other };

    Form form = Form::Other;
    ShapeId shape{};
    Pose pose{};                     ///< in its body's frame
    Vec2 half{};                     ///< with the corners' radius
    double radius = 0;               ///< of the corners
    std::span<const Vec2> corners{}; ///< of a convex polygon, in its body's frame
};

struct BodyFigure : BodyState {
    double reach = 0; ///< from its origin to its farthest point
    std::optional<Colour> colour{};
    std::optional<Colour> tint{};
    bool dressed = false; ///< a sprite covers it
    bool hidden = false;
    Bounds localBounds{};
    std::vector<ShapeFigure> shapes{};

    /// Half its narrower side.
    [[nodiscard]] double thickness() const;
};

/// The user's word on which bodies are drawn, and in what order.
struct Stacking {
    std::vector<BodyId> hidden{};
    std::vector<BodyId> back{};
    std::vector<BodyId> front{};
    bool operator==(const Stacking&) const = default;
};

class Figures {
public:
    Figures() = default;
    Figures(const Figures&) = delete; // Stamps point into the figures.
    Figures(Figures&&) = default;
    Figures& operator=(Figures&&) = default;

    /// Call it when the world has been replaced by another.
    void forget() { revision_.reset(); }
    /// It counts from the next update.
    void stack(Stacking stacking);
    /// Whether a joint holds nothing that is drawn.
    [[nodiscard]] bool hides(const JointDef& def) const;
    /// `states` are those to draw, which may lie between two steps.
    void update(const World& world, std::vector<BodyState> states);
    /// Gives up its states, so that their memory can serve for the next update.
    std::vector<BodyState> recycle() { return std::move(now_); }
    /// Until the next update, only the body's outline is drawn.
    void dress(BodyId body) { bodies_[body.index].dressed = true; }
    /// Gives a body or a joint another colour until the next update.
    void tint(BodyId body, Colour colour) { bodies_[body.index].tint = colour; }
    void tint(JointId joint, Colour colour) { jointTints_[joint] = colour; }
    [[nodiscard]] std::optional<Colour> tintOf(JointId joint) const;

    /// In order of index, without `ground`.
    [[nodiscard]] std::span<const BodyState> states() const { return now_; }
    [[nodiscard]] const BodyFigure& operator[](BodyId body) const { return bodies_[body.index]; }
    [[nodiscard]] Colour colourOf(BodyId body, const Palette& palette) const;
    [[nodiscard]] std::span<const JointId> joints() const { return joints_; }
    /// One for each shape, from back to front.
    [[nodiscard]] std::span<const Stamp> stamps() const { return stamps_; }

private:
    void rebuild(const World& world);
    void restack(const World& world);

    std::vector<BodyFigure> bodies_; ///< by index
    std::vector<JointId> joints_;    ///< removed ones too
    std::vector<BodyState> now_;
    std::vector<Stamp> stamps_;
    std::vector<std::vector<ShapeDef>> sources_; ///< what each figure was made from
    std::map<JointId, Colour> jointTints_;
    Stacking stacking_;
    Vec2 scale_;
    std::optional<std::uint64_t> revision_;
};

/// A point of a shape's geometry, in its body's frame.
Vec2 inBodyFrame(const ShapeDef& shape, Vec2 point);

} // namespace fulcrum::render
