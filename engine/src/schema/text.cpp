#include <fulcrum/text.hpp>

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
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

} // namespace

Character firstCharacter(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    return size > 0 ? Character{text.substr(0, size), code} : Character{text.substr(0, 1)};
}

std::string numberText(double number) { return number == 0 ? "0" : fmt::format("{}", number); }

std::string jsonString(std::string_view text) {
    std::string out = "\"";
    while (!text.empty()) {
        const auto [bytes, code] = firstCharacter(text);
        if (!code) {
            out += "\uFFFD";
        } else if (code == '"' || code == '\\') {
            out += {'\\', bytes.front()};
        } else if (code < 0x20) {
            out += code == '\n' ? "\\n" : fmt::format("\\u{:04x}", *code);
        } else {
            out += bytes;
        }
        text.remove_prefix(bytes.size());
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
    for (Character next = firstCharacter(text); next.code; next = firstCharacter(text)) {
        text.remove_prefix(next.bytes.size());
    }
    return text.empty();
}

std::string alternatives(std::span<const std::string> names) {
    return names.size() < 2 ? joined(names)
                            : joined(names.first(names.size() - 1)) + " or " + names.back();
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
