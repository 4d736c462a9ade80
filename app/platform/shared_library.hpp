#pragma once

#include <filesystem>
#include <memory>

namespace fulcrum::platform {

inline constexpr std::string_view libraryExtension = ".so";
/// Whether a name is a library's. Any other file is data, whatever it holds.
inline bool namesLibrary(const std::filesystem::path& file) {
    return file.extension() == libraryExtension;
}

/// Loaded in such a way that its file may be rebuilt meanwhile, and be loaded again.
class SharedLibrary {
public:
    /// Throws Error for a file that is missing, is cut short or cannot be loaded.
    explicit SharedLibrary(const std::filesystem::path& file);

    /// Null if it has none of that name.
    [[nodiscard]] void* symbol(const char* name) const;

private:
    std::unique_ptr<void, int (*)(void*)> handle_;
};

} // namespace fulcrum::platform
