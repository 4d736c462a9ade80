// The conditions and actions that test and set variables.
#pragma once

#include "io/import/gdevelop_events.hpp"

namespace fulcrum::io::gdevelop {

/// Whether a condition holds, or nothing if it is not about variables. A condition on an object
/// narrows the scope's picks. Throws Error if only the running game could tell.
std::optional<bool> testVariables(const Instruction& condition, bool inverted, Scope& scope);
/// Whether the action was one that sets a variable.
bool setVariables(const Instruction& action, Scope& scope);

} // namespace fulcrum::io::gdevelop
