// Changes to several bodies and their joints at once. Each is one edit, and keeps their handles.
#pragma once

#include "host/document/editor.hpp"

namespace fulcrum::sketch {

/// From left to right about their middle, with all that is jointed to them, and its marks.
void mirror(host::Editor& editor, const std::vector<BodyId>& bodies);

/// The first takes the others' shapes, mass, forces, joints and marks.
void merge(host::Editor& editor, const std::vector<BodyId>& bodies);

enum class Holding : std::uint8_t {
    Springs, ///< give under a load, and come back
    Motors,  ///< hold exactly, and stay where a larger load leaves them
};

/// Makes pivots keep their present angles, with a strength to suit the figure's weight. They are
/// the chosen ones, or else those of the chosen bodies but for wheels' axles. Returns how many.
std::size_t holdPose(host::Editor& editor, const Compound& chosen, Holding holding);

} // namespace fulcrum::sketch
