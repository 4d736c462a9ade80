#include "render/pictures/clip.hpp"

#include <fulcrum/error.hpp>

#include <cgif.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

namespace fulcrum::render {
namespace {

constexpr std::size_t gifColours = 255; // and one index for "as in the last frame"

/// The colours that agree in their top five bits.
struct ColourBin {
    std::array<std::uint64_t, 3> sum{};
    std::uint64_t count = 0;
    int error = std::numeric_limits<int>::max(); ///< squared, to its colour in the table
    std::uint8_t index = 0;

    [[nodiscard]] int mean(std::size_t channel) const {
        return static_cast<int>(sum[channel] / count);
    }
};

std::size_t binOf(const std::uint8_t* pixel) {
    const auto top = [pixel](int channel) { return std::size_t{pixel[channel]} >> 3U; };
    return top(0) << 10U | top(1) << 5U | top(2);
}

/// Takes in turn the bin that the table so far serves worst, by its error times its pixels.
std::vector<std::uint8_t> chooseColours(std::span<ColourBin* const> bins) {
    std::vector<std::uint8_t> table;
    const auto loss = [](const ColourBin* bin) {
        return static_cast<double>(bin->count) * bin->error;
    };
    for (std::size_t index = 0; index < std::min(gifColours, bins.size()); ++index) {
        const ColourBin& worst = **std::ranges::max_element(bins, {}, loss);
        const std::array colour{worst.mean(0), worst.mean(1), worst.mean(2)};
        table.insert(table.end(), colour.begin(), colour.end());
        for (ColourBin* bin : bins) {
            int error = 0;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const int gap = bin->mean(channel) - colour[channel];
                error += gap * gap;
            }
            if (error < bin->error) {
                bin->error = error;
                bin->index = static_cast<std::uint8_t>(index);
            }
        }
    }
    return table;
}

int appendGifBytes(void* out, const std::uint8_t* data, std::size_t count) {
    static_cast<std::string*>(out)->append(data, data + count);
    return 0;
}

class GifEncoder final : public ClipEncoder {
public:
    explicit GifEncoder(Size size);
    ~GifEncoder() override;

    void add(const Image& image, int frames) override;
    std::string finish() override;

private:
    std::string bytes_;
    CGIF* gif_ = nullptr;
    Image previous_;
};

GifEncoder::GifEncoder(Size size) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    config.pWriteFn = appendGifBytes;
    config.pContext = &bytes_;
    gif_ = cgif_newgif(&config);
    if (gif_ == nullptr) {
        throw Error("cannot start a GIF of that size");
    }
}

GifEncoder::~GifEncoder() {
    if (gif_ != nullptr) {
        cgif_close(gif_);
    }
}

void GifEncoder::add(const Image& image, int frames) {
    const std::size_t count = image.pixels.size() / 3;
    const auto pixel = [&](std::size_t i) { return &image.pixels[3 * i]; };
    std::vector<ColourBin> bins(std::size_t{1} << 15U);
    std::vector<ColourBin*> used;
    for (std::size_t i = 0; i < count; ++i) {
        ColourBin& bin = bins[binOf(pixel(i))];
        if (bin.count++ == 0) {
            used.push_back(&bin);
        }
        for (std::size_t channel = 0; channel < 3; ++channel) {
            bin.sum[channel] += pixel(i)[channel];
        }
    }
    std::vector<std::uint8_t> table = chooseColours(used);
    table.resize(3 * (gifColours + 1));

    const bool first = previous_.pixels.empty();
    std::vector<std::uint8_t> indices(count);
    for (std::size_t i = 0; i < count; ++i) {
        const bool same = !first && std::equal(pixel(i), pixel(i) + 3, &previous_.pixels[3 * i]);
        indices[i] = same ? gifColours : bins[binOf(pixel(i))].index;
    }
    CGIF_FrameConfig config{};
    config.pLocalPalette = table.data();
    config.numLocalPaletteEntries = gifColours + 1;
    config.pImageData = indices.data();
    config.attrFlags =
        CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (first ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS);
    config.transIndex = gifColours;
    config.delay = static_cast<std::uint16_t>(100 / framesPerSecond * frames);
    if (cgif_addframe(gif_, &config) != CGIF_OK) {
        throw Error("cannot add a frame to the GIF");
    }
    previous_ = image;
}

std::string GifEncoder::finish() {
    if (cgif_close(std::exchange(gif_, nullptr)) != CGIF_OK) {
        throw Error("cannot finish the GIF");
    }
    return std::move(bytes_);
}

} // namespace

std::unique_ptr<ClipEncoder> makeGifEncoder(Size size) {
    return std::make_unique<GifEncoder>(size);
}

} // namespace fulcrum::render
