#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fulcrum::text {

using CsvRow = std::vector<std::variant<std::string, double>>;

/// With its line end. A spreadsheet takes text as text, and not as a formula or as two cells.
/// Numbers have the fewest digits that read back the same, and NaN is written as `missing`.
std::string csvLine(const CsvRow& cells, std::string_view missing = {});

} // namespace fulcrum::text
