#pragma once

#include <span>
#include <string>

namespace fulcrum::cli {

/// Prints a header line, quoting the cells that need it.
void printCsvHeader(std::span<const std::string> cells);
/// Prints numbers in the fewest digits that read back the same.
void printCsvRow(std::span<const double> cells);

} // namespace fulcrum::cli
