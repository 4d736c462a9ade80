#include "common/code.hpp"

#include <algorithm>
#include <cmath>

namespace fulcrum::formats {
namespace {

constexpr std::size_t indentWidth = 4;
constexpr std::size_t commentWidth = 97;

/// Whether it is a control code, ends a line, or reverses how an editor shows one.
bool isUnsafe(std::int32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

} // namespace

std::string withOctalEscapes(std::string_view text) {
    const bool wellFormed = isUtf8(text);
    std::string out;
    for (std::size_t i = 0; i < text.size();) {
        const auto [bytes, code] = firstCharacter(text.substr(i));
        const bool trigraph = code == '?' && i > 0 && text[i - 1] == '?';
        const bool escaped = !code || isUnsafe(*code) || trigraph || (!wellFormed && code >= 0x80);
        for (const unsigned char byte : bytes) {
            out += escaped ? fmt::format("\\{:03o}", byte) : std::string(1, text[i]);
            ++i;
        }
    }
    return out;
}

void Code::put(std::string_view lines) {
    while (!lines.empty()) {
        const std::size_t end = std::min(lines.find('\n'), lines.size());
        text_.append(end > 0 ? indentWidth * depth_ : 0, ' ');
        text_ += lines.substr(0, end);
        text_ += '\n';
        lines.remove_prefix(std::min(end + 1, lines.size()));
    }
}

void Code::open(std::string_view head) {
    line("{}{}{{", head, head.empty() ? "" : " ");
    ++depth_;
}

void Code::close(std::string_view tail) {
    --depth_;
    line("}}{}", tail);
}

void Code::comment(std::string_view text, std::string_view hang) {
    const std::string safe = withOctalEscapes(text);
    std::string_view rest = safe;
    std::string_view lead;
    do {
        const std::size_t room = commentWidth - lead.size();
        const std::size_t gap = rest.size() > room ? rest.rfind(' ', room) : std::string_view::npos;
        const std::string_view part = trimmed(rest.substr(0, gap));
        // A backslash at the end would make the next line part of the comment.
        line("//{}{}{}{}", part.empty() ? "" : " ", lead, part, part.ends_with('\\') ? "." : "");
        rest = gap == std::string_view::npos ? "" : rest.substr(gap + 1);
        lead = hang;
    } while (!rest.empty());
}

std::string stringLiteral(std::string_view text) {
    std::string quoted;
    for (const char letter : text) {
        quoted += letter == '"' || letter == '\\' ? "\\" : "";
        quoted += letter;
    }
    return '"' + withOctalEscapes(quoted) + '"';
}

std::string identifierWords(std::string_view name) {
    constexpr std::size_t longest = 48;
    std::string words;
    bool gap = false;
    for (const char c : name.substr(0, longest)) {
        const bool plain =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (plain) {
            words += gap && !words.empty() ? "_" : "";
            words += c;
        }
        gap = !plain;
    }
    return words;
}

std::string capitalised(std::string word) {
    word.front() = static_cast<char>(word.front() - 'a' + 'A');
    return word;
}

std::string roundedText(double number) {
    constexpr double noise = 1e-9;
    if (std::abs(number) < noise) {
        return "0";
    }
    return std::abs(number) >= 1e7 && std::abs(number) < 1e15 ? fmt::format("{:.0f}", number)
                                                              : fmt::format("{:.7g}", number);
}

std::size_t columnsOf(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(
        text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

std::string padded(std::string_view text, std::size_t columns) {
    return std::string(text) + std::string(columns - std::min(columns, columnsOf(text)), ' ');
}

} // namespace fulcrum::formats
