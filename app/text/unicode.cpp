#include "text/unicode.hpp"

#include <fulcrum/text.hpp>

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>

namespace fulcrum::text {
namespace {

std::string withControlsEscaped(std::string_view text, bool keepsLines) {
    std::string out;
    while (!text.empty()) {
        const auto [bytes, decoded] = schema::firstCharacter(text);
        const std::int32_t code = decoded.value_or(static_cast<unsigned char>(bytes[0]));
        const bool layout = code == '\n' || code == '\t' || text.starts_with("\r\n");
        const bool escaped =
            utf8proc_category(code) == UTF8PROC_CATEGORY_CC && !(keepsLines && layout);
        out += escaped ? fmt::format("\\u{:04x}", code) : bytes;
        text.remove_prefix(bytes.size());
    }
    return out;
}

} // namespace

std::string lowered(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto [bytes, code] = schema::firstCharacter(text);
        std::array<utf8proc_uint8_t, 4> lower{};
        const utf8proc_ssize_t size =
            utf8proc_encode_char(utf8proc_tolower(code.value_or(0)), lower.data());
        out += code ? std::string(lower.begin(), lower.begin() + size) : bytes;
        text.remove_prefix(bytes.size());
    }
    return out;
}

std::string_view cutTo(std::string_view text, std::size_t bytes) {
    std::size_t end = 0;
    for (std::size_t next = 0; next <= bytes && next < text.size();) {
        next += schema::firstCharacter(text.substr(next)).bytes.size();
        end = next <= bytes ? next : end;
    }
    return text.substr(0, end);
}

std::string printable(std::string_view text) { return withControlsEscaped(text, false); }

std::string printableLines(std::string_view text) { return withControlsEscaped(text, true); }

} // namespace fulcrum::text
