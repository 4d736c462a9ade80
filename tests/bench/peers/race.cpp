#include "race.hpp"

#include "heap.hpp"

#include <ctime>
#include <deque>
#include <utility>

namespace fulcrum::bench {
namespace {

/// A turn is long enough for an engine's data to stay in the cache through most of it.
constexpr int mostTurns = 20;

/// The lower one of an even number, since noise only adds time.
double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[(values.size() - 1) / 2];
}

/// A scene with all its changes worked out, so that no engine is timed for that.
struct Course {
    Course(const Workload& workload, const Rules& chosen)
        : scene(workload), rules(chosen),
          timed(rules.steps.value_or(scene.steps) - scene.untimedSteps),
          turns(std::min(timed, mostTurns)), slots(scene.start.bodies.size()) {
        for (int step = 0; scene.change && step < startOf(turns); ++step) {
            const Batch& batch = changes.emplace_back(scene.change(step)).batch;
            slots = std::max(slots, batch.first + batch.bodies.size());
            jointed = jointed || !batch.links.empty();
        }
        for (int i = 0; i < 100; ++i) {
            const double before = milliseconds();
            clockCost = std::min(clockCost, milliseconds() - before);
        }
    }

    [[nodiscard]] int startOf(int turn) const {
        return scene.untimedSteps + static_cast<int>(std::int64_t{timed} * turn / turns);
    }
    [[nodiscard]] int steadyFrom() const { return startOf(turns * 3 / 4); }

    [[nodiscard]] double milliseconds() const {
        timespec now{};
        clock_gettime(rules.cpuClock ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
        return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
    }

    const Workload& scene;
    const Rules& rules;
    int timed;
    int turns;
    std::size_t slots;
    bool jointed = !scene.start.links.empty();
    double clockCost = infinity; ///< ms, of one reading, which would count in the smallest scenes
    std::vector<workloads::Change> changes{};
};

/// One engine, through all the runs of a course.
class Runner {
public:
    Runner(const Course& course, const EngineKind& kind)
        : course_(course), kind_(kind), turnTimes_(course.turns),
          leastStepTimes_(course.timed, infinity) {}

    void load() {
        spent_ = 0;
        heap_.bytes = 0;
        loadTimes_.push_back(timed([&] {
            engine_ = kind_.make(course_.scene, course_.slots, course_.rules.threads);
            engine_->add(course_.scene.start);
            for (int step = 0; step < course_.startOf(0); ++step) {
                change(step);
                engine_->step();
            }
        }));
    }

    void takeTurn(int turn) {
        double sum = 0;
        timed([&] {
            double before = course_.milliseconds();
            for (int step = course_.startOf(turn); step < course_.startOf(turn + 1); ++step) {
                takeStep(step);
                const double now = course_.milliseconds();
                const double taken = now - std::exchange(before, now) - course_.clockCost;
                double& least = leastStepTimes_[step - course_.startOf(0)];
                least = std::min(least, taken);
                sum += taken;
            }
        });
        turnTimes_[turn].push_back(sum);
    }

    /// In a run of its own, since a look after every step would disturb the times.
    void watchJoints() {
        if (!result_.failure.empty()) {
            return;
        }
        engine_ = kind_.make(course_.scene, course_.slots, course_.rules.threads);
        engine_->add(course_.scene.start);
        Inspector inspector(course_.scene, course_.slots);
        inspector.add(course_.scene.start);
        double widest = 0;
        for (int step = 0; step < course_.startOf(course_.turns); ++step) {
            change(step);
            if (!course_.changes.empty()) {
                inspector.add(course_.changes[step].batch);
            }
            engine_->step();
            widest = std::max(widest, inspector.widestGap(*engine_));
        }
        result_.widestGap = widest;
        unload();
    }

    void submitTo(const Inspector& inspector) {
        if (result_.failure.empty()) {
            result_.quality.add(inspector.inspect(*engine_), 1.0 / course_.turns);
        }
    }

