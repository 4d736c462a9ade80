#include "host/document/recovery.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

#include <fstream>
#include <random>
#include <utility>

namespace fulcrum::host {

std::filesystem::path Recovery::sceneFile() const {
    return std::filesystem::path(note_).replace_extension(".json");
}

bool Recovery::lock(const std::filesystem::path& note, platform::Locking how) {
    const platform::FileLock held = platform::lockFile(note, how);
    if (held) {
        lock_ = held;
        note_ = note;
    }
    return held != nullptr;
}

std::optional<Recovery> Recovery::findLost(const std::filesystem::path& folder) {
    std::optional<Recovery> newest;
    std::filesystem::file_time_type newestTime;
    for (const auto& file : platform::filesIn(folder, ".note")) {
        Recovery lost(folder);
        if (!lost.lock(file, platform::Locking::IfFree)) {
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

void Recovery::keep(const Document& document) {
    keepSetAside(document);
    if (!document.unsaved()) {
        removeCopy();
        return;
    }
    if (writing_ && !writing_->done()) {
        return;
    }
    finish();
    if (keptEdit_ != document.editCount()) {
        write(document.source(), document.start(), document.edits());
        keptEdit_ = document.editCount();
    }
}

/// It waits for the writes, since the copy that has held this work is about to go.
void Recovery::keepSetAside(const Document& document) {
    const std::vector<SetAside>& all = document.setAside();
    for (const SetAside& work : all) {
        if (std::ranges::count(setAside_, work.id, &Recovery::keptEdit_) == 0) {
            Recovery& copy = setAside_.emplace_back(folder_);
            copy.keptEdit_ = work.id;
            copy.write(work.source, work.start, work.edits);
            copy.finish();
        }
    }
    // Work that is back in the scene keeps its copy until the scene's own has it.
    const bool sceneKept = !document.unsaved() || (keptEdit_ == document.editCount() && !writing_);
    for (Recovery& copy : setAside_) {
        if (sceneKept && std::ranges::count(all, copy.keptEdit_, &SetAside::id) == 0) {
            copy.removeCopy();
        }
    }
    std::erase_if(setAside_, [](const Recovery& copy) { return !copy.keptEdit_; });
}

void Recovery::write(const Source& source, const Simulation& start, const Edits& edits) {
    // A note is never rewritten, so that no crash can leave it beside a copy of something else.
    Recovery outdated(folder_);
    if (const Origin origin{source.name, source.home.string(), source.homeDigest};
        !lock_ || origin != origin_) {
        std::error_code ignored; // the note that follows reports it
        std::filesystem::create_directories(folder_, ignored);
        outdated.note_ = note_;
        outdated.lock_ = lock_;
        if (!lock(folder_ / fmt::format("{:08x}.note", std::random_device{}()),
                  platform::Locking::NewFile)) {
            throw Error(fmt::format("{}: cannot be written: {}", folder_.string(),
                                    std::generic_category().message(errno)));
        }
        origin_ = origin;
        // In place, since the lock is on this very file. Only a zero cannot be in a path.
        std::ofstream(note_, std::ios::binary)
            << origin.name << '\0' << origin.home << '\0' << origin.homeDigest;
    }
    writing_ = std::make_unique<platform::Task<platform::Done>>(
        [file = sceneFile(), source, start, edits,
         outdated = std::move(outdated)](const platform::Turn&) mutable {
            writeFileAtomically(file, simulationText(source, start, edits).text);
            outdated.removeCopy();
            return platform::Done{};
        });
}

void Recovery::finish() {
    if (writing_) {
        std::exchange(writing_, {})->take();
    }
}

void Recovery::restore(Session& session) const {
    Source source = sourceOfText(session.catalogue, readFile(sceneFile()),
                                 name().empty() ? "untitled" : name());
    source.file = source.home = source.key = origin_.home;
    source.homeDigest = origin_.homeDigest;
    session.open(std::move(source), Edits{});
    session.document.markUnsaved();
    session.player.setPaused(true);
}

void Recovery::discard() {
    removeCopy();
    std::ranges::for_each(setAside_, &Recovery::removeCopy);
    setAside_.clear();
}

void Recovery::removeCopy() {
    writing_.reset(); // which waits for it
    if (lock_) {
        std::error_code ignored; // what stays is only offered once more
        std::filesystem::remove(sceneFile(), ignored);
        std::filesystem::remove(note_, ignored);
    }
    lock_.reset();
    keptEdit_.reset();
}

} // namespace fulcrum::host
