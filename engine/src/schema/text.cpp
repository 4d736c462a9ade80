#include <fulcrum/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

namespace fulcrum::schema {
namespace {

constexpr std::size_t longestCitation = 60;

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

char lowered(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions, changes and swaps of neighbours, whatever the case.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = lowered(a[i - 1]) == lowered(b[j - 1]) ? 0 : 1;
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        older.swap(last);
        last.swap(row);
    }
    return last.back();
}

/// The length of the well-formed character that `text` starts with, or 0.
std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        return 1;
    }
    if (size == 1 || size > 4 || size > text.size()) {
        return 0;
    }
    unsigned code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if (!continuesCharacter(byte)) {
            return 0;
        }
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool overlong = code < 0x80 || (size > 2 && code < 0x800) || (size > 3 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? 0 : size;
}

} // namespace

std::string numberText(double number) { return number == 0 ? "0" : fmt::format("{}", number); }

std::string jsonString(std::string_view text) {
    std::string out = "\"";
    while (!text.empty()) {
        const std::size_t size = characterLength(text);
        const char first = text.front();
        if (size == 0) {
            out += "\uFFFD";
        } else if (first == '"' || first == '\\') {
            out += {'\\', first};
        } else if (first == '\n') {
            out += "\\n";
        } else if (static_cast<unsigned char>(first) < 0x20) {
            out += fmt::format("\\u{:04x}", static_cast<unsigned char>(first));
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return out + '"';
}

std::string cited(std::string_view text) {
    if (text.size() <= longestCitation) {
        return jsonString(text);
    }
    std::size_t end = longestCitation;
    while (end > 0 && continuesCharacter(text[end])) {
        --end;
    }
    return jsonString(std::string(text.substr(0, end)) + "...");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = characterLength(text);
        if (size == 0) {
            return false;
        }
        text.remove_prefix(size);
    }
    return true;
}

std::string alternatives(std::span<const std::string> names) {
    std::string out;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            out += i + 1 < names.size() ? ", " : " or ";
        }
        out += names[i];
    }
    return out;
}

std::string suggestion(std::string_view wrong, std::span<const std::string> names) {
    if (wrong.size() > longestCitation) {
        return {};
    }
    std::size_t best = std::max<std::size_t>(2, (wrong.size() + 1) / 2) + 1;
    std::string_view nearest;
    for (const std::string& name : names) {
        if (name.empty() || name.size() > 2 * longestCitation) {
            continue;
        }
        std::size_t distance = editDistance(wrong, name);
        if (wrong.size() >= 3 && name.starts_with(wrong)) { // an abbreviation
            distance = std::min<std::size_t>(distance, 2);
        }
        if (distance < best && distance < std::max(wrong.size(), name.size())) {
            best = distance;
            nearest = name;
        }
    }
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", cited(nearest));
}

} // namespace fulcrum::schema
