// Many runs of one scene, on other threads. The window and `fulcrum sweep` both start them here.
#pragma once

#include "host/analysis/measure.hpp"
#include "host/document/session.hpp"

#include <atomic>
#include <future>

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
    struct Break {
        std::string joint{};
        double time = 0;
    };

    std::vector<double> values{};  ///< one of each range
    std::vector<double> results{}; ///< one of each metric; NaN where there is none
    bool done = false;
    std::optional<Break> firstBreak{};
    std::string failure{}; ///< why it has no results
};

/// A run for each point of a grid of values, in which the last range changes fastest.
class Sweep {
public:
    struct Metric {
        Measure measure{};
        std::string path{};
    };

    struct Job {
        std::vector<SweepRange> ranges{};
        /// With none, the one result is the greatest force in a joint that can break, or else in
        /// any, up to the first break.
        std::vector<Metric> metrics{};
        Duration duration{};
        unsigned threads = 0; ///< 0 for one for each core
        /// An Error other than Diverged then ends the sweep, and wait() throws it.
        bool strict = false;
        /// Puts a session of the run's own at its start. It is called on several threads at once.
        std::function<void(Session&, std::span<const double> values)> prepare{};
        /// Is told how many runs are done, by one thread at a time.
        std::function<void(std::size_t)> progress{};

        [[nodiscard]] std::size_t count() const;
        [[nodiscard]] std::vector<double> values(std::size_t run) const;
    };

    /// Each run's session is made of copies of the document and the player.
    Sweep(Document document, Player player, Job job);
    ~Sweep() { stopped_ = true; }

    /// The runs that are done are kept.
    void stop();
    void wait();
    [[nodiscard]] bool running() const { return working_ > 0; }
    [[nodiscard]] std::vector<SweepRun> runs() const;

private:
    void measure(SweepRun& run) const;
    void work();

    Document document_;
    Player player_;
    Job job_;
    mutable std::mutex reporting_;
    std::vector<SweepRun> runs_;
    std::size_t done_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> working_ = 0;
    std::atomic<bool> stopped_ = false;
    std::vector<std::future<void>> workers_; ///< last, since destroying one waits for it
};

} // namespace fulcrum::host
