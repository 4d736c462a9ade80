// What the user has done to a scene's start. Edits outlive the world and the plugin's code, so they
// hold no handles: things go by the names that they have after the edits before.
#pragma once

#include "host/run/simulation.hpp"

namespace fulcrum::host {

/// A SetValue as it is typed, PATH=VALUE, since only a world can tell what type the value has.
struct Assignment {
    std::string path{};
    std::string value{};
    bool placed = false; ///< by moving something, which is building and not tuning
    bool operator==(const Assignment&) const = default;
};

/// A command with null for its handles, and the names of what they stand for.
struct NamedCommand {
    Command command{};
    std::vector<std::string> names{};
    bool operator==(const NamedCommand&) const = default;
};

/// Notes a save, and changes nothing. No edit is merged across it.
struct SaveMark {
    bool operator==(const SaveMark&) const = default;
};

using Edit = std::variant<Assignment, NamedCommand, SaveMark>;
/// In the order that they apply.
using Edits = std::vector<Edit>;

/// Null for an edit that is more than a tuned value.
const Assignment* tunedValue(const Edit& edit);
/// And not its setup, its variables or its plugin's parameters.
bool changesWorld(const Edit& edit);
bool onlyTuned(const Edits& edits);
/// Adds edits, in place of the earlier ones that they outdate.
void remember(Edits& edits, const Edits& added);
/// Those that no longer fit are taken out, and a sentence says why for each.
std::vector<std::string> applyEdits(Simulation& simulation, Edits& edits);

/// The tuned values before the first other edit. They are kept from one sitting to the next.
using Tuning = std::vector<Assignment>;
Tuning tuningIn(const Edits& edits);
/// By the scene's key.
using Tunings = std::map<std::string, Tuning, std::less<>>;
/// `theirs`, with the values that have changed from `before` to `mine`.
Tunings mergedTunings(Tunings before, Tunings mine, Tunings theirs);

} // namespace fulcrum::host
