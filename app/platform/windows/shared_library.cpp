#include "platform/shared_library.hpp"

#include "platform/files.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

#include <windows.h>

namespace fulcrum::platform {
namespace {

namespace fs = std::filesystem;

/// Windows lets nothing write to a DLL that is loaded, so a copy is loaded in its place. Nor can a
/// loaded copy be removed, so any that can, and is not brand new, was left by a crash.
fs::path copyToLoad(const fs::path& file) {
    std::error_code ignored;
    const fs::path folder = fs::temp_directory_path(ignored) / "fulcrum-plugins";
    static const bool swept = [&] {
        const auto old = fs::file_time_type::clock::now() - std::chrono::minutes(10);
        for (const fs::path& copy : filesIn(folder, ".dll")) {
            if (fs::last_write_time(copy, ignored) < old) {
                fs::remove(copy, ignored);
            }
        }
        return true;
    }();
    static_cast<void>(swept);
    return writeNewFile(folder, file.stem().string(), "dll", readFile(file));
}

std::shared_ptr<void> openLibrary(const fs::path& file) {
    if (std::error_code ignored; !namesLibrary(file) || !fs::is_regular_file(file, ignored)) {
        throw Error(fmt::format("{}: there is no such plugin library", file.string()));
    }
    const fs::path copy = copyToLoad(file);
    // The DLLs that came with it are beside the original. The working folder is not searched.
    DLL_DIRECTORY_COOKIE beside =
        AddDllDirectory(fs::absolute(file).parent_path().make_preferred().c_str());
    HMODULE library = LoadLibraryExW(copy.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const DWORD cause = GetLastError();
    if (beside != nullptr) {
        RemoveDllDirectory(beside);
    }
    if (library == nullptr) {
        DeleteFileW(copy.c_str());
        throw Error(fmt::format("{}: it cannot be loaded: {}", file.string(),
                                cause == ERROR_BAD_EXE_FORMAT
                                    ? "it is not a whole 64-bit DLL"
                                    : std::system_category().message(static_cast<int>(cause))));
    }
    return {library, [copy](HMODULE loaded) {
                FreeLibrary(loaded);
                DeleteFileW(copy.c_str());
            }};
}

} // namespace

SharedLibrary::SharedLibrary(const fs::path& file) : handle_(openLibrary(file)) {}

void* SharedLibrary::symbol(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_.get()), name));
}

} // namespace fulcrum::platform
