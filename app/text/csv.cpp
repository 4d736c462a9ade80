#include "text/csv.hpp"

#include <fmt/core.h>

#include <cmath>

namespace fulcrum::host {

std::string csvText(std::string_view text) {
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

std::string csvNumber(double number) {
    // Adding zero turns -0 into 0.
    return std::isnan(number) ? "" : fmt::format("{}", number + 0.0);
}

} // namespace fulcrum::host
