// Giving a joint another body, without anything jumping.
#pragma once

#include "host/run/command.hpp"

namespace fulcrum::host {

/// A joint's anchors, axis and angles are given in its bodies' frames. If `command` gives it
/// another body, these are the values to set next, with which they stay as they are in `world`.
std::vector<SetValue> refitAfter(const World& world, const SetValue& command);

/// The edits that set both limits, in the order that never lets min pass max.
std::vector<SetValue> newLimits(const World& world, JointId joint, double min, double max);

} // namespace fulcrum::host
