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
constexpr int largestImageSide = 2048;
/// A small file can claim any size.
constexpr double mostPixels = 64e6;

struct Decoded {
    Cutout cutout{};
    int width = 0;
    int height = 0;
    std::vector<Colour> texels{};

    /// Past the right or lower edge, the edge goes on.
    [[nodiscard]] Colour at(int x, int y) const {
        return texels[std::size_t{1} * std::min(y, height - 1) * width + std::min(x, width - 1)];
    }
    [[nodiscard]] int longerSide() const { return std::max(width, height); }

    /// Throws Error if none of that part is in the image.
    [[nodiscard]] Decoded cut(const Cutout& wanted) const {
        const auto [left, top, right, bottom] = wanted.part;
        Decoded piece{wanted, std::min(right, width) - left, std::min(bottom, height) - top};
        if (left < 0 || top < 0 || piece.width < 1 || piece.height < 1) {
            throw Error("a part is asked for that lies outside it");
        }
        for (int y = 0; y < piece.height; ++y) {
            for (int x = 0; x < piece.width; ++x) {
                piece.texels.push_back(at(left + x, top + y));
            }
        }
        return piece;
    }

    void shrinkTo(int side) {
        while (longerSide() > side) {
            Decoded half{cutout, (width + 1) / 2, (height + 1) / 2};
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
    Decoded image{{file}};
    if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) {
        throw Error("there is no such file");
    }
    if (stbi_info(file.string().c_str(), &image.width, &image.height, nullptr) != 0 &&
        1.0 * image.width * image.height > mostPixels) {
        throw Error(fmt::format("it has {} by {} pixels", image.width, image.height));
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load(file.string().c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free);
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

Atlas::Atlas(const std::set<Cutout>& cutouts, int largestSide) : side_(atlasCell) {
    const auto fail = [&](const std::filesystem::path& file, std::string_view reason) {
        std::string failure =
            fmt::format("The image \"{}\" is not drawn: {}.", file.filename().string(), reason);
        if (failures_.empty() || failures_.back() != failure) {
            failures_.push_back(std::move(failure));
        }
    };
    // No image is kept at more than a few times its share of the room, and tiles take little.
    const auto wholes = std::ranges::count(cutouts, Cutout{}.part, &Cutout::part);
    const double share = largestSide / std::sqrt(static_cast<double>(wholes) + 1);
    int limit = std::clamp(static_cast<int>(4 * share), atlasCell, largestImageSide);
    const double room = 4.0 * largestSide * largestSide;
    double used = 0;
    std::vector<Decoded> images;
    Decoded whole; // the cutouts of one file come together
    for (const Cutout& cutout : cutouts) {
        try {
            if (whole.cutout.file != cutout.file) {
                whole = {{cutout.file}}; // with no texels, if it cannot be read
                whole = decode(cutout.file);
            }
            if (!whole.texels.empty()) {
                Decoded& image =
                    images.emplace_back(cutout.part == Cutout{}.part ? whole : whole.cut(cutout));
                image.shrinkTo(used < room ? limit : 8 * atlasCell);
                used += static_cast<double>(image.texels.size());
            }
        } catch (const Error& error) {
            fail(cutout.file, error.what());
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
            fail(image.cutout.file, "there are too many images");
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
        regions_[image.cutout] = {corner, corner + Vec2{1.0 * image.width, 1.0 * image.height}};
    }
}

std::optional<Bounds> Atlas::regionOf(const Cutout& cutout) const {
    const auto found = regions_.find(cutout);
    return found == regions_.end() ? std::nullopt : std::optional(found->second);
}

bool Atlas::isDark(const Bounds& region) const {
    double brightness = 0;
    double cover = 0;
    for (auto y = static_cast<int>(region.min.y); y < region.max.y; ++y) {
        for (auto x = static_cast<int>(region.min.x); x < region.max.x; ++x) {
            const Colour texel = texels_[y * side_ + x];
            brightness += 0.3 * texel.r + 0.59 * texel.g + 0.11 * texel.b;
            cover += texel.a;
        }
    }
    const bool lineArt = cover < 0.35 * 255 * region.size().x * region.size().y;
    return brightness < (lineArt ? 0.5 : 0.2) * cover;
}

} // namespace fulcrum::render
