// What a level from another program may need before it can be played.
#pragma once

#include "host/run/key_bindings.hpp"

namespace fulcrum::sketch {

/// A floor just under all that moves, if there is nothing for that to land on or hang from.
std::optional<BodyDef> floorFor(const World& world);

/// The left and right arrows, to turn every wheel that a joint holds. None if there is no wheel.
std::vector<host::KeyBinding> arrowsForWheels(const World& world);

} // namespace fulcrum::sketch
