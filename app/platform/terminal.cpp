#include "platform/terminal.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdio>

namespace fulcrum::host {
namespace {

std::string withControlsEscaped(std::string_view text, bool keepsLines) {
    const auto isC1 = [](unsigned char byte) { return byte >= 0x80 && byte < 0xA0; };
    std::string out;
    int owed = 0; // bytes of the present UTF-8 character; a file's name need not be UTF-8
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text.size() > 1 && text[0] == '\xC2' && isC1(text[1])) {
            owed = 0;
            continue;
        }
        const auto byte = static_cast<unsigned char>(text[0]);
        const bool layout = byte == '\n' || byte == '\t' || text.starts_with("\r\n");
        if ((byte < ' ' && !(keepsLines && layout)) || byte == 0x7F || (isC1(byte) && owed <= 0)) {
            out += fmt::format("\\u{:04x}", byte);
        } else {
            out += text[0];
        }
        owed = (std::countl_one(byte) == 1 ? owed : std::countl_one(byte)) - 1;
    }
    return out;
}

} // namespace

std::string printable(std::string_view text) { return withControlsEscaped(text, false); }

std::string printableLines(std::string_view text) { return withControlsEscaped(text, true); }

void printMessage(std::string_view text) {
    std::fprintf(stderr, "fulcrum: %s\n", printable(text).c_str());
}

} // namespace fulcrum::host
