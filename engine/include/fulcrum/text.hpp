// How the engine words numbers, names and mistakes, for a file format to do likewise.
#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fulcrum::schema {

struct Character {
    std::string_view bytes{};
    std::optional<std::int32_t> code{}; ///< unset for a byte that is not UTF-8, or for no text
};

Character firstCharacter(std::string_view text);

/// The text of each item, with `separator` between them.
template <class Items, class Text = std::identity>
std::string joined(const Items& items, const Text& textOf = {}, std::string_view separator = ", ") {
    std::string out;
    std::string_view before;
    for (const auto& item : items) {
        out.append(before).append(textOf(item));
        before = separator;
    }
    return out;
}

/// Nothing unless all the text is one such number. A whole number may be given a base.
template <class Number, class... Base>
std::optional<Number> numberFrom(std::string_view text, Base... base) {
    Number number{};
    const char* const end = std::to_address(text.end());
    const auto result = std::from_chars(std::to_address(text.begin()), end, number, base...);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

/// The shortest text that reads back as the same number.
std::string numberText(double number);
/// From "#rrggbb".
std::optional<double> parseColour(std::string_view text);
/// As a JSON string.
std::string jsonString(std::string_view text);
/// A user's text inside a message: quoted, on one line, and cut short if it is long.
std::string cited(std::string_view text);
std::string_view trimmed(std::string_view text);
bool isUtf8(std::string_view text);
/// "a, b or c".
std::string alternatives(std::span<const std::string> names);
/// `; did you mean "x"?` with the nearest of `names`, or nothing if none is near.
std::string suggestion(std::string_view wrong, std::span<const std::string> names);

} // namespace fulcrum::schema
