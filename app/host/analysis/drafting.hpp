// Help with writing a script: what is wrong with it, and what could come next.
#pragma once

#include "host/run/simulation.hpp"

namespace fulcrum::host {

/// Why each entry could not be enabled, or nothing for one that could.
struct ScriptFaults {
    std::vector<std::string> formulas{};
    std::vector<std::string> rules{};
};

/// Switches off the entries that do not bind. Throws Error for a fault that is no one entry's.
ScriptFaults disableFaulty(Script& script, const Simulation& simulation);
/// As if all its entries were enabled.
ScriptFaults faultsOf(Script script, const Simulation& simulation);
/// Gives `scene.FROM` another name, in all the entries that use it.
Script withRenamed(const Logic& logic, const Simulation& simulation, const std::string& from,
                   const std::string& to);

struct Completions {
    std::size_t from = 0;               ///< where the word that they replace begins
    std::vector<std::string> choices{}; ///< the likeliest first
};

/// For the word that `typed` ends with. With `onePath`, all of it is that word.
Completions completionsFor(const Simulation& simulation, std::string_view typed, bool onePath);

} // namespace fulcrum::host
