#include "platform/shared_library.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstring>
#include <fstream>

namespace fulcrum::platform {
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

/// A file that is written over in place would take its loaded code with it. The copy lies beside
/// the file, where code may run and where `$ORIGIN` finds the libraries that came with it. Null in
/// a folder that cannot be written, where nothing is being rebuilt.
std::unique_ptr<Draft> copyBeside(const fs::path& file) {
    const std::string content = readFile(file);
    try {
        auto copy = std::make_unique<Draft>(file.parent_path());
        fs::permissions(copy->path(), fs::perms::owner_all);
        copy->write(content);
        return copy;
    } catch (const std::system_error&) {
        return nullptr;
    }
}

/// The loader would reuse the code of a name that it has seen, so each is spelt in a new way.
std::string unseenSpelling(const fs::path& file) {
    static std::atomic<std::uint64_t> loads = 0;
    std::string name = file.parent_path().string() + '/';
    for (std::uint64_t bits = ++loads; bits != 0; bits >>= 1U) {
        name += (bits & 1U) != 0 ? "./" : ".//";
    }
    return name + file.filename().string();
}

void* openLibrary(const fs::path& file) {
    if (std::error_code ignored; !namesLibrary(file) || !fs::is_regular_file(file, ignored)) {
        throw Error(fmt::format("{}: there is no such plugin library", file.string()));
    }
    std::error_code gone; // which reading it reports
    const fs::path real = fs::canonical(file, gone);
    const std::unique_ptr<Draft> copy = copyBeside(gone ? file : real);
    const std::string name = unseenSpelling(copy ? copy->path() : real);
    const std::optional<ElfHeader> header = elfHeader(name);
    if (!header) {
        throw Error(fmt::format("{}: it is not a shared library", file.string()));
    }
    // The loader would map the missing part, and crash on it. The section table comes last.
    if (header->e_shoff + std::uintmax_t{header->e_shnum} * header->e_shentsize >
        fs::file_size(name)) {
        throw Error(fmt::format("{}: the library is cut short", file.string()));
    }
    void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        std::string_view cause = dlerror();
        if (cause.starts_with(name + ": ")) {
            cause.remove_prefix(name.size() + 2);
        }
        throw Error(fmt::format("{}: it cannot be loaded: {}", file.string(), cause));
    }
    return handle;
}

} // namespace

SharedLibrary::SharedLibrary(const fs::path& file) : handle_(openLibrary(file), dlclose) {}

void* SharedLibrary::symbol(const char* name) const { return dlsym(handle_.get(), name); }

} // namespace fulcrum::platform
