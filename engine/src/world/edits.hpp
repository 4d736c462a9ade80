// Adding, changing and removing bodies and joints. Each checks all that can fail before it changes
// anything.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Each throws Error for a handle that is not this world's, or no longer.
std::uint32_t indexOf(const State& state, BodyId body);
std::uint32_t indexOf(const State& state, JointId joint);
/// As indexOf, but also refuses `ground`.
std::uint32_t editableIndexOf(const State& state, BodyId body);

/// Such as `body "bob"`, or `joint 7` for one with no name.
std::string describeBody(const State& state, std::uint32_t body);
std::string describeJoint(const State& state, std::uint32_t joint);

/// Throws Error if something has the name already, unless it is `own`.
void checkNameFree(const State& state, const std::string& name, const std::string& own);
void rename(State& state, const std::string& from, const std::string& to, NamedThing thing);

BodyId addBody(State& state, const BodyDef& def);
BodyDef currentDef(const State& state, std::uint32_t index);
void setBody(State& state, std::uint32_t index, const BodyDef& def);
void removeBody(State& state, std::uint32_t index);
Pose originOf(const State& state, std::uint32_t index);
void teleportBody(State& state, std::uint32_t index, Vec2 position, double angle);
/// After a change of velocity.
void stirBody(State& state, std::uint32_t index);
/// After a change of its mass or its centre.
void wakeJoined(State& state, std::uint32_t body);

/// `shape` is a place in the body's list.
ShapeHandle addShape(State& state, std::uint32_t body, const ShapeDef& def);
void setShape(State& state, std::uint32_t body, std::uint32_t shape, const ShapeDef& def);
void removeShape(State& state, std::uint32_t body, std::uint32_t shape);

/// The joint that a def asks for, with all defaults filled in, and not yet in the world.
Joint draft(const State& state, const JointDef& def);
/// Puts a joint last in the lists of its bodies.
void attach(State& state, std::uint32_t index);
JointId addJoint(State& state, const JointDef& def);
void setJoint(State& state, std::uint32_t index, const JointDef& def);
void removeJoint(State& state, std::uint32_t index);

/// Changes every size for a new world scale, with f = old S over new S.
void rescaleWorld(State& state, double f);

} // namespace fulcrum::detail
