// The geometry of an object, and the shapes that it makes once it is placed.
#pragma once

#include "tiled/element.hpp"

namespace fulcrum::formats::tiled {

/// Takes p to origin + p.x across + p.y down.
struct Affine {
    Vec2 across{1, 0};
    Vec2 down{0, 1};
    Vec2 origin{};

    static Affine moving(Vec2 by) { return {.origin = by}; }
    static Affine scaling(Vec2 by) { return {.across = {by.x, 0}, .down = {0, by.y}}; }
    /// Clockwise, as y is down. Exact at quarter turns.
    static Affine turning(double angleInDegrees);

    [[nodiscard]] Vec2 direction(Vec2 p) const { return p.x * across + p.y * down; }
    Vec2 operator()(Vec2 p) const { return origin + direction(p); }
    /// `first`, and then this.
    Affine operator*(const Affine& first) const {
        return {direction(first.across), direction(first.down), (*this)(first.origin)};
    }
};

/// In pixels, from the object's own (x, y), before its rotation.
struct Figure {
    enum class Kind : std::uint8_t { Marker, Rectangle, Ellipse, Capsule, Polygon, Polyline };

    Kind kind = Kind::Marker;
    Vec2 size{};
    std::vector<Vec2> points{};
};

/// `pattern` is the object of its template, which gives all that it does not. It may be missing.
Figure figureOf(const Element& object, const Element& pattern = {});

/// Only their geometry is set. Throws Error, with the cause, for an outline that is no shape.
std::vector<ShapeDef> shapesOf(const Figure& figure, const Affine& toMetres);

} // namespace fulcrum::formats::tiled
