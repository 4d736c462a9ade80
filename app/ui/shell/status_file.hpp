#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// What the window shows now, as JSON, for a program that drives it. docs/testbed.md lists the
/// keys.
std::string statusText(Context& context, const Landmarks& landmarks, std::uint64_t drawn,
                       bool resting);

} // namespace fulcrum::ui
