#include "render/canvas/atlas.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_rect_pack.h>

#include <memory>

namespace fulcrum::render {
namespace {

/// Images lie on a grid of this many texels, so that no halving mixes two of them.
constexpr int atlasCell = 1 << Atlas::levels;
constexpr int largestImageSide = 1024;
/// A small file can claim any size.
constexpr double mostPixels = 64e6;

struct Decoded {
    std::filesystem::path file{};
    int width = 0;
    int height = 0;
    std::vector<Colour> texels{};

    /// Past the right or lower edge, the edge goes on.
    [[nodiscard]] Colour at(int x, int y) const {
        return texels[std::size_t{1} * std::min(y, height - 1) * width + std::min(x, width - 1)];
    }
    [[nodiscard]] int longerSide() const { return std::max(width, height); }

    void shrinkTo(int side) {
        while (longerSide() > side) {
            Decoded half{file, (width + 1) / 2, (height + 1) / 2};
            for (int y = 0; y < height; y += 2) {
                for (int x = 0; x < width; x += 2) {
                    half.texels.push_back(mix(mix(at(x, y), at(x + 1, y), 0.5),
                                              mix(at(x, y + 1), at(x + 1, y + 1), 0.5), 0.5));
                }
            }
            *this = std::move(half);
        }
    }
};

Decoded decode(const std::filesystem::path& file) {
    Decoded image{file};
    if (stbi_info(file.c_str(), &image.width, &image.height, nullptr) != 0 &&
        1.0 * image.width * image.height > mostPixels) {
        throw Error(fmt::format("it has {} by {} pixels", image.width, image.height));
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load(file.c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!bytes || image.width < 1 || image.height < 1) {
        throw Error("it is damaged or cannot be read");
    }
    image.texels.resize(std::size_t{1} * image.width * image.height);
    const stbi_uc* in = bytes.get();
    for (Colour& texel : image.texels) {
        const auto weighted = [&](int i) { return static_cast<std::uint8_t>(in[i] * in[3] / 255); };
        texel = {weighted(0), weighted(1), weighted(2), in[3]};
        in += 4;
    }
    return image;
}

/// Gives each image its cells, and says whether all found room.
bool packImages(std::span<const Decoded> images, int side, std::vector<stbrp_rect>& places) {
    const int cells = side / atlasCell;
    places.assign(images.size(), {});
    for (std::size_t i = 0; i < images.size(); ++i) {
        places[i].w = (images[i].width + atlasCell - 1) / atlasCell;
        places[i].h = (images[i].height + atlasCell - 1) / atlasCell;
    }
    stbrp_context packer{};
    std::vector<stbrp_node> nodes(cells);
    stbrp_init_target(&packer, cells, cells, nodes.data(), cells);
    return stbrp_pack_rects(&packer, places.data(), static_cast<int>(places.size())) != 0;
}

} // namespace

Atlas::Atlas(const std::set<std::filesystem::path>& files, int largestSide) : side_(atlasCell) {
    const auto fail = [&](const std::filesystem::path& file, std::string_view reason) {
        failures_.push_back(
            fmt::format("The image \"{}\" is not drawn: {}.", file.filename().string(), reason));
    };
    // No image is kept at more than a few times its share of the room.
    const double share = largestSide / std::sqrt(static_cast<double>(files.size()) + 1);
    int limit = std::clamp(static_cast<int>(4 * share), atlasCell, largestImageSide);
    std::vector<Decoded> images;
    for (const std::filesystem::path& file : files) {
        try {
            images.emplace_back(decode(file)).shrinkTo(limit);
        } catch (const Error& error) {
            fail(file, error.what());
        }
    }

    std::vector<stbrp_rect> places;
    while (!packImages(images, side_, places) && (side_ < largestSide || limit > atlasCell)) {
        if (side_ < largestSide) {
            side_ *= 2;
        } else {
            limit /= 2;
            std::ranges::for_each(images, [&](Decoded& image) { image.shrinkTo(limit); });
        }
    }

    texels_.resize(std::size_t{1} * side_ * side_);
    for (std::size_t i = 0; i < images.size(); ++i) {
        const Decoded& image = images[i];
        if (places[i].was_packed == 0) {
            fail(image.file, "there are too many images");
            continue;
        }
        const int left = places[i].x * atlasCell;
        const int top = places[i].y * atlasCell;
        for (int y = 0; y < places[i].h * atlasCell; ++y) {
            for (int x = 0; x < places[i].w * atlasCell; ++x) {
                texels_[(top + y) * side_ + left + x] = image.at(x, y);
            }
        }
        const Vec2 corner{1.0 * left, 1.0 * top};
        regions_[image.file] = {corner, corner + Vec2{1.0 * image.width, 1.0 * image.height}};
    }
}

std::optional<Bounds> Atlas::regionOf(const std::filesystem::path& file) const {
    const auto found = regions_.find(file);
    return found == regions_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace fulcrum::render
