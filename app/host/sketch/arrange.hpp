// Moving, turning and resizing part of a scene, so that its joints still fit.
#pragma once

#include "host/document/editor.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum::sketch {

/// Moves the bodies of `chosen`, after scaling them about the pivot. A joint to a body that stays
/// is fitted anew: a pin goes with its body B, and a rod or a rope changes its length. Their ends
/// on the world come along only if the joint is in `chosen` too.
void transform(host::Editor& editor, const Compound& chosen, const Displacement& displacement,
               double scale = 1);

/// The edits that give a rod, a rope or a pulley `extra` metres. None for other kinds.
std::vector<host::SetValue> lengthened(const World& world, JointId joint, double extra);
/// What those edits measure: the distance between its anchors, or a pulley's whole rope.
double spanOf(const World& world, JointId joint);

/// Draws a body's point toward `target` without time passing, as far as its joints allow. What is
/// jointed to it comes along, but for locked bodies, and nothing collides. With `bends`, a
/// mechanism that nothing holds keeps its heaviest body still, and else it moves whole.
void pose(host::Editor& editor, BodyId body, Vec2 local, Vec2 target, bool bends = false);

/// Of the bodies, and of the anchors of the joints.
Bounds boundsOf(const World& world, const Compound& compound);
/// The moving bodies that a band touches, and the static ones and joints that lie wholly in it.
Compound enclosedBy(const World& world, const Bounds& band);

} // namespace fulcrum::sketch
