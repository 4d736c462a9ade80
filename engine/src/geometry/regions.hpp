// The regions that a tangle of lines encloses. Cutting, inflating, untangling and tracing are all
// this one problem.
#pragma once

#include "geometry/planar.hpp"

namespace fulcrum::planar {

struct Border {
    Vec2 from{};
    Vec2 to{};
    bool wall = false; ///< it encloses nothing, but parts what is filled on both of its sides
};

/// Which winding numbers are filled.
enum class Fill : std::uint8_t { Odd, Positive };

struct Regions {
    std::vector<Outline> outlines{};
    std::vector<Outline> holes{};
};

void appendLoop(std::span<const Vec2> loop, std::vector<Border>& borders);

/// Borders other than walls must form closed loops. They may cross, touch and lie on each other.
Regions regionsOf(std::span<const Border> borders, Fill fill);
/// The same area, with walls added until it has no holes.
std::vector<Outline> holelessRegionsOf(std::vector<Border> borders, Fill fill);

} // namespace fulcrum::planar
