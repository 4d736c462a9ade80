// The sections `variables`, `formulas` and `rules`.
#pragma once

#include "host/run/script.hpp"
#include "host/sections/section_reader.hpp"

namespace fulcrum::host {

/// Throws Error, naming the place, for a section of the wrong form.
Script readScript(const SetupJson& root, double pixelsPerMetre, std::vector<std::string>& leftOut);
void writeScript(const Script& script, SetupJson& root);

} // namespace fulcrum::host
