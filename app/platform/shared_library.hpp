#pragma once

#include <filesystem>
#include <memory>

namespace fulcrum::platform {

#if defined(_WIN32)
inline constexpr std::string_view libraryExtension = ".dll";
#else
inline constexpr std::string_view libraryExtension = ".so";
#endif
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
    std::shared_ptr<void> handle_;
};

} // namespace fulcrum::platform
