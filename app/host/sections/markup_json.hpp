// The sections "marks" and "arrangement". Images are named from `folder`, unless that is empty.
#pragma once

#include "host/sections/markup.hpp"
#include "host/sections/section_reader.hpp"

namespace fulcrum::host {

/// Throws Error for a section of the wrong form. What rides on a missing body is left out.
Markup readMarkup(const World& world, const SetupJson& root, const std::filesystem::path& folder,
                  std::vector<std::string>& leftOut);
/// It leaves out what has gone.
void writeMarkup(const World& world, const Markup& markup, const std::filesystem::path& folder,
                 SetupJson& root);

} // namespace fulcrum::host
