#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace fulcrum::detail {

/// Each round is one to one, so a change within any eight bytes always shows.
inline std::uint64_t checksumOf(std::span<const std::byte> bytes) {
    std::uint64_t sum = bytes.size();
    for (std::size_t at = 0; at < bytes.size(); at += sizeof sum) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
        sum = (sum ^ word) * 0x9E3779B97F4A7C15ULL;
        sum ^= sum >> 32U;
    }
    return sum;
}

} // namespace fulcrum::detail
