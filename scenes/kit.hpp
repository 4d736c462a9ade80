// What the scenes share: a palette, the subject groups, and short ways to build common things.
#pragma once

#include <fulcrum/world.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace fulcrum::kit {

/// Mid tones, as 0xRRGGBB, which read on the dark theme and on the light one.
namespace palette {
inline constexpr std::uint32_t blue = 0x5B9BD5;
inline constexpr std::uint32_t teal = 0x45B5AA;
inline constexpr std::uint32_t green = 0x7CB86A;
inline constexpr std::uint32_t amber = 0xE3AE4B;
inline constexpr std::uint32_t orange = 0xE58A52;
inline constexpr std::uint32_t red = 0xDB6B68;
inline constexpr std::uint32_t violet = 0x9A86D6;
inline constexpr std::uint32_t wood = 0xBE9668;
inline constexpr std::uint32_t steel = 0x93A1B3;
inline constexpr std::uint32_t slate = 0x687486; ///< for what does not move

/// A colour for each of a row of like things.
constexpr std::uint32_t series(int index) {
    constexpr std::array colours{blue, teal, green, amber, orange, red, violet};
    return colours[static_cast<std::size_t>(index) % colours.size()];
}
} // namespace palette

/// A subject in the scene list. A scene's order is its group's, plus its place in the group.
struct Group {
    const char* name;
    int order;
};

namespace groups {
inline constexpr Group tour{"First tour", 0};
inline constexpr Group loads{"Heavy loads", 100};
inline constexpr Group joints{"More joints", 200};
inline constexpr Group tangles{"Heaps and tangles", 250};
inline constexpr Group forces{"Forces and motion", 300};
inline constexpr Group bodies{"Bodies and shapes", 400};
inline constexpr Group games{"Game mechanics", 500};
inline constexpr Group benchmarks{"Benchmarks", 600};
} // namespace groups

/// "plank" and 3 give "plank3".
inline std::string numbered(std::string_view stem, int number) {
    return std::string(stem) + std::to_string(number);
}

// Shapes. Each keeps all but the geometry of `like`: `box({1, 2}, {.friction = 0.8})`.

inline ShapeDef shaped(Geometry geometry, ShapeDef like = {}) {
    like.geometry = std::move(geometry);
    return like;
}
inline ShapeDef box(Vec2 size, ShapeDef like = {}) { return shaped(Box{size}, std::move(like)); }
inline ShapeDef disc(double radius, ShapeDef like = {}) {
    return shaped(Circle{radius}, std::move(like));
}
inline ShapeDef rod(Vec2 a, Vec2 b, double radius, ShapeDef like = {}) {
    return shaped(Capsule{a, b, radius}, std::move(like));
}
inline ShapeDef polygon(std::vector<Vec2> vertices, ShapeDef like = {}) {
    return shaped(Polygon{std::move(vertices)}, std::move(like));
}
/// A box between two corners.
inline ShapeDef slab(Vec2 low, Vec2 high, ShapeDef like = {}) {
    like.offset = lerp(low, high, 0.5);
    return box(high - low, std::move(like));
}

// Bodies

/// Adds a body that keeps the other fields of `like`: `addBody(..., {.mass = 40})`.
inline BodyId addBody(World& world, std::string name, Vec2 position, std::uint32_t colour,
                      std::vector<ShapeDef> shapes, BodyDef like = {}) {
    like.name = std::move(name);
    like.position = position;
    like.colour = colour;
    like.shapes = std::move(shapes);
    return world.add(like);
}

/// Adds a static body at the origin, so its shapes are given in world coordinates.
inline BodyId addScenery(World& world, std::string name, std::vector<ShapeDef> shapes) {
    return addBody(world, std::move(name), {}, palette::slate, std::move(shapes),
                   {.type = BodyType::Static});
}

inline constexpr double wallThickness = 0.3;

/// Adds `floor`, whose top is at y = 0.
inline BodyId addFloor(World& world, double left, double right, ShapeDef like = {.friction = 0.6}) {
    return addScenery(world, "floor", {slab({left, -wallThickness}, {right, 0}, std::move(like))});
}

enum class Lid : std::uint8_t { Open, Closed };

/// Adds `walls`, round the outside of `inside`. Shape 0 is the floor.
inline BodyId addPen(World& world, const Bounds& inside, Lid lid = Lid::Open,
                     const ShapeDef& like = {.friction = 0.6}, double thickness = wallThickness) {
    const Bounds outside = inside.padded(thickness);
    std::vector shapes{slab(outside.min, {outside.max.x, inside.min.y}, like),
                       slab({outside.min.x, inside.min.y}, {inside.min.x, inside.max.y}, like),
                       slab({inside.max.x, inside.min.y}, {outside.max.x, inside.max.y}, like)};
    if (lid == Lid::Closed) {
        shapes.push_back(slab({outside.min.x, inside.max.y}, outside.max, like));
    }
    return addScenery(world, "walls", std::move(shapes));
}

// Joints

/// Adds a joint that keeps the other fields of `like`: `join(..., {.stiff = false})`.
inline JointId join(World& world, std::string name, JointKind kind, BodyId a, BodyId b,
                    JointDef like = {}) {
    like.name = std::move(name);
    like.kind = std::move(kind);
    like.bodyA = a;
    like.bodyB = b;
    return world.add(like);
}

/// Pins two bodies together at a point of the world. They pass through each other.
inline JointId pin(World& world, std::string name, BodyId a, BodyId b, Vec2 at,
                   const Pivot& pivot = {}) {
    return join(world, std::move(name), pivot, a, b, {.anchor = at, .ignore = true});
}

// A user may delete anything, or change a joint's kind, so hooks reach things by name.

/// A body's state, unless it has gone.
inline std::optional<BodyState> bodyNamed(const World& world, std::string_view name) {
    const auto body = world.findBody(name);
    return body ? std::optional(world.state(*body)) : std::nullopt;
}

/// A joint's state, unless it has gone.
inline std::optional<JointState> jointNamed(const World& world, std::string_view name) {
    const auto joint = world.findJoint(name);
    return joint ? std::optional(world.state(*joint)) : std::nullopt;
}

/// A joint's own fields, or null if it has gone or is now of another kind.
template <class Kind> const Kind* kindNamed(const World& world, std::string_view name) {
    const auto joint = world.findJoint(name);
    return joint ? std::get_if<Kind>(&world.def(*joint).kind) : nullptr;
}

/// Changes a joint's own fields, if it is still there. No change is no edit, so it wakes nothing.
template <class Kind, class Change>
void retune(World& world, std::string_view name, const Change& change) {
    const auto joint = world.findJoint(name);
    if (!joint) {
        return;
    }
    JointDef def = world.def(*joint);
    if (auto* kind = std::get_if<Kind>(&def.kind)) {
        change(*kind);
        if (def != world.def(*joint)) {
            world.set(*joint, def);
        }
    }
}

} // namespace fulcrum::kit
