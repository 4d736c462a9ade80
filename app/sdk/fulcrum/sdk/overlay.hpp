// What a scene draws besides its bodies and joints. Places are in the world, widths in pixels.
#pragma once

#include <fulcrum/handles.hpp>
#include <fulcrum/math.hpp>

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace fulcrum::sdk {

/// Colours, as 0xRRGGBB, that read well on the dark theme and on the light one.
namespace ink {
inline constexpr std::uint32_t text = 0x1000000;  ///< the theme's own text colour
inline constexpr std::uint32_t faint = 0x2000000; ///< the theme's own dim colour
inline constexpr std::uint32_t red = 0xE5605A;
inline constexpr std::uint32_t orange = 0xF0953F;
inline constexpr std::uint32_t yellow = 0xE6C04A;
inline constexpr std::uint32_t green = 0x5DB87A;
inline constexpr std::uint32_t teal = 0x45B5B0;
inline constexpr std::uint32_t blue = 0x5B9BE6;
inline constexpr std::uint32_t purple = 0xA586E0;
inline constexpr std::uint32_t pink = 0xE283B4;
inline constexpr std::uint32_t brown = 0xB58A5F;
inline constexpr std::uint32_t grey = 0x8C96A3;
} // namespace ink

struct Style {
    std::uint32_t colour = ink::text;
    double opacity = 1;
    double width = 2;    ///< of a line or an outline
    bool fill = false;   ///< of a polygon or a circle
    bool dashed = false; ///< of a line or an outline
    bool behind = false; ///< under the bodies, as scenery is
};

struct Mark {
    enum class Kind : std::uint8_t {
        Line,    ///< through all the points
        Arrow,   ///< from the first point to the second, with the text at its tip
        Polygon, ///< convex, if it is filled
        Circle,  ///< about the one point
        Label,   ///< centred on the one point
    };

    Kind kind = Kind::Line;
    std::vector<Vec2> points{};
    double radius = 0;
    std::string text{};
    Style style{};
};

struct Caption {
    std::string text{};
    bool warning = false;
};

struct Overlay {
    /// Where a body is drawn in this frame, which is between two steps. Use it for what sticks to
    /// a body.
    std::function<Pose(BodyId)> pose{};
    /// The part of the world that is on the screen.
    Bounds visible{};

    std::vector<Mark> marks{};
    std::vector<Caption> captions{};
    std::vector<std::pair<BodyId, std::uint32_t>> bodyTints{};
    std::vector<std::pair<JointId, std::uint32_t>> jointTints{};

    void line(Vec2 from, Vec2 to, Style style = {}) { polyline({from, to}, style); }
    void polyline(std::vector<Vec2> points, Style style = {}) {
        marks.push_back({.kind = Mark::Kind::Line, .points = std::move(points), .style = style});
    }
    void arrow(Vec2 from, Vec2 to, std::string text = {}, Style style = {}) {
        marks.push_back({Mark::Kind::Arrow, {from, to}, 0, std::move(text), style});
    }
    void polygon(std::vector<Vec2> points, Style style = {}) {
        marks.push_back({.kind = Mark::Kind::Polygon, .points = std::move(points), .style = style});
    }
    void circle(Vec2 centre, double radius, Style style = {}) {
        marks.push_back({Mark::Kind::Circle, {centre}, radius, {}, style});
    }
    void label(Vec2 at, std::string text, Style style = {}) {
        marks.push_back({Mark::Kind::Label, {at}, 0, std::move(text), style});
    }
    /// A line of text that stays in one place on the screen.
    void caption(std::string text) { captions.push_back({std::move(text), false}); }
    void warn(std::string text) { captions.push_back({std::move(text), true}); }
    /// Draws a body or a joint in another colour, for this frame.
    void tint(BodyId body, std::uint32_t colour) { bodyTints.emplace_back(body, colour); }
    void tint(JointId joint, std::uint32_t colour) { jointTints.emplace_back(joint, colour); }
};

} // namespace fulcrum::sdk
