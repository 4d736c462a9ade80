#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fulcrum::render {

struct Size {
    int width = 0;
    int height = 0;
    friend bool operator==(Size, Size) = default;
};

struct Image {
    Size size{};
    std::vector<std::uint8_t> pixels{}; ///< red, green and blue, top row first
};

/// The bytes of a PNG file.
std::string encodePng(const Image& image);

} // namespace fulcrum::render
