#pragma once

#include <fulcrum/math.hpp>

#include <span>

namespace fulcrum::detail {

/// rotation() of each angle, two at a time, with the same bits.
void findRotations(std::span<const double> angles, Rotation* rotations);

} // namespace fulcrum::detail
