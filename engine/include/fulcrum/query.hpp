// Questions about a world as it stands: what is here, what is in the way, what is near.
// None changes the world, so they may run on many threads at once. A point, size or travel that is
// not finite throws Error. A list names each shape once, in an order that every run repeats.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum {

/// Which shapes a query sees. By default, every solid shape that can collide with something.
struct QueryFilter {
    /// The query meets a shape as a shape with these would: see filtersMeet.
    std::uint32_t layers = allLayers;
    std::uint32_t masks = allLayers;
    std::int32_t group = 0;
    bool bypassLayers = false; ///< see shapes whatever their layers, masks and group

    bool sensors = false;
    bool fluids = false;
    bool dynamicBodies = true;
    bool staticBodies = true;
    bool kinematicBodies = true;
    BodyId except{};                       ///< such as the body that casts the ray
    std::function<bool(ShapeId)> accept{}; ///< has the last word, if set

    /// For picking: every shape, sensors and fluids too.
    static QueryFilter everything() {
        return {.bypassLayers = true, .sensors = true, .fluids = true};
    }
    /// The solid shapes that `shape` could collide with.
    static QueryFilter like(const ShapeDef& shape) {
        return {.layers = shape.layers, .masks = shape.masks, .group = shape.group};
    }
};

// Overlaps, in order of handle. Touching counts.

std::vector<ShapeId> shapesAt(const World& world, Vec2 point, const QueryFilter& filter = {});
std::vector<ShapeId> shapesIn(const World& world, const Bounds& box,
                              const QueryFilter& filter = {});
/// Those that `shape` would overlap on a body at `pose`. Only its geometry and placing count.
std::vector<ShapeId> shapesOverlapping(const World& world, const ShapeDef& shape, const Pose& pose,
                                       const QueryFilter& filter = {});
/// Those of other bodies that any shape of `body` overlaps.
std::vector<ShapeId> shapesOverlapping(const World& world, BodyId body,
                                       const QueryFilter& filter = {});
/// The bodies of some shapes, each once, in order of handle.
std::vector<BodyId> bodiesOf(std::span<const ShapeId> shapes);

// Casts. Lists are nearest first. A ray does not hit a shape that it starts inside. A shape that
// starts in touch with another hits it at once if it moves further in, and otherwise not at all.

struct CastHit {
    ShapeId shape{};
    Vec2 point{};        ///< on the shape that was hit
    Vec2 normal{};       ///< out of that shape
    double fraction = 0; ///< of the travel, 0 to 1
    double distance = 0; ///< travelled
};

/// The first shape on the way from `origin` to `origin + travel`.
std::optional<CastHit> castRay(const World& world, Vec2 origin, Vec2 travel,
                               const QueryFilter& filter = {});
std::vector<CastHit> castRayAll(const World& world, Vec2 origin, Vec2 travel,
                                const QueryFilter& filter = {});
/// The first shape that `shape` meets as it moves from `pose` by `travel`, without turning.
std::optional<CastHit> castShape(const World& world, const ShapeDef& shape, const Pose& pose,
                                 Vec2 travel, const QueryFilter& filter = {});
std::vector<CastHit> castShapeAll(const World& world, const ShapeDef& shape, const Pose& pose,
                                  Vec2 travel, const QueryFilter& filter = {});

// Distances

struct BodySeparation {
    ShapeId a{};
    ShapeId b{};
    Separation separation{};
};

/// Between the nearest shapes of two bodies, whatever their filters. Unset if one has no shapes.
std::optional<BodySeparation> separationOf(const World& world, BodyId a, BodyId b);

struct NearestShape {
    ShapeId shape{};
    Vec2 point{};        ///< on its surface
    Vec2 normal{};       ///< out of it
    double distance = 0; ///< below zero inside it
};

/// The shape whose surface is nearest, within `reach`. From inside several, the one it is deepest
/// in.
std::optional<NearestShape> nearestShape(const World& world, Vec2 point, double reach = infinity,
                                         const QueryFilter& filter = {});

/// The shape that a click at `point` means, or the nearest within `reach`. Where several lie under
/// it, solids win over sensors and fluids, then dynamic bodies over others, then the smallest.
std::optional<ShapeId> pickShape(const World& world, Vec2 point, double reach = 0,
                                 const QueryFilter& filter = QueryFilter::everything());

} // namespace fulcrum
