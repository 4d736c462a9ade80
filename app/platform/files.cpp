#include "platform/files.hpp"

#include "platform/system.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <cstdlib>
#include <sstream>

namespace fulcrum::platform {

std::string environmentValue(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

std::vector<std::filesystem::path> foldersIn(const char* variable) {
    std::vector<std::filesystem::path> folders;
    std::istringstream list(environmentValue(variable));
    for (std::string folder; std::getline(list, folder, onWindows ? ';' : ':');) {
        folders.emplace_back(folder);
    }
    std::erase(folders, "");
    return folders;
}

std::string shortPath(const std::filesystem::path& path) {
    const std::string home = homeFolder().string();
    std::string text = path.string();
    if (!onWindows && home.size() > 1 && (text == home || text.starts_with(home + '/'))) {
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
        std::FILE* stream = openNewFile(file);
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

} // namespace fulcrum::platform
