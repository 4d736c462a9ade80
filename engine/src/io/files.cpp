// Whole files, in and out.
#include "io/json.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <unistd.h>

namespace fulcrum::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwLastError() { throw std::system_error(errno, std::generic_category()); }

struct FileCloser {
    void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

void writeThrough(const fs::path& file, const char* mode, std::string_view content, bool durable) {
    const std::unique_ptr<std::FILE, FileCloser> stream(std::fopen(file.c_str(), mode));
    if (!stream ||
        (!content.empty() &&
         std::fwrite(content.data(), 1, content.size(), stream.get()) != content.size()) ||
        std::fflush(stream.get()) != 0 || (durable && fsync(fileno(stream.get())) != 0)) {
        throwLastError();
    }
}

void replaceFile(const fs::path& file, std::string_view content) {
    const fs::file_status old = fs::status(file);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        writeThrough(file, "wb", content, false); // a pipe or a device must not be replaced
        return;
    }
    if (fs::exists(old) && access(file.c_str(), W_OK) != 0) {
        throwLastError();
    }
    const fs::path target = fs::weakly_canonical(file); // so that a link stays a link
    const fs::path draft =
        target.parent_path() / fmt::format(".fulcrum-{:08x}.part", std::random_device{}());
    try {
        writeThrough(draft, "wbx", content, true);
        if (fs::exists(old)) {
            std::error_code unsupported; // by some file systems, and no reason to lose the work
            fs::permissions(draft, old.permissions(), unsupported);
        }
        fs::rename(draft, target);
    } catch (const std::system_error&) {
        std::error_code absent;
        fs::remove(draft, absent);
        throw;
    }
}

} // namespace

std::string readWholeFile(const std::filesystem::path& file, std::size_t limit) {
    const auto refuse = [&](std::string_view cause) {
        throw Error(fmt::format("{}: {}", file.string(), cause));
    };
    const std::string tooLarge =
        fmt::format("the file is larger than the limit of {} bytes", limit);
    std::error_code sizeless; // as a pipe is
    if (fs::is_directory(file, sizeless)) {
        refuse("this is a folder, not a file");
    }
    std::string content;
    if (const std::uintmax_t size = fs::file_size(file, sizeless); !sizeless) {
        if (size > limit) {
            refuse(tooLarge);
        }
        content.reserve(size);
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        refuse("cannot be opened: " + std::generic_category().message(errno));
    }
    std::string block(std::size_t{1} << 16U, '\0');
    while (stream.read(block.data(), std::ssize(block)) || stream.gcount() > 0) {
        const auto count = static_cast<std::size_t>(stream.gcount());
        if (content.size() + count > limit) {
            refuse(tooLarge);
        }
        content.append(block, 0, count);
    }
    if (stream.bad()) {
        refuse("cannot be read: " + std::generic_category().message(errno));
    }
    return content;
}

} // namespace fulcrum::io

namespace fulcrum {

void writeFileAtomically(const std::filesystem::path& file, std::string_view content) {
    try {
        io::replaceFile(file, content);
    } catch (const std::system_error& error) {
        throw Error(
            fmt::format("{}: cannot be written: {}", file.string(), error.code().message()));
    }
}

} // namespace fulcrum