    void unload() { engine_.reset(); }

    [[nodiscard]] Result result() const {
        Result result = result_;
        const int runs = course_.rules.repeats;
        for (const std::vector<double>& times : turnTimes_) {
            result.milliseconds += median(times) / course_.timed;
        }
        for (const auto& [name, stage] : stageFields) {
            result.stages.*stage /= 1.0 * runs * course_.timed;
        }
        result.longestStep = std::ranges::max(leastStepTimes_);
        result.loading = median(loadTimes_);
        result.peakBytes = static_cast<double>(heap_.peak);
        result.allocations = static_cast<double>(steadyAllocations_) / runs /
                             (course_.startOf(course_.turns) - course_.steadyFrom());
        return result;
    }

private:
    template <class Work> double timed(const Work& work) {
        if (!result_.failure.empty()) {
            return 0;
        }
        const double start = course_.milliseconds();
        try {
            const ChargeTo charge(heap_);
            work();
        } catch (const Error& error) {
            result_.failure = error.what();
        }
        const double taken = course_.milliseconds() - start;
        spent_ += taken;
        if (spent_ > 1e3 * course_.rules.patience) {
            result_.failure = "unfinished after " + std::to_string(course_.rules.patience) + " s";
        }
        return taken;
    }

    void takeStep(int step) {
        change(step);
        const std::int64_t before = heap_.allocations;
        engine_->step();
        steadyAllocations_ += step >= course_.steadyFrom() ? heap_.allocations - before : 0;
        const Profile profile = engine_->profile();
        for (const auto& [name, stage] : stageFields) {
            result_.stages.*stage += profile.*stage;
        }
    }

    void change(int step) {
        if (course_.changes.empty()) {
            return;
        }
        const auto& [batch, drive] = course_.changes[step];
        engine_->add(batch);
        if (drive) {
            engine_->setVelocity(drive->body, drive->velocity);
        }
    }

    const Course& course_;
    const EngineKind& kind_;
    std::unique_ptr<Engine> engine_;
    HeapAccount heap_;
    std::vector<std::vector<double>> turnTimes_;
    std::vector<double> leastStepTimes_;
    std::vector<double> loadTimes_;
    std::int64_t steadyAllocations_ = 0;
    double spent_ = 0;
    Result result_;
};

void runOnce(const Course& course, std::deque<Runner>& runners, bool inspected) {
    std::ranges::for_each(runners, &Runner::load);
    Inspector inspector(course.scene, inspected ? course.slots : 0);
    if (inspected) {
        inspector.add(course.scene.start);
    }
    std::size_t known = 0;
    for (int turn = 0; turn < course.turns; ++turn) {
        for (std::size_t i = 0; i < runners.size(); ++i) {
            runners[(i + turn) % runners.size()].takeTurn(turn);
        }
        if (inspected) {
            const auto done = static_cast<std::size_t>(course.startOf(turn + 1));
            for (; known < std::min(done, course.changes.size()); ++known) {
                inspector.add(course.changes[known].batch);
            }
            for (Runner& runner : runners) {
                runner.submitTo(inspector);
            }
        }
    }
    std::ranges::for_each(runners, &Runner::unload);
}

} // namespace

std::vector<Result> race(const Workload& scene, std::span<const EngineKind> engines,
                         const Rules& rules) {
    const Course course(scene, rules);
    std::deque<Runner> runners;
    for (const EngineKind& kind : engines) {
        runners.emplace_back(course, kind);
    }
    // Every engine repeats itself exactly, so one run's quality is that of all.
    for (int run = 0; run < rules.repeats; ++run) {
        runOnce(course, runners, rules.quality && run == 0);
    }
    if (rules.quality && course.jointed) {
        std::ranges::for_each(runners, &Runner::watchJoints);
    }
    std::vector<Result> results(runners.size());
    std::ranges::transform(runners, results.begin(), &Runner::result);
    return results;
}

} // namespace fulcrum::bench
