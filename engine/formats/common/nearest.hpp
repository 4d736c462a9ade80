// The nearest thing to a scene that a Box2D can hold: version 2.4, version 3, or the 2.3 that is
// inside R.U.B.E. and GDevelop. Whatever is lost on the way becomes one of the job's notes.
#pragma once

#include "common/job.hpp"

namespace fulcrum::formats {

/// Stands for an open bound. A float can still be multiplied by a mass and a step rate.
inline constexpr double unbounded = 1e30;

struct Box2dBody {
    BodyId id{};
    /// Its shapes have scale 1, and its polygons are convex. Only a circle or a box has an offset,
    /// and only a box an angle. Capsules and rounded corners are left only for Box2D 3.
    BodyDef def{};
    std::vector<std::size_t> sources{}; ///< for each of those shapes, the one that it is part of
    bool ownMass = false;               ///< the shapes would not give the following
    double mass = 0;
    double inertia = 0; ///< about the centre
    Vec2 centre{};      ///< in its frame
};

Box2dBody nearestBody(Job& job, BodyId body);
/// Notes what a shape's surface does and the target's cannot, and gives it a filter that fits.
ShapeDef nearestSurface(Job& job, BodyId body, ShapeDef shape);
/// Whether lasting forces move it, which a Box2D forgets after each step.
bool isPushed(const BodyDef& def);
std::vector<Vec2> cornersOf(const ShapeDef& box);

struct Box2dJoint {
    JointId id{};
    /// Of a kind that the target has, and soft only if it can be. A pulley has min = max and its
    /// wheels on `ground`, and a servo joins the bodies' origins.
    JointDef def{};
};

/// Gears come last.
std::vector<Box2dJoint> nearestJoints(Job& job);
/// Box2D's word for such a joint's kind, such as "revolute".
std::string box2dType(const JointKind& kind);
bool usesGround(const std::vector<Box2dJoint>& joints);
/// The lengths of such a pulley's sides.
std::array<double, 2> pulleySides(const World& world, const JointDef& def);
/// Notes the mechanisms that an iterative solver cannot hold together.
void noteStretching(Job& job, const std::vector<Box2dJoint>& joints);

} // namespace fulcrum::formats
