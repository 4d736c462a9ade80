// Text is UTF-8. A file's name need not be, and a byte that is no part of a character stays as it
// is.
#pragma once

#include <string>
#include <string_view>

namespace fulcrum::text {

std::string lowered(std::string_view text);
/// As many of its first characters as fit in so many bytes.
std::string_view cutTo(std::string_view text, std::size_t bytes);

/// For a terminal, which would obey the control codes in a name: each (C0, DEL and C1) is written
/// as `\u001b`, which inside a string of JSON or C++ means what the code did.
std::string printable(std::string_view text);
/// The same, but line ends and tabs stay.
std::string printableLines(std::string_view text);

} // namespace fulcrum::text
