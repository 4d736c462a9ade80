#include "text/unicode.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>

namespace fulcrum::text {
namespace {

/// A stray byte is a character of its own, whose code is that byte.
struct Character {
    std::string_view bytes{};
    utf8proc_int32_t code = 0;
    bool valid = false;
};

Character firstOf(std::string_view text) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &code);
    return size > 0 ? Character{text.substr(0, size), code, true}
                    : Character{text.substr(0, 1), bytes[0]};
}

std::string withControlsEscaped(std::string_view text, bool keepsLines) {
    std::string out;
    while (!text.empty()) {
        const auto [bytes, code, valid] = firstOf(text);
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
        const auto [bytes, code, valid] = firstOf(text);
        std::array<utf8proc_uint8_t, 4> lower{};
        const utf8proc_ssize_t size = utf8proc_encode_char(utf8proc_tolower(code), lower.data());
        out += valid ? std::string(lower.begin(), lower.begin() + size) : bytes;
        text.remove_prefix(bytes.size());
    }
    return out;
}

std::string_view cutTo(std::string_view text, std::size_t bytes) {
    std::size_t end = 0;
    for (std::size_t next = 0; next <= bytes && next < text.size();) {
        next += firstOf(text.substr(next)).bytes.size();
        end = next <= bytes ? next : end;
    }
    return text.substr(0, end);
}

std::string printable(std::string_view text) { return withControlsEscaped(text, false); }

std::string printableLines(std::string_view text) { return withControlsEscaped(text, true); }

} // namespace fulcrum::text
