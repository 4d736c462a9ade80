#pragma once

#include "host/plugins/notice.hpp"
#include "host/run/timeline.hpp"

#include <set>

namespace fulcrum::host {

/// Two simulated times this close, in seconds, are the same.
inline constexpr double timeTolerance = 1e-9;

/// Simulated seconds, or steps if they are given.
struct Duration {
    double seconds = 0;
    std::optional<std::uint64_t> steps{};

    [[nodiscard]] bool over(const World& world) const {
        return steps ? world.stepCount() >= *steps : world.time() >= seconds - timeTolerance;
    }
};

/// The motion has stopped being finite.
class Diverged : public Error {
public:
    using Error::Error;
};

/// A run: its present, its timeline and its clock. It knows nothing of files or of undo.
class Player {
public:
    Player() { begin(std::make_shared<const Simulation>()); }

    /// A new run of the same scene, in which what is scheduled happens again.
    void begin(std::shared_ptr<const Simulation> start);
    /// A run of another scene, whose file has `given` values that may have no effect.
    void open(std::shared_ptr<const Simulation> start, std::vector<Path> given);
    void setExecution(Execution execution);

    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const World& world() const { return simulation_.world(); }
    /// Grows whenever the world is replaced by another: the time to drop caches.
    [[nodiscard]] std::uint64_t worldCount() const { return worldCount_; }
    /// The keys, pins and camera, in the run's handles, at whatever step the run is.
    [[nodiscard]] const Setup& setup() const { return setup_; }
    void setSetup(Setup setup) { setup_ = std::move(setup); }

    // Commands, for this run alone. Those that are to last go through the Editor.

    void record(const Command& command) { timeline_.apply(simulation_, command); }
    /// With the values that keep a joint in place. Returns whether it restored a broken joint.
    bool set(const SetValue& command);
    /// The user's hands: the keys, the cursor and the grab.
    void steer(const Command& command);
    /// Sets `PATH=VALUE` before the first step that starts at or after `time`, in each run.
    void schedule(double time, const std::string& assignment);
    /// Makes these the commands to come, in a run that is so far known to last until then.
    void play(std::vector<Recorded> commands, std::uint64_t lastStep = 0, double lastTime = 0);
    /// In the past, the scene lacks the edits that were made later. This makes them now, before the
    /// user builds on it or takes over, so that none is lost from the run.
    void bringEditsForward();

    // Time

    [[nodiscard]] bool paused() const { return paused_; }
    void setPaused(bool paused) { paused_ = paused; }
    /// Pauses when a joint breaks, with a notice of which, when and why.
    [[nodiscard]] bool pausesOnBreak() const { return pausesOnBreak_; }
    void setPausesOnBreak(bool pauses) { pausesOnBreak_ = pauses; }
    /// Throws Diverged, or Error if the plugin throws or a scheduled value is refused.
    void stepOrThrow();
    /// One step, paused or not. What goes wrong becomes a notice and a pause, and gives false.
    bool step();
    /// Takes the steps that fall due in `seconds` of real time at the world's timeScale, and
    /// returns how many. It gives up on a backlog that takes more than `budget` seconds to compute.
    int advance(double seconds, const std::function<void()>& afterEachStep = {},
                double budget = 0.03);

    // The past

    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    void setSnapshotBudget(std::size_t bytes) { timeline_.setBudget(bytes); }
    /// Pauses at a step from 0 to timeline().lastStep(). Going on from there gives the recorded
    /// keys, drags and edits again, until the user presses a key or grabs a body.
    void seek(std::uint64_t step);
    void stepBack() { seek(std::max<std::uint64_t>(world().stepCount(), 1) - 1); }
    [[nodiscard]] std::uint64_t seekCount() const { return seekCount_; }
    /// These two do not pause, and throw Error if the plugin throws on the way.
    void replayTo(std::uint64_t step);
    void take(const Timeline::Branch& branch);
    /// The joints' peak loads count again from now.
    void clearPeaks() { timeline_.clearPeaks(simulation_); }

    // Drawing, between the last two steps

    [[nodiscard]] Pose pose(BodyId body) const;
    /// How far the picture is behind the world, in simulated seconds: less than a step.
    [[nodiscard]] double lag() const;
    /// As World::states, with `pose`, `angle` and `centre` interpolated.
    void states(std::vector<BodyState>& out) const;
    /// What the scene draws. If its hook throws there is one notice, and nothing until a restart.
    sdk::Overlay overlay(const Bounds& visible = {});

    // Messages

    /// Why a broken joint broke, or nothing.
    [[nodiscard]] std::string whyBroken(JointId joint) const;
    /// A value that was typed is to be warned of if it has no effect. That waits for
    /// takeIdleWarnings(), so that all the values of one command count, in whatever order.
    void expectEffect(Path path) { given_.push_back(std::move(path)); }
    std::vector<std::string> takeIdleWarnings();

    Notices notices;

private:
    struct Scheduled {
        double time = 0;
        std::string assignment{};
        bool done = false;
    };

    void jumped();
    void noteBreaks();
    void noteReactions();
    bool stepOrPause();
    void interpolate(BodyState& state) const;

    Simulation simulation_;
    Timeline timeline_;
    Setup setup_;
    Execution execution_;
    std::vector<Scheduled> scheduled_;
    std::vector<Path> given_;
    std::map<JointId, double> restoredAt_;
    std::set<std::string> faulted_; ///< the formulas and rules that this run has been warned of

    bool paused_ = false;
    bool pausesOnBreak_ = false;
    bool overlayFailed_ = false;
    double stepFraction_ = 1; ///< of the way from the previous step to the last
    std::vector<BodyState> previous_;
    Vec2 previousScale_;
    std::uint64_t worldCount_ = 0;
    std::uint64_t seekCount_ = 0;
};

} // namespace fulcrum::host
