// Where the program's own files are. An installed tree and the build folder are laid out alike.
#pragma once

#include <filesystem>

namespace fulcrum::host {

/// The folder above the program's `bin`. Empty if the system will not say.
inline std::filesystem::path installedAt() {
    std::error_code failure;
    return std::filesystem::read_symlink("/proc/self/exe", failure).parent_path().parent_path();
}

/// The scene files that ship with it.
inline std::filesystem::path assetsFolder() {
    return installedAt() / "share" / "fulcrum" / "assets";
}

} // namespace fulcrum::host
