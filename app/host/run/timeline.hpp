#pragma once

#include "host/run/peaks.hpp"
#include "host/run/playback.hpp"

namespace fulcrum::host {

struct RecordedBreak {
    std::uint64_t step = 0; ///< the first at which the joint reads as broken
    BreakEvent event{};
};

/// A run as its start and its commands, from which any of its steps can be had again, bit for bit.
/// Snapshots on the way make that quick. Past the budget they thin out, the older the more.
class Timeline {
public:
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20U;
    static constexpr std::uint64_t snapshotEvery = 20; ///< steps

    /// A place in the run, with all that the run holds from there on.
    struct Branch {
        std::uint64_t step = 0;
        std::size_t shared = 0; ///< how many commands come before it
        std::vector<Recorded> commands{};
        std::uint64_t lastStep = 0;
        double lastTime = 0;
        std::uint64_t run = 0;
        std::size_t cuts = 0; ///< how many the run had had by then
    };

    /// Stands for the run as it was at some moment, so that what was made from it can be checked.
    struct Version {
        std::uint64_t run = 0; ///< grows at each begin()
        std::uint64_t changes = 0;
        friend bool operator==(Version, Version) = default;
    };

    /// Forgets everything, and starts from here.
    void begin(std::shared_ptr<const Simulation> start);
    /// Bytes for snapshots. The start is kept whatever it takes, and so are the commands.
    void setBudget(std::size_t bytes);
    [[nodiscard]] std::size_t budget() const { return budget_; }

    /// Applies a command and records it. In the past, an edit keeps what was recorded after it,
    /// but for later values of the same path; the user's hands take its place.
    void apply(Simulation& simulation, const Command& command);
    /// Gives the recorded commands that are due, and takes a step.
    void step(Simulation& simulation);
    /// Goes to a step from 0 to lastStep(). Throws Error if the plugin throws on the way.
    void seek(Simulation& simulation, std::uint64_t step);
    /// The way to a step in short stages, each a seek() of one copy or one step.
    [[nodiscard]] std::uint64_t nextStop(std::uint64_t now, std::uint64_t goal) const;

    /// The present place, and what is recorded after it.
    [[nodiscard]] Branch here(const Simulation& simulation) const;
    /// As the run is now from the place of `earlier` on.
    [[nodiscard]] Branch from(const Branch& earlier) const;
    /// Whether the run up to the branch's place is still as it was when the branch was taken.
    [[nodiscard]] bool leadsTo(const Branch& branch) const;
    /// Goes to the branch's place, which the run must lead to, and makes it the run's future.
    void take(Simulation& simulation, const Branch& branch);
    /// As take(), for a future that is new, so that the run no longer leads to any later place.
    void rewrite(Simulation& simulation, const Branch& branch);

    [[nodiscard]] const Simulation& start() const { return *snapshots_.front().simulation; }
    /// Whether there is more of the recording to come.
    [[nodiscard]] bool replaying(const Simulation& simulation) const;
    [[nodiscard]] std::uint64_t lastStep() const { return lastStep_; }
    [[nodiscard]] double lastTime() const { return lastTime_; }
    [[nodiscard]] const std::vector<Recorded>& commands() const { return commands_; }
    /// How many of them have been given.
    [[nodiscard]] std::size_t given() const { return next_; }
    [[nodiscard]] const std::vector<RecordedBreak>& breaks() const { return breaks_; }
    /// Of the snapshots, in bytes.
    [[nodiscard]] std::size_t memoryUse() const;

    /// By the time steps that the run has had, and the last of them beyond.
    [[nodiscard]] double timeAt(std::uint64_t step) const;
    /// The nearest step, which may lie past lastStep().
    [[nodiscard]] std::uint64_t stepAt(double time) const;

    [[nodiscard]] Version version() const { return version_; }
    /// The earliest step at which this run has been given other commands since then, if it has.
    [[nodiscard]] std::optional<std::uint64_t> changedAt(Version since) const;

    /// The present, with what is recorded for the next `steps`.
    [[nodiscard]] Playback future(const Simulation& simulation, std::uint64_t steps) const;
    /// From the snapshot at or before `first`, with what is recorded up to `last`.
    [[nodiscard]] Playback playback(std::uint64_t first, std::uint64_t last) const;

    /// Up to the present step. With a budget of 0 they are not kept.
    [[nodiscard]] const Peaks& peaks() const { return peaks_; }
    /// They count again from this step on.
    void clearPeaks(const Simulation& simulation);

private:
    /// Taken just after a step, before any command that follows it.
    struct Snapshot {
        std::uint64_t step = 0;
        std::size_t next = 0;
        std::size_t bytes = 0;
        std::shared_ptr<const Simulation> simulation{};
        std::shared_ptr<const Peaks> peaks = std::make_shared<const Peaks>();
    };

    /// From `step` on, until the next, steps are of this length.
    struct Pace {
        std::uint64_t step = 0;
        double time = 0;
        double timeStep = 1;
    };

    /// A place from which the run has been given other commands.
    struct Cut {
        std::uint64_t step = 0;
        std::size_t shared = 0;
    };

    struct Change {
        std::uint64_t number = 0;
        std::uint64_t step = 0;
    };

    [[nodiscard]] const Snapshot& snapshotBefore(std::uint64_t step) const;
    [[nodiscard]] std::vector<Recorded> commandsFrom(std::size_t first, std::uint64_t last) const;
    void notePace(const World& world);
    void giveDue(Simulation& simulation, std::size_t limit);
    void travel(Simulation& simulation, std::uint64_t step, std::size_t limit);
    void keepSnapshot(const Simulation& simulation);
    void thin(std::uint64_t now);
    void forgetOutcomeAfter(std::uint64_t step);

    std::vector<Recorded> commands_;
    std::size_t next_ = 0;
    std::vector<Snapshot> snapshots_; ///< in order; the first is the start
    std::vector<RecordedBreak> breaks_;
    std::vector<Pace> paces_{Pace{}};
    std::vector<Change> changes_; ///< both of their fields rise
    std::vector<Cut> cuts_;
    Version version_;
    Peaks peaks_;
    std::vector<std::uint64_t> peaksCleared_; ///< at these steps, in order
    std::uint64_t simulatedTo_ = 0;           ///< the breaks up to this step are known
    std::uint64_t lastStep_ = 0;
    double lastTime_ = 0;
    std::size_t budget_ = defaultBudget;
};

} // namespace fulcrum::host
