#pragma once

#include "host/document/document.hpp"

namespace fulcrum::host {

/// Undo and redo, of a document and its run together.
class History {
public:
    /// An entry of this label sets unsaved work aside when it is redone, too.
    static constexpr const char* resetLabel = "Reset";

    History(Document& document, Player& player) : document_(document), player_(player) {}

    /// Makes the calls in `changes` one entry, all or none of them. Entries of one label merge
    /// until endEdit(), a seek or a save.
    void record(const std::string& label, const std::function<void()>& changes);
    /// As when a slider is let go.
    void endEdit();
    /// Undoes the entry that has been made since endEdit(), if there is one.
    void cancelEdit();
    /// Goes back to the moment before the last edit. If the run no longer leads there, it restarts
    /// with the edits of that moment.
    void undo() { revise(undos_, redos_); }
    void redo() { revise(redos_, undos_); }
    /// What they would change, or nothing if they have nothing to do.
    [[nodiscard]] std::string undoLabel() const {
        return undos_.empty() ? "" : undos_.back().label;
    }
    [[nodiscard]] std::string redoLabel() const {
        return redos_.empty() ? "" : redos_.back().label;
    }
    void clear();

private:
    /// The other side of an edit.
    struct Revision {
        std::string label{};
        Edits edits{};
        Setup setup{};
        Timeline::Branch branch{};
        std::uint64_t resumeAt = 0; ///< the step at which it was undone
    };

    [[nodiscard]] std::uint64_t interruptions() const {
        return player_.seekCount() + document_.saveCount();
    }
    void restore(const Revision& revision);
    void revise(std::vector<Revision>& from, std::vector<Revision>& to);

    Document& document_;
    Player& player_;
    std::vector<Revision> undos_;
    std::vector<Revision> redos_;
    std::optional<std::uint64_t> openAt_; ///< the last entry is open while interruptions() is this
    bool recording_ = false;
};

} // namespace fulcrum::host
