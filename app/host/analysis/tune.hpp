// Finds the values that make a scene meet some goals, or match measured data.
#pragma once

#include "host/analysis/experiment.hpp"
#include "host/analysis/measured.hpp"
#include "host/analysis/search.hpp"

namespace fulcrum::host {

struct TunePlan {
    static constexpr std::size_t mostVaried = 12;
    static constexpr double mostSteps = 1e6; ///< of a run that data makes

    struct Varied {
        std::vector<std::string> paths{}; ///< they all take one value
        double from = 0;
        double to = 0;
    };

    struct Goal {
        enum class Kind : std::uint8_t { Equal, AtMost, AtLeast, Least, Most };

        Metric metric{};
        Kind kind = Kind::Equal;
        double value = 0;

        [[nodiscard]] bool isBound() const { return kind != Kind::Least && kind != Kind::Most; }
    };

    std::vector<Varied> varied{};
    std::vector<Goal> goals{};
    std::vector<MeasuredColumn> data{};
    Duration duration{}; ///< or as long as the data, if that is longer
    unsigned threads = 0;

    [[nodiscard]] std::vector<std::vector<std::string>> paths() const;
};

struct Tuned {
    std::vector<double> values{};   ///< one for each that is varied
    std::vector<double> measures{}; ///< one for each goal; NaN where the run has none
    std::optional<double> rms{};    ///< of the distance to the data
    bool met = false;
    std::string failure{}; ///< why even this run has no results
};

/// It works on other threads, and gives the same answer on any number of them.
class Tune {
public:
    /// Throws Error if the plan does not fit `now`, which is the scene as each run begins.
    Tune(Document document, Player player, const Simulation& now, TunePlan plan,
         Preparation prepare);

    [[nodiscard]] const TunePlan& plan() const { return plan_; }
    /// Its traces are those of the goals, and then of the data's columns.
    [[nodiscard]] const Experiment& experiment() const { return experiment_; }
    /// The best so far is kept.
    void stop() { task_->stop(); }
    void wait() { task_->take(); }
    [[nodiscard]] bool running() const { return !task_->done(); }
    [[nodiscard]] std::size_t runs() const { return runs_; }
    /// From 0 to 1, by a guess at how many runs it will take.
    [[nodiscard]] double progress() const;
    /// Nothing until the coarse search is done.
    [[nodiscard]] std::optional<Tuned> best() const;

private:
    struct Axis {
        double from = 0;
        double to = 0;
        bool whole = false;
        double start = 0;

        [[nodiscard]] bool logarithmic() const { return from > 0 && to > 100 * from; }
        [[nodiscard]] double placeOf(double value) const;
        [[nodiscard]] double valueAt(double place) const;
    };

    using Going = std::optional<Experiment::Run>;

    /// Nothing if the turn ends first. The run is then in `going`, to go on from.
    [[nodiscard]] std::optional<Score> scoreAt(const Point& point, const platform::Turn& turn,
                                               Going& going) const;
    std::optional<platform::Done> work(const platform::Turn& turn);

    TunePlan plan_;
    Experiment experiment_;
    std::vector<Axis> axes_;
    Problem problem_;
    std::atomic<std::size_t> runs_ = 0;
    std::vector<Score> earlier_; ///< of the turns so far, in order
    Going going_;
    mutable std::mutex reporting_;
    std::optional<Tuned> best_;
    std::optional<platform::Task<platform::Done>> task_; ///< last, since destroying it waits for it
};

} // namespace fulcrum::host
