#pragma once

#include "render/scene/stage.hpp"

namespace fulcrum::render {

/// The pins, springs and ropes that a joint's picture is put together from.
struct Hardware {
    Canvas& canvas;
    const Palette& palette;
    Colour colour{};
    double size = 0; ///< a pin's radius, in metres

    [[nodiscard]] Pen pen(double weight = 1) const;

    void pin(Vec2 at, double scale = 1) const;
    /// The bracket that shows a point to be fixed to the world. `away` leads into the wall.
    void mount(Vec2 at, Vec2 away) const;
    void rod(Vec2 a, Vec2 b) const;
    /// `rest` sets the number of turns, so that they spread as it stretches.
    void coil(Vec2 a, Vec2 b, double rest) const;
    /// Sags along `down` by as much as it is longer than the gap.
    void rope(Vec2 a, Vec2 b, double length, Vec2 down) const;
    /// A track along `axis`, with a stop at each end that is finite.
    void rail(Vec2 origin, Vec2 axis, double min, double max, double now) const;
    /// The range of an angle, and a needle at its value.
    void dial(Vec2 centre, double radius, double min, double max, double now) const;
    /// A round arrow, counter-clockwise if `sense` is above zero.
    void spin(Vec2 centre, double radius, double angle, double sense) const;
    void sheave(Vec2 centre, double radius, double angle) const;
    void crosshair(Vec2 at) const;
};

} // namespace fulcrum::render
