#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fulcrum::detail {

struct Token {
    enum class Kind : std::uint8_t {
        Number,
        Word, ///< a function, a unit, a constant or a body
        Name, ///< it has a dot or backquotes, and so is none of the language's own
        Sign,
        End
    };

    Kind kind = Kind::End;
    std::string text{}; ///< a sign in its plainest form, or a name without its backquotes
    double number = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The last is an End. Throws Error for what is no token.
std::vector<Token> tokensOf(std::string_view text);
/// Whether it reads as one Word or Name without backquotes.
bool isPlainName(std::string_view text);

} // namespace fulcrum::detail
