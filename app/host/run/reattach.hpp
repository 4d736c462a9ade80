// Giving a joint another body, without anything jumping.
#pragma once

#include "host/run/command.hpp"

namespace fulcrum::host {

/// A joint's anchors, axis and angles are given in its bodies' frames. If `command` gives it
/// another body, these are the values to set next, with which they stay as they are in `world`.
std::vector<SetValue> refitAfter(const World& world, const SetValue& command);

} // namespace fulcrum::host
