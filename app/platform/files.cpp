#include "platform/files.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <sys/file.h>

#include <cstdlib>
#include <sstream>

namespace fulcrum::platform {
namespace {

std::string environmentValue(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

} // namespace

std::filesystem::path installedAt() {
    std::error_code failure;
    return std::filesystem::read_symlink("/proc/self/exe", failure).parent_path().parent_path();
}

std::filesystem::path homeFolder() { return environmentValue("HOME"); }

std::filesystem::path configFolder() {
    const std::filesystem::path chosen = environmentValue("XDG_CONFIG_HOME");
    return chosen.is_absolute() ? chosen : homeFolder().empty() ? "" : homeFolder() / ".config";
}

std::vector<std::filesystem::path> foldersIn(const char* variable) {
    std::vector<std::filesystem::path> folders;
    std::istringstream list(environmentValue(variable));
    for (std::string folder; std::getline(list, folder, ':');) {
        folders.emplace_back(folder);
    }
    std::erase(folders, "");
    return folders;
}

std::string shortPath(const std::filesystem::path& path) {
    const std::string home = homeFolder().string();
    std::string text = path.string();
    if (home.size() > 1 && (text == home || text.starts_with(home + '/'))) {
        text.replace(0, home.size(), "~");
    }
    return text;
}

bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code absent;
    return std::filesystem::equivalent(a, b, absent);
}

std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder,
                                           std::string_view extension) {
    std::vector<std::filesystem::path> files;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (entry->path().extension() == extension) {
            files.push_back(entry->path());
        }
    }
    return files;
}

std::filesystem::path writeNewFile(const std::filesystem::path& folder, std::string_view stem,
                                   std::string_view extension, std::string_view content) {
    const auto failure = [&](std::error_code cause) {
        return Error(fmt::format("Cannot save in {}: {}", folder.string(), cause.message()));
    };
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error) {
        throw failure(error);
    }
    for (int number = 1;; ++number) {
        auto file = folder / fmt::format("{}-{:03}.{}", stem, number, extension);
        // "x" fails if the file exists, so nothing is overwritten, even by two windows at once.
        std::FILE* stream = std::fopen(file.c_str(), "wbx");
        if (stream == nullptr) {
            if (errno == EEXIST) {
                continue;
            }
            throw failure({errno, std::generic_category()});
        }
        const bool whole = std::fwrite(content.data(), 1, content.size(), stream) == content.size();
        if (std::fclose(stream) != 0 || !whole) {
            const std::error_code cause(errno, std::generic_category());
            std::filesystem::remove(file, error);
            throw failure(cause);
        }
        return file;
    }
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
