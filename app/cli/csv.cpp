#include "cli/csv.hpp"

#include "platform/terminal.hpp"
#include "text/csv.hpp"

#include <fmt/core.h>

#include <iterator>

namespace fulcrum::cli {

void printCsvHeader(std::span<const std::string> cells) {
    std::string line;
    for (const std::string& cell : cells) {
        line += (&cell == cells.data() ? "" : ",") + host::csvText(cell);
    }
    fmt::print("{}\n", host::printableLines(line));
}

void printCsvRow(std::span<const double> cells) {
    std::string line;
    for (const double cell : cells) {
        // Adding zero turns -0 into 0.
        fmt::format_to(std::back_inserter(line), "{}{}", line.empty() ? "" : ",", cell + 0.0);
    }
    fmt::print("{}\n", line);
}

} // namespace fulcrum::cli
