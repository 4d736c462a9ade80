// Text on its way to a terminal, which would obey the control codes in a name.
#pragma once

#include <string>
#include <string_view>

namespace fulcrum::host {

/// With each control code (C0, DEL and C1) written as `\u001b`, which inside a string of JSON or
/// C++ means what the code did.
std::string printable(std::string_view text);
/// The same, but line ends and tabs stay.
std::string printableLines(std::string_view text);

/// Prints `fulcrum: TEXT` to standard error, as one line.
void printMessage(std::string_view text);

} // namespace fulcrum::host
