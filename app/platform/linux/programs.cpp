#include "platform/process.hpp"

#include "platform/files.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <utility>

namespace fulcrum::platform {
namespace {

std::string contentOf(int descriptor) {
    std::ostringstream bytes;
    bytes << std::ifstream(fmt::format("/proc/self/fd/{}", descriptor), std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

} // namespace

std::filesystem::path findProgram(std::string_view name) {
    for (const std::filesystem::path& folder : foldersIn("PATH")) {
        if (folder.is_absolute() && access((folder / name).c_str(), X_OK) == 0) {
            return folder / name;
        }
    }
    return {};
}

Process::Descriptor::~Descriptor() { close(number); }

Process::Process(std::vector<std::string> words)
    : output_(memfd_create("output", MFD_CLOEXEC)), errors_(memfd_create("errors", MFD_CLOEXEC)) {
    const auto failure = [&](int code) {
        return Error(
            fmt::format("cannot start {}: {}", words[0], std::generic_category().message(code)));
    };
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](auto& word) { return word.data(); });

    // Unlike a pipe, a socket can be written to without a signal if the program has gone.
    std::array<int, 2> ends{};
    if (output_.number < 0 || errors_.number < 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw failure(errno);
    }
    input_.number = ends[0];
    const Descriptor theirs(ends[1]);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, theirs.number, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output_.number, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors_.number, STDERR_FILENO);
    const int code = posix_spawn(&id_, findProgram(words[0]).c_str(), &files, nullptr,
                                 arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (code != 0) {
        throw failure(code);
    }
}

bool Process::write(std::span<const std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
    return true;
}

bool Process::wait() {
    int status = -1;
    if (input_.number >= 0) {
        close(std::exchange(input_.number, -1));
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
    }
    return status == 0;
}

std::string Process::output() const { return contentOf(output_.number); }

std::string Process::errors() const { return contentOf(errors_.number); }

} // namespace fulcrum::platform
