#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fulcrum::text {

struct ChangedLine {
    enum class Kind : std::uint8_t { Same, Removed, Added };

    Kind kind = Kind::Same;
    std::size_t number = 0; ///< from 1, in the text that has it, or else the old one
    std::string text{};
};

/// The lines that differ, each run of them after the nearest heading or other line above it. A
/// line that is too long to read, as in JSON with no line ends, is taken a value at a time.
std::vector<ChangedLine> changedLines(std::string_view before, std::string_view after);

} // namespace fulcrum::text
