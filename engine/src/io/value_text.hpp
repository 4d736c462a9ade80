#pragma once

#include <fulcrum/property.hpp>

namespace fulcrum::io {

std::string vectorText(Vec2 vector);
/// From "#rrggbb".
std::optional<double> parseColour(std::string_view text);

} // namespace fulcrum::io
