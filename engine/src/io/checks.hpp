// What the world asks of the property tables.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum {

// Each throws Error, naming the field, the value and the range, for a value that is out of range or
// not finite, min above max, a zero axis or a name that is not allowed. A body's check covers its
// shapes and forces. Outlines are checked by convexParts; handles, names that are taken and a
// custom joint's values by the world.
void validate(const WorldDef& def);
void validate(const BodyDef& def);
void validate(const JointDef& def);

// Each multiplies the fields for a change of world scale, with f = old S over new S. The world
// itself sees to a gear's ratio, phase and maxError, and to a custom joint's values.
void rescale(BodyDef& def, double f);
void rescale(JointDef& def, double f);

} // namespace fulcrum
