#include "host/analysis/sweep.hpp"

#include <thread>

namespace fulcrum::host {
namespace {

double greatestLoad(const World& world, const Peaks& peaks) {
    std::optional<double> ofBreakable;
    std::optional<double> ofAny;
    for (const Peak& peak : peaks.all()) {
        if (!world.contains(peak.joint)) {
            continue;
        }
        if (const JointLoad load = loadOf(world, peak.joint); !load.torque) {
            std::optional<double>& most = std::isfinite(load.breaksAt) ? ofBreakable : ofAny;
            most = std::max(most.value_or(0), peak.load);
        }
    }
    return ofBreakable.value_or(ofAny.value_or(std::numeric_limits<double>::quiet_NaN()));
}

} // namespace

double SweepRange::value(std::size_t index) const {
    if (index == 0 || index + 1 == count) {
        return index == 0 ? from : to;
    }
    // Weighted so that round ends give round values: 0.3, and not 0.30000000000000004.
    const auto last = static_cast<double>(count - 1);
    const auto at = static_cast<double>(index);
    return (from * (last - at) + to * at) / last;
}

std::size_t Sweep::Job::count() const {
    std::size_t runs = 1;
    for (const SweepRange& range : ranges) {
        runs *= range.count;
    }
    return runs;
}

std::vector<double> Sweep::Job::values(std::size_t run) const {
    std::vector<double> all(ranges.size());
    for (std::size_t i = ranges.size(); i-- > 0; run /= ranges[i].count) {
        all[i] = ranges[i].value(run % ranges[i].count);
    }
    return all;
}

Sweep::Sweep(Document document, Player player, Job job)
    : document_(std::move(document)), player_(std::move(player)), job_(std::move(job)) {
    player_.setExecution({.threads = 1});
    player_.setSnapshotBudget(0);
    const std::vector none(std::max<std::size_t>(job_.metrics.size(), 1), std::nan(""));
    for (std::size_t i = 0; i < job_.count(); ++i) {
        runs_.push_back({job_.values(i), none});
    }
    const unsigned wanted = job_.threads > 0 ? job_.threads : std::thread::hardware_concurrency();
    workers_.resize(working_ = std::clamp<std::size_t>(wanted, 1, runs_.size()));
    for (std::future<void>& worker : workers_) {
        worker = std::async(std::launch::async, [this] {
            try {
                work();
                --working_;
            } catch (...) {
                stopped_ = true;
                --working_;
                throw;
            }
        });
    }
}

void Sweep::stop() {
    stopped_ = true;
    wait();
}

void Sweep::wait() {
    for (std::future<void>& worker : std::exchange(workers_, {})) {
        worker.get();
    }
}

std::vector<SweepRun> Sweep::runs() const {
    const std::scoped_lock lock(reporting_);
    return runs_;
}

void Sweep::measure(SweepRun& run) const {
    Session session(document_, player_);
    job_.prepare(session, run.values);
    const Simulation& simulation = session.player.simulation();
    const World& world = simulation.world();
    std::vector<std::pair<Path, std::vector<Sample>>> traces;
    for (const Metric& metric : job_.metrics) {
        traces.emplace_back().first = simulation.numberPath(metric.path);
    }
    Peaks peaks;
    const auto sample = [&] {
        for (auto& [path, trace] : traces) {
            if (const double now = simulation.sample(path); !std::isnan(now)) {
                trace.push_back({world.time(), now});
            }
        }
        if (traces.empty()) {
            peaks.note(world);
        }
    };
    std::optional<SweepRun::Break> firstBreak;
    // The loads after a break are those of the wreck.
    for (sample(); !job_.duration.over(world) && !(traces.empty() && firstBreak); sample()) {
        if (stopped_) {
            return;
        }
        session.player.stepOrThrow();
        for (const BreakEvent& event : breaksInOrder(world)) {
            if (world.contains(event.joint) && !firstBreak) {
                firstBreak = {subjectText(world, event.joint), event.time};
            }
        }
    }
    for (std::size_t i = 0; i < run.results.size(); ++i) {
        run.results[i] = traces.empty() ? greatestLoad(world, peaks)
                                        : job_.metrics[i].measure.of(traces[i].second);
    }
    run.firstBreak = firstBreak;
    run.done = true;
}

void Sweep::work() {
    for (std::size_t i = next_++; i < runs_.size() && !stopped_; i = next_++) {
        SweepRun run = runs_[i]; // no other thread writes this one
        try {
            measure(run);
        } catch (const Error& failure) {
            if (job_.strict && dynamic_cast<const Diverged*>(&failure) == nullptr) {
                throw;
            }
            run.failure = failure.what();
            run.done = true;
        }
        const std::scoped_lock lock(reporting_);
        runs_[i] = std::move(run);
        if (job_.progress) {
            job_.progress(++done_);
        }
    }
}

} // namespace fulcrum::host
