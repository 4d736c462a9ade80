// A table of numbers as a spreadsheet or Tracker saves it.
#pragma once

#include <string>
#include <vector>

namespace fulcrum::text {

struct CsvTable {
    static constexpr std::size_t mostBytes = std::size_t{16} << 20U;
    static constexpr std::size_t mostRows = 200'000;
    static constexpr std::size_t mostColumns = 256;

    struct Row {
        std::size_t number = 0; ///< from 1, as a spreadsheet shows it
        std::vector<std::string> cells{};
    };

    /// Those above the first row of numbers: titles, the header, units. Empty rows are in neither.
    std::vector<Row> head{};
    std::vector<Row> body{};
};

/// Cells may be parted by tabs, semicolons or commas. Throws Error with the cause.
CsvTable parseCsv(std::string_view bytes);

} // namespace fulcrum::text
