#include "text/csv.hpp"

#include <fmt/core.h>

#include <cmath>

namespace fulcrum::text {
namespace {

std::string textCell(std::string_view text) {
    const bool formula = text.find_first_of("=+-@\t\r") == 0;
    if (!formula && text.find_first_of(",\"\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string cell = formula ? "\"'" : "\"";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell + '"';
}

} // namespace

std::string csvLine(const CsvRow& cells, std::string_view missing) {
    std::string line;
    for (const auto& cell : cells) {
        line += &cell == cells.data() ? "" : ",";
        if (const auto* number = std::get_if<double>(&cell)) {
            // Adding zero turns -0 into 0.
            line += std::isnan(*number) ? missing : fmt::format("{}", *number + 0.0);
        } else {
            line += textCell(std::get<std::string>(cell));
        }
    }
    return line + '\n';
}

} // namespace fulcrum::text
