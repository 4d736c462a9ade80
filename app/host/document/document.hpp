#pragma once

#include "host/document/outputs.hpp"
#include "host/document/run_file.hpp"
#include "host/document/source.hpp"
#include "host/run/player.hpp"

namespace fulcrum::host {

/// A save would replace what another program has put in the scene's file.
class ChangedOnDisk : public Error {
public:
    using Error::Error;
};

enum class IfChanged : std::uint8_t { Refuse, Replace };

/// Unsaved work that Reset has taken out of the scene.
struct SetAside {
    std::uint64_t id = 0;
    Edits edits{};
    Source source{};
    Simulation start{};
};

/// A scene as a file: its source, the edits that make its start, and every rule about saving.
/// A call that throws Error has changed nothing.
class Document {
public:
    using Origin = std::shared_ptr<const Simulation>;

    /// With the values last tuned for it, unless edits are given.
    void open(Source source, std::optional<Edits> edits = {});
    [[nodiscard]] const Source& source() const { return source_; }
    /// Grows when a scene is opened, but not at a restart or a reload: the time to frame the view.
    [[nodiscard]] std::uint64_t openCount() const { return openCount_; }
    /// Its controls with their labels and ranges filled in, less those whose path is unknown.
    /// A restart replaces it, so take a copy to walk through while making changes.
    [[nodiscard]] const sdk::Panel& panel() const { return panel_; }

    // The start

    /// As it was opened, before any edit.
    [[nodiscard]] const World& opened() const { return *defaults_; }
    /// As it was last built, which the present run began from.
    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// At time 0, with every edit: what Restart gives, and what saveAs() writes.
    [[nodiscard]] const Simulation& start() const;
    [[nodiscard]] const Edits& edits() const { return edits_; }
    /// Grows whenever the start may have changed.
    [[nodiscard]] std::uint64_t editCount() const { return editCount_; }
    /// Adds edits. One that does not fit is a notice.
    void keep(Edits added);
    /// Replaces the edits, under a run that goes on.
    void setEdits(Edits edits);
    /// These three build the scene anew, and return the origin for a new run.
    Origin rebuild(Edits edits);
    /// As it was opened or last saved. Unsaved work is set aside.
    Origin reset();
    /// With the last work that was set aside, of which there must be some.
    Origin bringBack();
    /// What Reset would give it, at the run's scale. Nothing for a thing that has been added.
    [[nodiscard]] std::optional<Value> defaultValue(const Path& path, const World& run) const;
    /// Why a control has no effect on the run, or nothing if it has one.
    [[nodiscard]] std::string_view whyIdle(const Path& path, const World& run) const;

    // Saving

    /// The start, as a scene file.
    [[nodiscard]] std::string text() const { return simulationText(source_, start(), edits_).text; }
    /// Writes the start, and makes that file the scene's home. The run goes on.
    /// Throws ChangedOnDisk if it is the home already, and not as it was last read or written.
    void saveAs(const std::filesystem::path& file, IfChanged ifChanged = IfChanged::Refuse);
    [[nodiscard]] std::uint64_t saveCount() const { return saveCount_; }
    /// These write a moment of a run as a scene file, and a run up to that moment.
    void saveMoment(const std::filesystem::path& file, const Simulation& now);
    void saveRun(const std::filesystem::path& file, const Player& player) const;
    /// Writes a moment over the file that the scene was read from, and keeps the old one as a
    /// backup.
    void saveInPlace(const Simulation& now);
    /// Throws Error if the scene is made from that file, or if it is another program's.
    void checkOutput(const std::filesystem::path& file, OutputKind kind = OutputKind::Other) const;
    /// For whatever is made of the scene, such as a picture or an export. It checks first.
    void writeOutput(const std::filesystem::path& file, std::string_view content,
                     OutputKind kind = OutputKind::Other) const;

    // Work that could be lost

    /// Whether leaving would lose work. The tuned values of a plugin or an import are kept anyway.
    [[nodiscard]] bool unsaved() const;
    /// Counts the edits so far as no work of the user's, as those of the command line are not.
    void markClean() { cleanEdits_ = edits_; }
    /// Until the next save, whatever is undone.
    void markUnsaved() { cleanEdits_.reset(); }
    /// Leaving would lose this too. It lasts until it is back in the scene, or another is opened.
    [[nodiscard]] const std::vector<SetAside>& setAside() const { return setAside_; }
    /// Runs `change`, and sets aside the unsaved work that there was before it.
    void settingAside(const std::function<void()>& change);
    /// Forgets what was set aside and is back in the scene.
    void forgetSetAside();
    /// Of every scene with no file of its own to save them in, to be kept between sittings.
    [[nodiscard]] Tunings tunings() const;
    void setTunings(Tunings tunings) { tunings_ = std::move(tunings); }

    // Changes on disk

    enum class Reload : std::uint8_t {
        None,
        Rebuilt,  ///< there is a new origin
        Replaced, ///< and the earlier edits led up to a file that is no longer there
    };
    /// Reloads a file or a plugin that has changed, keeping the tuned values.
    Reload poll(Catalogue& catalogue);
    /// The file has changed, and poll() has not reloaded it for the sake of unsaved edits.
    [[nodiscard]] bool changedOnDisk() const { return changedOnDisk_; }
    Reload resolveChangeOnDisk(Catalogue& catalogue, bool reloads);
    /// The level of a saved copy has changed, and some of the work on the copy would not outlast a
    /// reload.
    [[nodiscard]] bool levelChanged() const { return levelChanged_; }
    Reload resolveChangeOfLevel(Catalogue& catalogue, bool reloads);

    Notices notices;

private:
    /// What a saved run says that it was built from.
    struct RunSource {
        std::string scene{};
        ImportChoices choices{};
    };

    void build(Source source, Edits edits);
    Reload reload(Catalogue& catalogue, Edits edits, bool precious);
    Reload reloadLevel(Catalogue& catalogue, bool precious);
    void watchLevel(bool news = false);
    [[nodiscard]] bool levelTouched();
    [[nodiscard]] bool homeChanged() const;
    [[nodiscard]] std::optional<Edits> sinceSaved() const;
    [[nodiscard]] RunSource runSource() const;

    Source source_;
    sdk::Panel panel_;
    std::shared_ptr<const World> defaults_ = std::make_shared<const World>();
    mutable std::optional<World> rescaled_; ///< the defaults, at the scale last asked for
    Origin origin_ = std::make_shared<const Simulation>();
    mutable std::optional<Simulation> start_; ///< made once it differs from the origin

    Edits edits_;
    Edits originEdits_;                         ///< that the origin was built with
    Edits savedEdits_;                          ///< that the file holds
    std::optional<Edits> cleanEdits_ = Edits{}; ///< with which nothing is unsaved
    std::vector<SetAside> setAside_;
    Tunings tunings_;

    platform::FileWatch watch_;
    std::vector<platform::FileWatch> levelWatches_;
    std::optional<RunSource> builtFrom_; ///< once the source has taken a file's name
    bool changedOnDisk_ = false;
    bool levelChanged_ = false;
    bool homeGone_ = false;
    std::uint64_t openCount_ = 0;
    std::uint64_t editCount_ = 0;
    std::uint64_t saveCount_ = 0;
};

} // namespace fulcrum::host
