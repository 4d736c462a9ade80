#include "host/document/recovery.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

#include <fstream>
#include <random>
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
            Origin& origin = lost.origin_;
            std::getline(std::getline(note, origin.name, '\0'), origin.home, '\0') >>
                origin.homeDigest;
            newest = std::move(lost);
            newestTime = time;
        }
    }
    return newest;
}

void Recovery::keep(const Session& session) {
    keepSetAside(session);
    if (!session.unsaved()) {
        removeCopy();
        return;
    }
    if (writing_.valid() &&
        writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    finish();
    if (keptEdit_ != session.editCount()) {
        write(session.source(), session.start());
        keptEdit_ = session.editCount();
    }
}

/// It waits for the writes, since the copy that has held this work is about to go.
void Recovery::keepSetAside(const Session& session) {
    const std::vector<SetAside>& all = session.setAside();
    for (const SetAside& work : all) {
        if (std::ranges::count(setAside_, work.id, &Recovery::keptEdit_) == 0) {
            Recovery& copy = setAside_.emplace_back(folder_);
            copy.keptEdit_ = work.id;
            copy.write(work.source, work.start);
            copy.finish();
        }
    }
    // Work that is back in the scene keeps its copy until the scene's own has it.
    const bool sceneKept =
        !session.unsaved() || (keptEdit_ == session.editCount() && !writing_.valid());
    for (Recovery& copy : setAside_) {
        if (sceneKept && std::ranges::count(all, copy.keptEdit_, &SetAside::id) == 0) {
            copy.removeCopy();
        }
    }
    std::erase_if(setAside_, [](const Recovery& copy) { return !copy.keptEdit_; });
}

void Recovery::write(const Source& source, const Simulation& start) {
    // A note is never rewritten, so that no crash can leave it beside a copy of something else.
    Recovery outdated(folder_);
    if (const Origin origin{source.name, source.home, source.homeDigest};
        !lock_ || origin != origin_) {
        std::error_code ignored; // the note that follows reports it
        std::filesystem::create_directories(folder_, ignored);
        outdated.note_ = note_;
        outdated.lock_ = lock_;
        if (!lock(folder_ / fmt::format("{:08x}.note", std::random_device{}()), "wxe")) {
            throw Error(fmt::format("{}: cannot be written: {}", folder_.string(),
                                    std::generic_category().message(errno)));
        }
        origin_ = origin;
        // In place, since the lock is on this very file. Only a zero cannot be in a path.
        std::ofstream(note_, std::ios::binary)
            << origin.name << '\0' << origin.home << '\0' << origin.homeDigest;
    }
    writing_ = std::async(std::launch::async, [file = sceneFile(), source, start,
                                               outdated = std::move(outdated)]() mutable {
        writeFileAtomically(file, simulationText(source, start).text);
        outdated.removeCopy();
    });
}

void Recovery::finish() {
    if (writing_.valid()) {
        writing_.get();
    }
}

void Recovery::restore(Session& session) const {
    session.recover(readFile(sceneFile()), name().empty() ? "untitled" : name(), origin_.home,
                    origin_.homeDigest);
}

void Recovery::discard() {
    removeCopy();
    std::ranges::for_each(setAside_, &Recovery::removeCopy);
    setAside_.clear();
}

void Recovery::removeCopy() {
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
