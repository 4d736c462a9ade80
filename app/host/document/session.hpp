#pragma once

#include "host/document/outputs.hpp"
#include "host/document/source.hpp"
#include "host/run/timeline.hpp"

namespace fulcrum::host {

class StartEditor;

/// Two simulated times this close, in seconds, are the same.
inline constexpr double timeTolerance = 1e-9;

/// A save would replace what another program has put in the scene's file.
class ChangedOnDisk : public Error {
public:
    using Error::Error;
};

enum class IfChanged : std::uint8_t { Refuse, Replace };

/// Unsaved work that Reset has taken out of the scene.
struct SetAside {
    std::uint64_t id = 0;
    Tuning tuning{};
    Source source{};
    Simulation start{};
};

/// The testbed without its window: one open scene, how it is tuned, and its clock.
/// A call that throws Error has changed nothing. What goes wrong while time passes becomes a
/// notice and a pause.
class Session {
public:
    /// It starts on an empty world.
    explicit Session(Catalogue catalogue = Catalogue{});

    // Scenes

    Catalogue& catalogue() { return catalogue_; }
    /// Opens a plugin by name or path, a file or a saved run, with the values last tuned for it.
    void open(const std::string& scene, const std::string& layout = {});
    /// An empty scene with no file, paused.
    void create();
    /// They wrap, and pass over a scene that fails, with a notice.
    void next() { page(1); }
    void previous() { page(-1); }
    /// Back to time 0, with the tuned values and the edits. A failure is a notice.
    void restart();
    /// Back to time 0, with the scene as it was opened or last saved. See setAside().
    void reset();
    /// Reloads what has changed on disk, keeping the tuned values. Call it a few times a second.
    void poll();

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const World& world() const { return simulation_.world(); }
    /// Its controls with their labels and ranges filled in, less those whose path is unknown.
    /// A restart replaces it, so take a copy to walk through while making changes.
    [[nodiscard]] const sdk::Panel& panel() const { return panel_; }
    /// Grows when a scene is opened, but not at a restart or a reload: the time to frame the view.
    [[nodiscard]] std::uint64_t openCount() const { return openCount_; }
    /// Grows whenever the world is replaced by another: the time to drop caches.
    [[nodiscard]] std::uint64_t worldCount() const { return worldCount_; }

    // The scene as a file

    /// The scene at time 0, with every change: what Restart gives, and what saveAs() writes.
    [[nodiscard]] const Simulation& start() const;
    /// As it was opened, before any change.
    [[nodiscard]] const World& opened() const { return *defaults_; }
    /// The start, as a scene file.
    [[nodiscard]] std::string text() const;
    /// Writes the start, and makes that file the scene's home. The run goes on.
    /// Throws ChangedOnDisk if it is the home already, and not as it was last read or written.
    void saveAs(const std::filesystem::path& file, IfChanged ifChanged = IfChanged::Refuse);
    /// Writes the present moment as a scene file, by writeOutput().
    void save(const std::filesystem::path& file);
    /// Throws Error if the scene is made from that file, or if it is another program's.
    void checkOutput(const std::filesystem::path& file, OutputKind kind = OutputKind::Other) const;
    /// For whatever is made of the scene, such as a picture or an export. It checks first.
    void writeOutput(const std::filesystem::path& file, std::string_view content,
                     OutputKind kind = OutputKind::Other) const;
    /// Whether leaving would lose work. The tuned values of a plugin or an import are kept anyway.
    [[nodiscard]] bool unsaved() const;
    /// Leaving would lose this too. It lasts until it is back in the scene, or another is opened.
    [[nodiscard]] const std::vector<SetAside>& setAside() const { return setAside_; }
    /// Puts the last of those in the scene's place, as an edit.
    void bringBack();
    /// Counts the changes so far as no work of the user's, as those of the command line are not.
    void markClean() { cleanTuning_ = tuning_; }
    /// Notes how the scene is being watched, for the next save. It is nothing to undo. The scene
    /// opens on `view` if that is `chosen`, or if the followed body is a new choice.
    void keepView(const std::vector<Path>& plots, BodyId follow, const Bounds& view,
                  bool chosen = false);
    /// Opens what text() gave, as unsaved work that belongs at `home`, if anywhere.
    void recover(std::string_view text, const std::string& name, const std::filesystem::path& home,
                 Digest homeDigest);
    /// The file has changed, and poll() has not reloaded it for the sake of unsaved edits.
    [[nodiscard]] bool changedOnDisk() const { return changedOnDisk_; }
    void resolveChangeOnDisk(bool reloads);
    /// Grows whenever the start may have changed.
    [[nodiscard]] std::uint64_t editCount() const { return editCount_; }

