// Linux, and the file system that Emscripten gives a page.
#include "platform/system.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <csignal>

namespace fulcrum::platform {

void prepareProcess() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }

void leaveOwnConsole() {}

void showIfNoTerminal(const char* /*message*/) {}

bool isTerminal(std::FILE* stream) { return !inBrowser && isatty(fileno(stream)) != 0; }

std::filesystem::path installedAt() {
    std::error_code failure;
    return std::filesystem::read_symlink("/proc/self/exe", failure).parent_path().parent_path();
}

std::filesystem::path homeFolder() { return environmentValue("HOME"); }

std::filesystem::path configFolder() {
    const std::filesystem::path chosen = environmentValue("XDG_CONFIG_HOME");
    return chosen.is_absolute() ? chosen : homeFolder().empty() ? "" : homeFolder() / ".config";
}

std::vector<std::filesystem::path> drives() { return {}; }

std::FILE* openNewFile(const std::filesystem::path& file) {
    return std::fopen(file.c_str(), "wbx");
}

FileLock lockFile(const std::filesystem::path& file, Locking how) {
    std::FILE* stream = std::fopen(file.c_str(), how == Locking::NewFile ? "wxe" : "re");
    if (stream == nullptr) {
        return nullptr;
    }
    const FileLock lock(stream, [](std::FILE* open) { std::fclose(open); });
    return flock(fileno(stream), how == Locking::Wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 ? lock
                                                                                          : nullptr;
}

} // namespace fulcrum::platform
