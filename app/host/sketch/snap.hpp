// Where a point of the pointer lands, and what it lands on.
#pragma once

#include "text/numbers.hpp"

#include <fulcrum/query.hpp>

namespace fulcrum::sketch {

using text::tidy;

/// The nearest multiple of `step`. A step of 0 leaves it as it is.
double rounded(double value, double step);
Vec2 rounded(Vec2 point, double step);
/// To two significant figures, for a default that the user will read.
double roughly(double value);

struct Snapping {
    double reach = 0; ///< of centres and corners, in metres
    double grid = 0;  ///< its step; 0 is none
    bool centres = true;
    bool corners = true;
    std::function<bool(BodyId)> passOver{}; ///< such as what is being moved
};

struct Snapped {
    enum class To : std::uint8_t { Grid, Centre, Corner };

    Vec2 point{};
    To to = To::Grid;
    BodyId body{}; ///< whose centre or corner it is
};

/// The nearest centre of mass, corner or pin in reach, or else the grid.
Snapped snap(const World& world, Vec2 point, const Snapping& snapping);

/// A shape's vertices or ends, in its body's frame.
std::vector<Vec2> cornersOf(const ShapeDef& shape);
Vec2 shapeToBody(const ShapeDef& shape, Vec2 point);
Vec2 bodyToShape(const ShapeDef& shape, Vec2 point);

/// A point that stays on its body, so that a gesture can span steps.
struct Spot {
    BodyId body = ground;
    Vec2 local{};
    BodyId under = ground; ///< another body at that point

    [[nodiscard]] Vec2 point(const World& world) const { return world.toWorld(body, local); }
};

/// The body is the one under `pointer`, and the point is where that has snapped to.
Spot spotAt(const World& world, Vec2 pointer, const Snapped& snapped, double reach,
            const std::function<bool(BodyId)>& passOver = {});

} // namespace fulcrum::sketch