    // Changes. Read values through simulation().

    /// A value that is set becomes a tuned value, except for motion once the scene has started.
    void apply(const Command& command);
    void set(const Path& path, const Value& value) { apply(SetValue{path, value}); }
    /// Sets all or none.
    void set(const std::vector<SetValue>& values);
    /// From `PATH=VALUE`.
    void assign(std::string_view text);
    /// Makes the calls in `changes` one entry to undo, all or none of them. Entries of one label
    /// merge until endEdit().
    void edit(const std::string& label, const std::function<void()>& changes);
    /// Adds what `make` adds to a copy of the world, and returns it. What has no name gets one.
    Compound add(const std::string& label, const std::function<void(World&)>& make);
    void remove(const Compound& things) { apply(Remove{things}); }
    /// In mid-run, loose things that are shifted start where they are put. Else it is adjust().
    void move(const Compound& things, const Displacement& by);
    /// Moves them by as much in the start as in the run.
    void adjust(const Compound& things, const Displacement& by);
    /// Calls `changes`, inside an edit. If they leave one of the joints apart in the start, though
    /// not in the run, its mechanism starts in the shape that it has now.
    void keepFitting(const std::vector<JointId>& joints, const std::function<void()>& changes);
    void setShapes(BodyId body, const std::vector<ShapeDef>& shapes);
    /// These take the bodies, with the joints among them and to `ground`.
    Compound duplicate(const Compound& things, const Displacement& by = {});
    [[nodiscard]] std::string copyText(const Compound& things) const;
    /// Adds the bodies and joints of a scene file's text, about `centre` if it is given.
    Compound paste(std::string_view text, std::optional<Vec2> centre = {});
    /// Restarts, with every body's present place and speed as its start.
    void startFromHere();
    /// The keys, pins and camera, at whatever step the run is.
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const std::string& hint() const {
        return setup_.hint.empty() ? source_.hint : setup_.hint;
    }
    void editSetup(const std::string& label, const std::function<void(Setup&)>& change);
    /// Makes that edit before the first step that starts at or after `time`, in each run.
    void schedule(double time, const std::string& assignment);
    /// What Reset would give it; nothing for a thing that was not there at the start.
    [[nodiscard]] std::optional<Value> defaultValue(const Path& path) const;
    /// Why a control has no effect now, or nothing if it has one.
    [[nodiscard]] std::string_view whyIdle(const Path& path) const;
    [[nodiscard]] const Tuning& tuning() const { return tuning_; }
    /// Of every scene with no file of its own to save them in, to be kept between sittings.
    [[nodiscard]] Tunings tunings() const;
    void setTunings(Tunings tunings) { tunings_ = std::move(tunings); }
    void setExecution(Execution execution);

    // Time

    [[nodiscard]] bool paused() const { return paused_; }
    void setPaused(bool paused) { paused_ = paused; }
    /// One step, paused or not. False if it went wrong: see takeNotices().
    bool step();
    /// Takes the steps that fall due in `seconds` of real time at the world's timeScale, and
    /// returns how many. It gives up on a backlog that takes more than `budget` seconds to compute.
    int advance(double seconds, const std::function<void()>& afterEachStep = {},
                double budget = 0.03);

    /// Pauses when a joint breaks, with a notice of which, when and why.
    [[nodiscard]] bool pausesOnBreak() const { return pausesOnBreak_; }
    void setPausesOnBreak(bool pauses) { pausesOnBreak_ = pauses; }

    // The past

    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    void setHistoryBudget(std::size_t bytes) { timeline_.setBudget(bytes); }
    /// Pauses at a step from 0 to timeline().lastStep(). Going on from there gives the recorded
    /// keys, drags and edits again, until the user presses a key or grabs a body.
    void seek(std::uint64_t step);
    void stepBack();
    /// The joints' peak loads count again from now.
    void clearPeaks() { timeline_.clearPeaks(simulation_); }
    /// Edits of one path make one entry to undo until this is called, as when a slider is let go.
    void endEdit() { editOpen_ = editOpen_ && editing_; }
    /// Undoes the entry that has been made since endEdit(), if there is one.
    void cancelEdit();
    /// Goes back to the moment before the last edit. If the scene has been restarted since, it
    /// restarts with the values of that moment.
    void undo();
    void redo();
    /// What they would change, or nothing if they have nothing to do.
    [[nodiscard]] std::string undoLabel() const;
    [[nodiscard]] std::string redoLabel() const;
    /// Saves the run up to now.
    void saveRun(const std::filesystem::path& file) const;
    /// Opens a saved run at its start, with its commands to come. Returns the hash it ended with.
    std::uint64_t openRun(const std::filesystem::path& file);

