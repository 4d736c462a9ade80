#include "platform/file_watch.hpp"

#include <utility>

namespace fulcrum::platform {

FileWatch::FileWatch(std::filesystem::path file, bool news)
    : file_(std::move(file)), known_(news ? Stamp{} : stamp()), seen_(known_) {}

bool FileWatch::changed() {
    const Stamp now = stamp();
    if (std::exchange(seen_, now) != now) {
        return false;
    }
    return std::exchange(known_, now) != now;
}

FileWatch::Stamp FileWatch::stamp() const {
    std::error_code failure;
    const Stamp found{std::filesystem::last_write_time(file_, failure),
                      std::filesystem::file_size(file_, failure)};
    return failure ? Stamp{} : found;
}

} // namespace fulcrum::platform
