#pragma once

#include <cstdint>
#include <string>

namespace fulcrum::host {

/// A sentence for the user.
struct Notice {
    enum class Level : std::uint8_t { Info, Warning, Error };

    Level level = Level::Info;
    std::string text{};
};

} // namespace fulcrum::host