    // Drawing, between the last two steps

    [[nodiscard]] Pose pose(BodyId body) const;
    /// How far the picture is behind the world, in simulated seconds: less than a step.
    [[nodiscard]] double lag() const;
    /// As World::states, with `pose`, `angle` and `centre` interpolated.
    void states(std::vector<BodyState>& out) const;
    /// What the scene draws. If its hook throws there is one notice, and nothing until a restart.
    sdk::Overlay overlay(const Bounds& visible = {});

    // Messages

    std::vector<Notice> takeNotices();
    /// Why a broken joint broke, or nothing.
    [[nodiscard]] std::string whyBroken(JointId joint) const;

private:
    static constexpr std::string_view resetLabel = "Reset";

    struct Scheduled {
        double time = 0;
        std::string assignment{};
        bool done = false;
    };

    /// The other side of an edit. It has a branch while its run is the present one.
    struct Revision {
        std::string label{};
        Tuning tuning{};
        Setup setup{};
        std::optional<Timeline::Branch> branch{};
        std::uint64_t resumeAt = 0; ///< the step at which it was undone
    };

    /// What a saved run says that it was built from.
    struct RunSource {
        std::string scene{};
        std::string layout{};
    };

    void open(Source source, Tuning tuning);
    void page(int direction);
    void begin(Source source, Tuning tuning);
    bool reload(Tuning changes, bool precious);
    [[nodiscard]] bool homeChanged() const;
    [[nodiscard]] std::optional<SetAside> unsavedWork() const;
    void forgetSetAside();
    void moveAndKeep(const Compound& things, const Displacement& by, bool toPlace);
    [[nodiscard]] std::optional<Tuning> sinceSaved() const;
    [[nodiscard]] RunSource runSource() const;
    void change(std::span<const SetValue> values);
    void applyEdit(const Command& command);
    [[nodiscard]] Compound copyable(const Compound& things) const;
    [[nodiscard]] StartEditor startEditor() const;
    void keep(Tuning changes);
    void bringEditsForward();
    void forgetBranchesAfter(std::uint64_t step, std::size_t place);
    void restore(const Revision& revision);
    bool perform(const SetValue& command);
    [[nodiscard]] bool rebuilds(const Path& path) const;
    void steer(const Command& command);
    void record(const Command& command);
    void revise(std::vector<Revision>& from, std::vector<Revision>& to);
    void jumped();
    void applyScheduled();
    void noteBreaks();
    bool stepOnce();
    void rememberPoses();
    void interpolate(BodyState& state) const;
    void noteIdleSettings();
    void notify(Notice::Level level, std::string text);

    Catalogue catalogue_;
    Source source_;
    FileWatch watch_;
    Simulation simulation_;
    std::shared_ptr<const World> defaults_ = std::make_shared<const World>(); ///< as built
    /// The defaults at the present scale, with the runCount that they are of.
    mutable std::optional<std::pair<std::uint64_t, World>> rescaled_;
    sdk::Panel panel_;
    Tuning tuning_;
    Tunings tunings_;
    std::vector<Scheduled> scheduled_;
    Execution execution_;

    mutable std::optional<Simulation> start_; ///< made once it differs from the timeline's
    Setup setup_;
    Tuning savedTuning_;                           ///< the changes that the file holds
    std::optional<Tuning> cleanTuning_ = Tuning{}; ///< with which nothing is unsaved
    std::optional<RunSource> builtFrom_;           ///< once the source has taken a file's name
    bool changedOnDisk_ = false;
    bool homeGone_ = false;
    std::vector<SetAside> setAside_;
    std::uint64_t editCount_ = 0;

    Timeline timeline_;
    Tuning startTuning_; ///< that the timeline's start was made with
    std::vector<Revision> undos_;
    std::vector<Revision> redos_;
    bool editOpen_ = false;
    bool editing_ = false; ///< inside edit()

    bool paused_ = false;
    bool pausesOnBreak_ = false;
    double stepFraction_ = 1; ///< of the way from the previous step to the last
    std::vector<BodyState> previous_;
    Vec2 previousScale_;

    std::vector<Notice> notices_;
    std::vector<Path> given_; ///< loaded or typed since the last notices, and perhaps to no effect
    std::map<JointId, double> restoredAt_;
    bool overlayFailed_ = false;
    std::uint64_t openCount_ = 0;
    std::uint64_t runCount_ = 0;
    std::uint64_t worldCount_ = 0;
};

} // namespace fulcrum::host
