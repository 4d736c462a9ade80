#include "render/clip.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <fcntl.h>
#include <spawn.h>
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

std::string contentOf(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

Error ffmpegFailure(int code) {
    return Error{fmt::format("cannot start ffmpeg: {}", std::generic_category().message(code))};
}

/// A new folder, which goes with all that it holds.
class ScratchFolder {
public:
    ScratchFolder() {
        std::error_code ignored; // mkdtemp reports it
        std::string name = std::filesystem::temp_directory_path(ignored) / "fulcrum-clip-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) {
            throw ffmpegFailure(errno);
        }
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string file(const char* name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// ffmpeg runs without a shell, and writes in a folder of its own, so it sees no user's name.
class Mp4Encoder final : public ClipEncoder {
public:
    explicit Mp4Encoder(Size size) {
        // clang-format off
        std::vector<std::string> words{
            "ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24",
            "-video_size", fmt::format("{}x{}", size.width, size.height),
            "-framerate", std::to_string(framesPerSecond), "-i", "-",
            "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p",
            "-movflags", "+faststart", "file:" + folder_.file("clip.mp4")};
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
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.file("log").c_str(),
                                         O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
        const int code =
            posix_spawnp(&process_, "ffmpeg", &files, nullptr, arguments.data(), environ);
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
        std::string bytes = end() ? contentOf(folder_.file("clip.mp4")) : "";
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
        const std::string log = contentOf(folder_.file("log"));
        return Error{
            fmt::format("ffmpeg could not make the MP4: {}",
                        log.empty() ? "it gave no reason" : log.substr(0, log.find('\n')))};
    }

    ScratchFolder folder_;
    pid_t process_ = 0;
    int input_ = -1;
};

} // namespace

bool ffmpegInstalled() {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path == nullptr ? "" : path);
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (access((std::filesystem::path(folder) / "ffmpeg").c_str(), X_OK) == 0) {
            return true;
        }
    }
    return false;
}

std::unique_ptr<ClipEncoder> makeMp4Encoder(Size size) {
    if (!ffmpegInstalled()) {
        throw Error("an MP4 needs ffmpeg, which is not on the PATH; a GIF needs nothing");
    }
    return std::make_unique<Mp4Encoder>(size);
}

} // namespace fulcrum::render
