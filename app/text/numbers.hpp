#pragma once

#include <string>
#include <string_view>

namespace fulcrum::render {

/// A number for the eye: about `digits` significant figures, and an exponent only when it is huge
/// or tiny. What is too small to matter shows as 0.
std::string shortNumber(double value, int digits = 4);
/// With a prefix where one helps: "1.2 kN", "5 mm".
std::string withPrefix(double value, std::string_view unit, int digits = 3);

} // namespace fulcrum::render
