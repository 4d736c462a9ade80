#pragma once

#include "host/run/simulation.hpp"

namespace fulcrum::host {

/// The scene's panel, with labels and ranges filled in. A control with a path that does not exist
/// is left out, and a sentence in `problems` says why. Throws Error if the plugin throws.
sdk::Panel completePanel(const Simulation& simulation, std::vector<std::string>& problems);

} // namespace fulcrum::host
