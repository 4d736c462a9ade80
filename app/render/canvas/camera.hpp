#pragma once

#include <fulcrum/math.hpp>

namespace fulcrum::render {

/// Maps the world to the screen, whose origin is top left with y down. All in double, so that the
/// picture is as steady far from the origin as near it.
struct Camera {
    Vec2 centre{};                    ///< the world point in the middle of `area`
    double zoom = 50;                 ///< screen points per metre
    Vec2 stretch{1, 1};               ///< from unequal world scales; its product is 1
    Bounds area{{0, 0}, {1280, 800}}; ///< the part of the screen that shows the world

    [[nodiscard]] Vec2 toScreen(Vec2 point) const;
    [[nodiscard]] Vec2 toWorld(Vec2 screen) const;
    [[nodiscard]] Bounds visible() const;

    /// Drags the world by a distance on the screen.
    void pan(Vec2 screenDelta);
    /// Keeps the world point under `screen` where it is.
    void zoomAt(Vec2 screen, double factor);
    /// Fits `bounds` into `room`, a part of `area`.
    void frame(const Bounds& bounds, const Bounds& room);
};

/// The least of 1, 2, 5, 10, 20… (or their tenths) that is `value` or more.
double roundUpNicely(double value);

} // namespace fulcrum::render
