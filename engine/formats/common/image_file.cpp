// An image's size, from its header alone.
#include "common/import.hpp"

#include <fstream>

namespace fulcrum::formats {
namespace {

/// Big-endian, and 0 past the end of the file.
std::uint32_t takeBytes(std::istream& stream, int count) {
    std::uint32_t number = 0;
    for (int i = 0; i < count; ++i) {
        number = (number << 8U) | (static_cast<std::uint32_t>(stream.get()) & 0xFFU);
    }
    return stream ? number : 0;
}

Vec2 pngSize(std::istream& stream) {
    constexpr std::uint32_t headerChunk = 0x49484452; // "IHDR"
    stream.seekg(12);
    if (takeBytes(stream, 4) != headerChunk) {
        return {};
    }
    const double width = takeBytes(stream, 4);
    return {width, static_cast<double>(takeBytes(stream, 4))};
}

/// Walks the segments to the one that starts a frame.
Vec2 jpegSize(std::istream& stream) {
    while (takeBytes(stream, 1) == 0xFF) {
        std::uint32_t marker = 0xFF;
        while (marker == 0xFF) {
            marker = takeBytes(stream, 1);
        }
        const std::uint32_t size = takeBytes(stream, 2);
        const bool holdsTables = marker == 0xC4 || marker == 0xC8 || marker == 0xCC;
        if ((marker & 0xF0U) == 0xC0 && !holdsTables) {
            takeBytes(stream, 1); // bits in a sample
            const double height = takeBytes(stream, 2);
            return {static_cast<double>(takeBytes(stream, 2)), height};
        }
        if (size < 2) {
            break;
        }
        stream.seekg(size - 2, std::ios::cur);
    }
    return {};
}

} // namespace

ImageFile findImage(const std::filesystem::path& owner, std::string_view reference) {
    if (reference.find("://") != std::string_view::npos || reference.starts_with("data:")) {
        throw Error("the image " + cited(reference) + " is a URL, and is not fetched");
    }
    std::string relative(reference);
    std::ranges::replace(relative, '\\', '/');
    ImageFile image{.path = owner.parent_path() / relative};
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(image.path, unreadable)) {
        throw Error("the image " + cited(reference) + " is missing");
    }
    std::ifstream stream(image.path, std::ios::binary);
    const std::uint32_t signature = takeBytes(stream, 2);
    if (signature == 0x8950) {
        image.size = pngSize(stream);
    } else if (signature == 0xFFD8) {
        image.size = jpegSize(stream);
    }
    if (image.size.x <= 0 || image.size.y <= 0) {
        throw Error("the image " + cited(reference) + " is not a readable PNG or JPEG file");
    }
    return image;
}

} // namespace fulcrum::formats
