#include "render/pictures/image.hpp"

#include <fulcrum/error.hpp>

#include <stb_image_write.h>

namespace fulcrum::render {

std::string encodePng(const Image& image) {
    std::string bytes;
    const auto append = [](void* out, void* data, int count) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data),
                                               static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &bytes, image.size.width, image.size.height, 3,
                               image.pixels.data(), 0) == 0) {
        throw Error("not enough memory to make the PNG");
    }
    return bytes;
}

} // namespace fulcrum::render
