#pragma once

extern "C" {
#include <b64/cdecode.h>
}

#include <cstdint>
#include <string>
#include <vector>

namespace fulcrum::formats {

/// It passes over any letter that is not of base64. The text must be under 2 GB.
inline std::vector<std::uint8_t> decodeBase64(std::string_view text) {
    std::string bytes(text.size() + 1, '\0');
    base64_decodestate state{};
    base64_init_decodestate(&state);
    const auto size =
        base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state);
    return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size)};
}

} // namespace fulcrum::formats
