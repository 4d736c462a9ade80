#include "render/pictures/clip.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

namespace fulcrum::render {
namespace {

Error ffmpegFailure(int code) {
    return Error{fmt::format("cannot start ffmpeg: {}", std::generic_category().message(code))};
}

/// A file with no name, which goes with its last user, however that ends.
class ScratchFile {
public:
    ScratchFile() : descriptor_(memfd_create("fulcrum-clip", MFD_CLOEXEC)) {
        if (descriptor_ < 0) {
            throw ffmpegFailure(errno);
        }
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() { close(descriptor_); }

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] std::string content() const {
        std::ostringstream bytes;
        bytes << std::ifstream(fmt::format("/proc/self/fd/{}", descriptor_), std::ios::binary)
                     .rdbuf();
        return std::move(bytes).str();
    }

private:
    int descriptor_;
};

/// Empty if there is none. An empty or relative entry of PATH would mean the working folder.
std::filesystem::path findFfmpeg() {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path == nullptr ? "" : path);
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::filesystem::path program = std::filesystem::path(folder) / "ffmpeg";
        if (program.is_absolute() && access(program.c_str(), X_OK) == 0) {
            return program;
        }
    }
    return {};
}

/// ffmpeg runs without a shell, and writes to files that have no name, so it sees no user's.
class Mp4Encoder final : public ClipEncoder {
public:
    explicit Mp4Encoder(Size size) {
        const std::string filters =
            "pad=ceil(iw/2)*2:ceil(ih/"
            "2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
            "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
        // clang-format off
        std::vector<std::string> words{
            "ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24",
            "-video_size", fmt::format("{}x{}", size.width, size.height),
            "-framerate", std::to_string(framesPerSecond), "-i", "-",
            "-vf", filters,
            "-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709",
            "-color_trc", "bt709",
            "-movflags", "+faststart", "-f", "mp4", "-y", "file:/proc/self/fd/1"};
        // clang-format on
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](auto& word) { return word.data(); });

        // Unlike a pipe, a socket can be written to without a signal if ffmpeg has gone.
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            throw ffmpegFailure(errno);
        }
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&files, clip_.descriptor(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&files, log_.descriptor(), STDERR_FILENO);
        const int code = posix_spawn(&process_, findFfmpeg().c_str(), &files, nullptr,
                                     arguments.data(), environ);
        posix_spawn_file_actions_destroy(&files);
        close(ends[1]);
        if (code != 0) {
            close(ends[0]);
            throw ffmpegFailure(code);
        }
        input_ = ends[0];
    }
    Mp4Encoder(const Mp4Encoder&) = delete;
    Mp4Encoder& operator=(const Mp4Encoder&) = delete;
    ~Mp4Encoder() override { end(); }

    void add(const Image& image, int frames) override {
        for (int frame = 0; frame < frames; ++frame) {
            for (std::size_t sent = 0; sent < image.pixels.size();) {
                const ssize_t count =
                    send(input_, &image.pixels[sent], image.pixels.size() - sent, MSG_NOSIGNAL);
                if (count < 0 && errno != EINTR) {
                    end();
                    throw complaint();
                }
                sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
            }
        }
    }

    std::string finish() override {
        std::string bytes = end() ? clip_.content() : "";
        if (bytes.empty()) {
            throw complaint();
        }
        return bytes;
    }

private:
    /// Waits for ffmpeg, and returns whether it succeeded.
    bool end() {
        if (input_ < 0) {
            return false;
        }
        close(std::exchange(input_, -1));
        int status = -1;
        while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        return status == 0;
    }

    [[nodiscard]] Error complaint() const {
        const std::string log = log_.content();
        return Error{
            fmt::format("ffmpeg could not make the MP4: {}",
                        log.empty() ? "it gave no reason" : log.substr(0, log.find('\n')))};
    }

    ScratchFile clip_;
    ScratchFile log_;
    pid_t process_ = 0;
    int input_ = -1;
};

} // namespace

bool ffmpegInstalled() { return !findFfmpeg().empty(); }

std::unique_ptr<ClipEncoder> makeMp4Encoder(Size size) {
    if (!ffmpegInstalled()) {
        throw Error("an MP4 needs ffmpeg, which is not on the PATH; a GIF needs nothing");
    }
    return std::make_unique<Mp4Encoder>(size);
}

} // namespace fulcrum::render
