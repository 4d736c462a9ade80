#include "host/recovery.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>
#include <sstream>
#include <sys/file.h>

namespace fulcrum::host {

std::filesystem::path Recovery::sceneFile() const {
    return std::filesystem::path(note_).replace_extension(".json");
}

bool Recovery::lock(const std::filesystem::path& note, const char* mode) {
    std::FILE* stream = std::fopen(note.c_str(), mode);
    if (stream == nullptr) {
        return false;
    }
    const std::shared_ptr<std::FILE> held(stream, [](std::FILE* open) { std::fclose(open); });
    if (flock(fileno(stream), LOCK_EX | LOCK_NB) != 0) {
        return false;
    }
    lock_ = held;
    note_ = note;
    return true;
}

std::optional<Recovery> Recovery::findLost(const std::filesystem::path& folder) {
    std::optional<Recovery> newest;
    std::filesystem::file_time_type newestTime;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        Recovery lost(folder);
        if (entry->path().extension() != ".note" || !lost.lock(entry->path(), "re")) {
            continue;
        }
        std::error_code absent;
        const auto time = std::filesystem::last_write_time(lost.sceneFile(), absent);
        if (!absent && (!newest || time > newestTime)) {
            std::ifstream note(lost.note_, std::ios::binary);
            std::getline(std::getline(note, lost.name_, '\0'), lost.home_, '\0');
            newest = std::move(lost);
            newestTime = time;
        }
    }
    return newest;
}

void Recovery::keep(const Session& session) {
    if (!session.unsaved()) {
        discard();
        return;
    }
    if (writing_.valid() &&
        writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    finish();
    if (keptEdit_ == session.editCount()) {
        return;
    }
    keptEdit_ = session.editCount();
    if (!lock_) {
        std::error_code ignored; // the note that follows reports it
        std::filesystem::create_directories(folder_, ignored);
        if (!lock(folder_ / fmt::format("{:08x}.note", std::random_device{}()), "wxe")) {
            throw Error(fmt::format("{}: cannot be written: {}", folder_.string(),
                                    std::generic_category().message(errno)));
        }
    }
    name_ = session.source().name;
    home_ = session.source().home.string();
    // In place, since the lock is on this very file. Only a zero cannot be in a path.
    std::ofstream(note_, std::ios::binary) << name_ << '\0' << home_ << '\0';
    writing_ = std::async(std::launch::async,
                          [file = sceneFile(), source = session.source(), start = session.start()] {
                              writeFileAtomically(file, simulationText(source, start));
                          });
}

void Recovery::finish() {
    if (writing_.valid()) {
        writing_.get();
    }
}

void Recovery::restore(Session& session) const {
    std::ostringstream text;
    text << std::ifstream(sceneFile(), std::ios::binary).rdbuf();
    session.recover(text.str(), name_.empty() ? "untitled" : name_, home_);
}

void Recovery::discard() {
    writing_ = {}; // which waits for it
    if (lock_) {
        std::error_code ignored; // what stays is only offered once more
        std::filesystem::remove(sceneFile(), ignored);
        std::filesystem::remove(note_, ignored);
    }
    lock_.reset();
    keptEdit_.reset();
}

} // namespace fulcrum::host
