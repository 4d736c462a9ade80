// A way into each parser of ours, for libFuzzer and for the seeded mutation test.
#pragma once

#include <span>
#include <string_view>

namespace fulcrum::fuzz {

struct Target {
    std::string_view name{}; ///< and its folder in tests/fuzz/seeds
    /// Returns false if the input is refused with an Error. Any other exception is a fault.
    bool (*takes)(std::string_view input) = nullptr;
};

std::span<const Target> targets();

} // namespace fulcrum::fuzz
