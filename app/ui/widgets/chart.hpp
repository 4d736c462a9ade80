#pragma once

#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {

/// Maps data to a rectangle of the screen, and draws there in the present window.
struct Chart {
    Bounds screen{};
    Bounds data{};

    [[nodiscard]] ImVec2 place(Vec2 point) const;
    [[nodiscard]] double xAt(double screenX) const;

    /// Takes round bounds that hold the points, and do not blow rounding noise up into a curve.
    void fitY(const Bounds& points);
    /// The values' ticks lie in `margin()` to its left, and those of x under it, if it has a unit.
    void drawAxes(std::string_view unitY, std::optional<std::string_view> unitX) const;
    /// Points in order of x. It keeps every peak, however many points share a pixel.
    void drawCurve(std::span<const Vec2> points, Colour colour, float width = 1.5F) const;
    /// Points in any order, as one value against another gives them.
    void drawPath(std::span<const Vec2> points, Colour colour, float width = 1.5F) const;
    void drawUpright(double x, Colour colour) const;

    static float margin() { return dp(62); }
};

/// "3.27 m/s²". Rounding noise shows as 0, and NaN as a dash.
std::string quantityText(double value, std::string_view unit);
/// The cross that stands for a broken joint.
void drawBreakMark(ImVec2 at);

} // namespace fulcrum::ui
