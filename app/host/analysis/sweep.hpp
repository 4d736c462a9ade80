// The window and `fulcrum sweep` both start them here.
#pragma once

#include "host/analysis/experiment.hpp"

namespace fulcrum::host {

/// Evenly spaced values, with both ends.
struct SweepRange {
    double from = 0;
    double to = 0;
    std::size_t count = 1;

    [[nodiscard]] double value(std::size_t index) const;
    friend bool operator==(const SweepRange&, const SweepRange&) = default;
};

struct SweepRun {
    std::vector<double> values{};  ///< one of each range
    std::vector<double> results{}; ///< one of each metric; NaN where there is none
    bool done = false;
    std::optional<Trial::Break> firstBreak{};
    std::string failure{}; ///< why it has no results
};

/// A run for each point of a grid of values, in which the last range changes fastest.
class Sweep {
public:
    struct Job {
        std::vector<SweepRange> ranges{};
        /// With none, the one result is Trial::greatestLoad.
        std::vector<Metric> metrics{};
        Duration duration{};
        unsigned threads = 0; ///< 0 for one for each core
        /// An Error other than Diverged then ends the sweep, and wait() throws it.
        bool strict = false;
        Preparation prepare{};
        /// Is told how many runs are done, by one thread at a time.
        std::function<void(std::size_t)> progress{};

        [[nodiscard]] std::size_t count() const;
        [[nodiscard]] std::vector<double> values(std::size_t run) const;
    };

    /// Each run's session is made of copies of the document and the player.
    Sweep(Document document, Player player, Job job);

    /// The runs that are done are kept.
    void stop() { task_->stop(); }
    void wait() { task_->take(); }
    [[nodiscard]] bool running() const { return !task_->done(); }
    [[nodiscard]] std::vector<SweepRun> runs() const;

private:
    void work(std::size_t index, const platform::Turn& turn);

    Job job_;
    Experiment experiment_;
    mutable std::mutex reporting_;
    std::vector<SweepRun> runs_;
    std::vector<std::unique_ptr<Experiment::Run>> underWay_;
    std::size_t done_ = 0;
    std::optional<platform::Task<platform::Done>> task_; ///< last, since destroying it waits for it
};

} // namespace fulcrum::host
