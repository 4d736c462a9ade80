// Larger edits of a running world. One that throws Error has changed nothing.
#pragma once

#include <fulcrum/query.hpp>

namespace fulcrum {

/// A body's mass, inertia and centre in its own frame, as they are when it is free to move.
/// Throws Error if no world would take the body.
BodyState massProperties(BodyDef def);

/// Moves a body's origin to its centre of mass. Its shapes, joints and forces stay where they are,
/// and so does its motion.
void align(World& world, BodyId body);

/// Gives a capsule a new length between its ends. Joints keep their places along it, and its
/// mechanism closes again. Throws Error if that cannot close.
void setBarLength(World& world, ShapeId capsule, double length);

/// Sets the velocities that carry a kinematic body's origin to `position`, and turn it to `angle`,
/// in the next step. Unlike a teleport, that pushes and carries what it touches.
void driveTo(World& world, BodyId body, Vec2 position, double angle);

/// Cuts a body wherever the segment from `from` to `to` passes right through one of its shapes.
/// Returns the pieces, largest first, or nothing if the body is still in one piece and so
/// unchanged. The largest keeps the handle and the name; the others are named `NAME-2`, `NAME-3`
/// and so on. Mass, momentum and angular momentum are kept, and each joint and named force goes to
/// the piece at its anchor. A curved shape that is cut becomes a polygon of the same mass.
std::vector<BodyId> cut(World& world, BodyId body, Vec2 from, Vec2 to);
/// Cuts every dynamic body that the filter sees, and returns all of their pieces.
std::vector<BodyId> cutAll(World& world, Vec2 from, Vec2 to, const QueryFilter& filter = {});

struct Explosion {
    Vec2 position{};
    double radius = 1;  ///< of its full strength
    double falloff = 1; ///< the further distance over which it fades to nothing
    /// N s for each metre of a body's width, as seen from `position`. Below zero it pulls.
    double impulsePerLength = 1;
    bool shielding = false; ///< a body behind another that the filter sees is spared
    QueryFilter filter{};
};

/// Pushes the dynamic bodies in reach, each at its nearest point, and returns them.
std::vector<BodyId> explode(World& world, const Explosion& explosion);

/// Bodies and the joints that hold them, to be copied, moved or removed as one.
struct Compound {
    std::vector<BodyId> bodies{};
    std::vector<JointId> joints{};
    friend bool operator==(const Compound&, const Compound&) = default;
};

/// A turn about `pivot`, and then a shift.
struct Displacement {
    Vec2 shift{};
    double angle = 0;
    Vec2 pivot{};
    friend bool operator==(const Displacement&, const Displacement&) = default;
};

/// These bodies, with the joints that involve no other body but `ground`.
Compound compoundOf(const World& world, std::span<const BodyId> bodies);
/// A body, and every body that joints connect to it without passing through a static one.
Compound mechanismOf(const World& world, BodyId body);

/// Adds a copy, whose joints hold the new bodies, and returns it in the same order. Anchors on
/// `ground` move with it. A name that is taken gets `-2`, `-3` and so on. `source` may be `world`.
Compound copy(World& world, const World& source, const Compound& compound,
              const Displacement& displacement = {});
/// Moves the bodies, with their velocities and their anchors on `ground`, without straining a
/// joint.
void displace(World& world, const Compound& compound, const Displacement& displacement);
/// Removes the joints and bodies that are still there.
void remove(World& world, const Compound& compound);

/// `name` if no body or joint has it, or else the first free one of `name-2`, `name-3` and so on.
/// A name that already ends so counts on from there.
std::string freeName(const World& world, std::string_view name);

} // namespace fulcrum
