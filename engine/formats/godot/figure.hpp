// Godot's shapes, in its own terms, and what they become under a transform.
#pragma once

#include "godot/tree.hpp"

namespace fulcrum::formats::godot {

struct Figure {
    enum class Kind : std::uint8_t {
        Circle,
        Rectangle,
        Capsule, ///< upright
        Solid,
        Outline,
        Segment,
        Segments, ///< its points are in pairs
        Ray,
        HalfPlane, ///< its points are one on its edge, and its normal
    };

    Kind kind = Kind::Solid;
    Vec2 size{}; ///< overall, of the first three kinds
    std::vector<Vec2> points{};
};

/// Of a Shape2D. Throws Error for any other resource.
Figure figureOf(const Resource& shape, int version);
/// Of a CollisionShape2D or a CollisionPolygon2D.
Figure figureOf(const Node& node, Project& project, int version);

/// A transform as a rigid frame, whose y axis is the transform's, and what is left over.
struct Split {
    Vec2 origin{};
    double angle = 0;
    Affine stretch{};

    explicit Split(const Affine& transform);
};

/// Copies of `model` that fill a figure, whose frame lies at `place` in its body's.
/// Throws Error if it has no size.
std::vector<ShapeDef> shapesOf(const Figure& figure, const Affine& place, const ShapeDef& model,
                               Units units);

/// A part of a body as Godot weighs it, in pixels.
struct Lump {
    Vec2 origin{};     ///< of its shape, where all its mass is taken to be
    double area = 0;   ///< of its bounding box
    double spread = 0; ///< its inertia over its mass
};

std::vector<Lump> lumpsOf(const Figure& figure, const Affine& place);

} // namespace fulcrum::formats::godot
