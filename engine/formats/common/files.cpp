// Whole files, in and out.
#include "common/json.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <utility>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace fulcrum::formats {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwLastError() { throw std::system_error(errno, std::generic_category()); }

struct FileCloser {
    void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

void writeThrough(std::FILE* stream, std::string_view content) {
    if (stream == nullptr ||
        (!content.empty() &&
         std::fwrite(content.data(), 1, content.size(), stream) != content.size()) ||
        std::fflush(stream) != 0) {
        throwLastError();
    }
}

#if defined(_WIN32)
// Windows neither removes nor renames a file that is open, which is all the lock that a draft
// needs.
std::FILE* openNewLocked(const fs::path& file) {
    const int opened =
        _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
               _S_IREAD | _S_IWRITE);
    return opened < 0 ? nullptr : _fdopen(opened, "wb");
}

void removeUnlessLocked(const fs::path& file) { _wremove(file.c_str()); }

std::FILE* openToAppend(const fs::path& file) { return _wfopen(file.c_str(), L"ab"); }

bool isWritable(const fs::path& file) { return _waccess(file.c_str(), 2) == 0; }

bool readyToRename(std::FILE*& stream) {
    return _commit(_fileno(stream)) == 0 && std::fclose(std::exchange(stream, nullptr)) == 0;
}
#else
std::FILE* openNewLocked(const fs::path& file) {
    std::FILE* stream = std::fopen(file.c_str(), "wbxe");
    if (stream != nullptr) {
        flock(fileno(stream), LOCK_EX); // where locks fail, no draft is taken for dead
    }
    return stream;
}

void removeUnlessLocked(const fs::path& file) {
    const OpenFile draft(std::fopen(file.c_str(), "rbe"));
    if (draft && flock(fileno(draft.get()), LOCK_SH | LOCK_NB) == 0) {
        std::error_code ignored; // it may be another user's
        fs::remove(file, ignored);
    }
}

std::FILE* openToAppend(const fs::path& file) { return std::fopen(file.c_str(), "ab"); }

bool isWritable(const fs::path& file) { return access(file.c_str(), W_OK) == 0; }

bool readyToRename(std::FILE* stream) { return fsync(fileno(stream)) == 0; }
#endif

std::string draftName(std::uint32_t number) { return fmt::format(".fulcrum-{:08x}.part", number); }

/// A draft is locked while it is in use, and the system frees the lock however its process ends.
void removeDeadDrafts(const fs::path& folder) {
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const std::string name = entry->path().filename().string();
        std::error_code gone;
        if (name.size() == draftName(0).size() && name.starts_with(".fulcrum-") &&
            name.ends_with(".part") && fs::is_regular_file(entry->symlink_status(gone))) {
            removeUnlessLocked(entry->path());
        }
    }
}

void replaceFile(const fs::path& file, std::string_view content) {
    const fs::file_status old = fs::status(file);
    const bool stream = file == "/dev/stdout" || file.parent_path() == "/dev/fd";
    if (stream || (fs::exists(old) && !fs::is_regular_file(old))) {
        // A pipe, a device or a log that the shell has opened must not be replaced.
        writeThrough(OpenFile(openToAppend(file)).get(), content);
        return;
    }
    if (fs::exists(old) && !isWritable(file)) {
        throwLastError();
    }
    const fs::path target = fs::weakly_canonical(fs::absolute(file)); // a link stays a link
    Draft draft(target.parent_path());
    if (fs::exists(old)) {
        std::error_code unsupported; // by some file systems, and no reason to lose the work
        fs::permissions(draft.path(), old.permissions(), unsupported);
    }
    draft.write(content);
    draft.commit(target);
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

} // namespace fulcrum::formats

namespace fulcrum {

std::string readFile(const std::filesystem::path& file) {
    return formats::readWholeFile(file, SceneLimits{}.bytes);
}

Draft::Draft(const std::filesystem::path& folder) {
    formats::removeDeadDrafts(folder);
    formats::OpenFile stream;
    do { // until it is locked, another process may take it for dead
        path_ = folder / formats::draftName(std::random_device{}());
        stream.reset(formats::openNewLocked(path_));
        if (!stream) {
            formats::throwLastError();
        }
    } while (!std::filesystem::exists(path_));
    stream_ = stream.release();
}

Draft::~Draft() {
    if (stream_ != nullptr) {
        formats::FileCloser{}(stream_);
    }
    std::error_code renamed;
    std::filesystem::remove(path_, renamed);
}

void Draft::write(std::string_view content) { formats::writeThrough(stream_, content); }

void Draft::commit(const std::filesystem::path& target) {
    if (!formats::readyToRename(stream_)) {
        formats::throwLastError();
    }
    std::filesystem::rename(path_, target);
}

void writeFileAtomically(const std::filesystem::path& file, std::string_view content) {
    try {
        formats::replaceFile(file, content);
    } catch (const std::system_error& error) {
        throw Error(
            fmt::format("{}: cannot be written: {}", file.string(), error.code().message()));
    }
}

} // namespace fulcrum
