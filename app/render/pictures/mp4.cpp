#include "platform/process.hpp"
#include "platform/system.hpp"
#include "render/pictures/clip.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

namespace fulcrum::render {
namespace {

/// ffmpeg writes to its standard output, so it sees no file of the user's.
std::vector<std::string> ffmpegCommand(Size size) {
    const std::string filters =
        "pad=ceil(iw/2)*2:ceil(ih/"
        "2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
        "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
    // clang-format off
    return {
        "ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24",
        "-video_size", fmt::format("{}x{}", size.width, size.height),
        "-framerate", std::to_string(ClipEncoder::framesPerSecond), "-i", "-",
        "-vf", filters,
        "-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709",
        "-color_trc", "bt709",
        "-movflags", "+faststart", "-f", "mp4", "-y", fmt::format("file:{}", platform::Process::outputPath)};
    // clang-format on
}

class Mp4Encoder final : public ClipEncoder {
public:
    explicit Mp4Encoder(Size size) : ffmpeg_(ffmpegCommand(size)) {}

    void add(const Image& image, int frames) override {
        for (int frame = 0; frame < frames; ++frame) {
            if (!ffmpeg_.write(image.pixels)) {
                ffmpeg_.wait();
                throw complaint();
            }
        }
    }

    std::string finish() override {
        std::string bytes = ffmpeg_.wait() ? ffmpeg_.output() : "";
        if (bytes.empty()) {
            throw complaint();
        }
        return bytes;
    }

private:
    [[nodiscard]] Error complaint() const {
        const std::string log = ffmpeg_.errors();
        return Error{
            fmt::format("ffmpeg could not make the MP4: {}",
                        log.empty() ? "it gave no reason" : log.substr(0, log.find('\n')))};
    }

    platform::Process ffmpeg_;
};

} // namespace

void checkMp4() {
    if constexpr (!platform::onLinux) {
        throw Error("an MP4 can be made only on Linux; a GIF needs nothing");
    } else if (platform::findProgram("ffmpeg").empty()) {
        throw Error("an MP4 needs ffmpeg, which is not on the PATH; a GIF needs nothing");
    }
}

std::unique_ptr<ClipEncoder> makeMp4Encoder([[maybe_unused]] Size size) {
    checkMp4();
    if constexpr (platform::onLinux) {
        return std::make_unique<Mp4Encoder>(size);
    }
    return nullptr;
}

} // namespace fulcrum::render
