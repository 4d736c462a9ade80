// An image's size, from its header alone.
#include "common/import.hpp"

// Only these two decoders, as some of stb's others would take any file for theirs.
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STB_IMAGE_STATIC
#define STBI_WINDOWS_UTF8
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

namespace fulcrum::formats {

ImageFile findImage(const std::filesystem::path& owner, std::string_view reference) {
    if (reference.find("://") != std::string_view::npos || reference.starts_with("data:")) {
        throw Error("the image " + cited(reference) + " is a URL, and is not fetched");
    }
    std::string relative(reference);
    std::ranges::replace(relative, '\\', '/');
    const std::filesystem::path path = owner.parent_path() / relative;
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(path, unreadable)) {
        throw Error("the image " + cited(reference) + " is missing");
    }
    int width = 0;
    int height = 0;
    if (stbi_info(path.string().c_str(), &width, &height, nullptr) == 0) {
        throw Error("the image " + cited(reference) + " is not a readable PNG or JPEG file");
    }
    return {path, {static_cast<double>(width), static_cast<double>(height)}};
}

} // namespace fulcrum::formats
