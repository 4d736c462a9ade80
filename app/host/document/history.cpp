#include "host/document/history.hpp"

namespace fulcrum::host {

void History::record(const std::string& label, const std::function<void()>& changes) {
    if (recording_) {
        changes();
        return;
    }
    const Timeline& timeline = player_.timeline();
    Revision before{label, document_.edits(), player_.setup(), timeline.here(player_.simulation())};
    const std::uint64_t editCount = document_.editCount();
    try {
        recording_ = true;
        changes();
        recording_ = false;
    } catch (...) {
        recording_ = false;
        if (editCount != document_.editCount() || timeline.given() != before.branch.shared) {
            restore(before);
        }
        throw;
    }
    constexpr std::size_t mostUndos = 1000;
    if (openAt_ != interruptions() || undoLabel() != label) {
        undos_.push_back(std::move(before));
    }
    if (undos_.size() > mostUndos) {
        undos_.erase(undos_.begin());
    }
    redos_.clear();
    openAt_ = interruptions();
}

void History::endEdit() {
    if (!recording_) {
        openAt_.reset();
    }
}

void History::cancelEdit() {
    if (openAt_ == interruptions()) {
        undo();
    }
}

void History::clear() {
    undos_.clear();
    redos_.clear();
}

void History::restore(const Revision& revision) {
    if (!player_.timeline().leadsTo(revision.branch)) {
        player_.begin(document_.rebuild(revision.edits));
        return;
    }
    player_.take(revision.branch);
    player_.setSetup(revision.setup);
    document_.setEdits(revision.edits);
}

void History::revise(std::vector<Revision>& from, std::vector<Revision>& to) {
    if (from.empty()) {
        return;
    }
    const Revision revision = std::move(from.back());
    from.pop_back();
    const Timeline& timeline = player_.timeline();
    const bool redoes = &from == &redos_;
    const bool inRun = timeline.leadsTo(revision.branch);
    Revision opposite{revision.label, document_.edits(), player_.setup(),
                      inRun ? timeline.from(revision.branch) : Timeline::Branch{},
                      player_.world().stepCount()};
    const auto change = [&] {
        restore(revision);
        document_.forgetSetAside();
    };
    player_.notices.attempt([&] {
        redoes&& revision.label == resetLabel ? document_.settingAside(change) : change();
        if (redoes && inRun) {
            player_.replayTo(revision.resumeAt);
        }
        to.push_back(std::move(opposite));
    });
    endEdit();
}

} // namespace fulcrum::host
