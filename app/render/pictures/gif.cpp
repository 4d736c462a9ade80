#include "render/pictures/clip.hpp"

#include <fulcrum/error.hpp>

#include <gif_lib.h>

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

int appendGifBytes(GifFileType* gif, const GifByteType* data, int count) {
    static_cast<std::string*>(gif->UserData)->append(data, data + count);
    return count;
}

void checkGif(int result) {
    if (result != GIF_OK) {
        throw Error("cannot write the GIF");
    }
}

class GifEncoder final : public ClipEncoder {
public:
    explicit GifEncoder(Size size);
    ~GifEncoder() override;

    void add(const Image& image, int frames) override;
    std::string finish() override;

private:
    void putFrame(Size size, std::vector<std::uint8_t> table, std::vector<std::uint8_t> indices,
                  int frames);

    std::string bytes_;
    GifFileType* gif_ = nullptr;
    Image previous_;
};

GifEncoder::GifEncoder(Size size) : gif_(EGifOpen(&bytes_, appendGifBytes, nullptr)) {
    checkGif(gif_ == nullptr ? GIF_ERROR : GIF_OK);
    EGifSetGifVersion(gif_, true);
    // These only append to a string, and cannot fail.
    EGifPutScreenDesc(gif_, size.width, size.height, 8, 0, nullptr);
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<std::uint8_t, 3> forEver{1, 0, 0};
    EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif_, looping.size(), looping.data());
    EGifPutExtensionBlock(gif_, forEver.size(), forEver.data());
    EGifPutExtensionTrailer(gif_);
}

GifEncoder::~GifEncoder() {
    if (gif_ != nullptr) {
        EGifCloseFile(gif_, nullptr);
    }
}

void GifEncoder::putFrame(Size size, std::vector<std::uint8_t> table,
                          std::vector<std::uint8_t> indices, int frames) {
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .UserInputFlag = false,
                                       .DelayTime = 100 / framesPerSecond * frames,
                                       .TransparentColor = gifColours};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    checkGif(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    table.resize(3 * (gifColours + 1));
    const ColorMapObject colours{.ColorCount = gifColours + 1,
                                 .BitsPerPixel = 8,
                                 .SortFlag = false,
                                 .Colors = reinterpret_cast<GifColorType*>(table.data())};
    checkGif(EGifPutImageDesc(gif_, 0, 0, size.width, size.height, false, &colours));
    checkGif(EGifPutLine(gif_, indices.data(), static_cast<int>(indices.size())));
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

    const bool first = previous_.pixels.empty();
    std::vector<std::uint8_t> indices(count);
    for (std::size_t i = 0; i < count; ++i) {
        const bool same = !first && std::equal(pixel(i), pixel(i) + 3, &previous_.pixels[3 * i]);
        indices[i] = same ? gifColours : bins[binOf(pixel(i))].index;
    }
    putFrame(image.size, std::move(table), std::move(indices), frames);
    previous_ = image;
}

std::string GifEncoder::finish() {
    checkGif(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
    return std::move(bytes_);
}

} // namespace

std::unique_ptr<ClipEncoder> makeGifEncoder(Size size) {
    return std::make_unique<GifEncoder>(size);
}

} // namespace fulcrum::render
