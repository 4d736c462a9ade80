#include "host/plugin_library.hpp"

#include <fmt/core.h>

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace fulcrum::host {
namespace {

namespace fs = std::filesystem;

using ElfHeader = ElfW(Ehdr);

std::optional<ElfHeader> elfHeader(const fs::path& file) {
    ElfHeader header{};
    std::ifstream stream(file, std::ios::binary);
    stream.read(reinterpret_cast<char*>(&header), sizeof header);
    if (!stream || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return {};
    }
    return header;
}

/// A copy under a name that the loader has never seen, since it would reuse the code of one it has.
class PrivateCopy {
public:
    explicit PrivateCopy(const fs::path& file) {
        std::error_code failure;
        const fs::path folder = fs::temp_directory_path(failure);
        path_ = (failure ? fs::path("/tmp") : folder) / "fulcrum-plugin-XXXXXX";
        const int descriptor = mkstemp(path_.data());
        if (descriptor < 0) {
            throw Error(fmt::format("{}: cannot make the copy {}: {}", file.string(), path_,
                                    std::generic_category().message(errno)));
        }
        close(descriptor);
        if (!fs::copy_file(file, path_, fs::copy_options::overwrite_existing, failure)) {
            unlink(path_.c_str());
            throw Error(fmt::format("{}: cannot read it: {}", file.string(), failure.message()));
        }
    }
    PrivateCopy(const PrivateCopy&) = delete;
    PrivateCopy& operator=(const PrivateCopy&) = delete;
    ~PrivateCopy() { unlink(path_.c_str()); }

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

void* openLibrary(const fs::path& file) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
        throw Error(fmt::format("{}: there is no such plugin library", file.string()));
    }
    const PrivateCopy copy(file);
    const std::optional<ElfHeader> header = elfHeader(copy.path());
    if (!header) {
        throw Error(fmt::format("{}: it is not a shared library", file.string()));
    }
    // The loader would map the missing part, and crash on it. The section table comes last.
    if (header->e_shoff + std::uintmax_t{header->e_shnum} * header->e_shentsize >
        fs::file_size(copy.path())) {
        throw Error(fmt::format("{}: the library is cut short", file.string()));
    }
    void* handle = dlopen(copy.path().c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        std::string_view cause = dlerror();
        if (cause.starts_with(copy.path() + ": ")) {
            cause.remove_prefix(copy.path().size() + 2);
        }
        throw Error(fmt::format("{}: it cannot be loaded: {}", file.string(), cause));
    }
    return handle;
}

} // namespace

void PluginLibrary::Close::operator()(void* handle) const { dlclose(handle); }

PluginLibrary::PluginLibrary(const std::filesystem::path& file)
    : file_(file), name_(file.stem().string()), handle_(openLibrary(file)) {
    using Entry = const sdk::Plugin* (*)();
    const auto entry = reinterpret_cast<Entry>(dlsym(handle_.get(), "fulcrumScene"));
    if (entry != nullptr) {
        call("fulcrumScene", [&] { hooks_ = entry(); });
    }
    if (hooks_ == nullptr) {
        throw Error(
            fmt::format("{}: it is not a scene plugin: it has no FULCRUM_SCENE", file.string()));
    }
    if (hooks_->abi != sdk::abi) {
        throw Error(fmt::format("{}: it was built for another ABI ({:x}, where this program has "
                                "{:x}); build it again with this version of Fulcrum",
                                file.string(), hooks_->abi, sdk::abi));
    }
}

void PluginLibrary::call(std::string_view hook, const std::function<void()>& code) const {
    // The exception's own code may be in the plugin, so it must not outlive this call.
    std::string cause;
    try {
        code();
        return;
    } catch (const std::exception& failure) {
        cause = failure.what();
    } catch (...) {
        cause = "it threw something that is not a std::exception";
    }
    throw Error(fmt::format("scene \"{}\" failed in {}(): {}", name_, hook, cause));
}

bool looksLikeLibrary(const std::filesystem::path& file) {
    // Reading from a pipe would take the bytes from whoever reads the scene next.
    std::error_code ignored;
    return file.extension() == ".so" || (fs::is_regular_file(file, ignored) && elfHeader(file));
}

} // namespace fulcrum::host
