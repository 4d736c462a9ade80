#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <vector>

namespace fulcrum::platform {

/// The folder above the program's `bin`. An installed tree and the build folder are laid out alike.
/// This and the user's folders are empty if the system will not say.
std::filesystem::path installedAt();
/// The scene files that ship with the program.
inline std::filesystem::path assetsFolder() { return installedAt() / "share/fulcrum/assets"; }
std::filesystem::path homeFolder();
std::filesystem::path configFolder();
/// The roots that going up from a folder does not reach, such as `D:\`.
std::vector<std::filesystem::path> drives();
/// Empty if it is not set.
std::string environmentValue(const char* variable);
/// The folders that an environment variable lists, as PATH does.
std::vector<std::filesystem::path> foldersIn(const char* variable);

/// With "~" for the user's home folder, where that is the custom.
std::string shortPath(const std::filesystem::path& path);
/// By whatever name, link or spelling. False if either is not there.
bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b);
/// The entries of a folder, or none if it cannot be read.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder,
                                           std::string_view extension);
/// Null, with the cause in `errno`, if it is there already: even two windows at once overwrite
/// nothing.
std::FILE* openNewFile(const std::filesystem::path& file);
/// Writes `STEM-001.EXTENSION` in a folder, or the next number that is free. Throws Error.
std::filesystem::path writeNewFile(const std::filesystem::path& folder, std::string_view stem,
                                   std::string_view extension, std::string_view content);

/// It is held until its last copy goes, or the process ends in whatever way.
using FileLock = std::shared_ptr<void>;
enum class Locking : std::uint8_t { IfFree, NewFile, Wait };
/// Of a file or a folder. Null, with the cause in `errno`, if it cannot be had.
FileLock lockFile(const std::filesystem::path& file, Locking how);

} // namespace fulcrum::platform
