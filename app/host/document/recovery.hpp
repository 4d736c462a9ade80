// Unsaved work, kept on disk in case the program ends without asking about it.
#pragma once

#include "host/document/session.hpp"
#include "platform/files.hpp"
#include "platform/task.hpp"

namespace fulcrum::host {

/// One window's copy of its unsaved scene: a scene file, and beside it a note that the window keeps
/// locked. The system frees the lock however the process ends, so a free note means lost work.
class Recovery {
public:
    /// It writes nothing until there is something to keep.
    explicit Recovery(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// The newest work in the folder that no running window owns, which the caller then owns.
    static std::optional<Recovery> findLost(const std::filesystem::path& folder);

    /// Starts to write the scene, on another thread, if it is unsaved and has changed. It removes
    /// the copy if it is saved. What Reset has set aside gets copies of its own. Throws Error if it
    /// cannot, or if the last write has failed.
    void keep(const Document& document);
    /// Waits for the write that is under way. Throws Error if it fails.
    void finish();
    /// Opens it as unsaved work. Throws Error if it cannot be read.
    void restore(Session& session) const;
    /// With the copies of what was set aside.
    void discard();

    /// Of the scene.
    [[nodiscard]] const std::string& name() const { return origin_.name; }

private:
    /// What the note says.
    struct Origin {
        std::string name{};
        std::string home{};
        Digest homeDigest = 0;
        friend bool operator==(const Origin&, const Origin&) = default;
    };

    void keepSetAside(const Document& document);
    void write(const Source& source, const Simulation& start, const Edits& edits);
    void removeCopy();
    [[nodiscard]] std::filesystem::path sceneFile() const;
    bool lock(const std::filesystem::path& note, platform::Locking how);

    std::filesystem::path folder_;
    std::filesystem::path note_;
    platform::FileLock lock_;
    std::unique_ptr<platform::Task<platform::Done>> writing_;
    Origin origin_;
    std::optional<std::uint64_t> keptEdit_; ///< the document's editCount
    std::vector<Recovery> setAside_;
};

} // namespace fulcrum::host
