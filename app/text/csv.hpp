#pragma once

#include <string>
#include <string_view>

namespace fulcrum::host {

/// A cell that a spreadsheet takes as text, and not as a formula or as two cells.
std::string csvText(std::string_view text);
/// In the fewest digits that read back the same. NaN is an empty cell.
std::string csvNumber(double number);

} // namespace fulcrum::host
