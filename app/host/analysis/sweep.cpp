#include "host/analysis/sweep.hpp"

namespace fulcrum::host {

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
    : job_(std::move(job)), experiment_(std::move(document), std::move(player), job_.prepare,
                                        job_.duration, pathsOf(job_.metrics)) {
    const std::vector none(std::max<std::size_t>(job_.metrics.size(), 1), std::nan(""));
    for (std::size_t i = 0; i < job_.count(); ++i) {
        runs_.push_back({job_.values(i), none});
    }
    underWay_.resize(runs_.size());
    task_.emplace([this](const platform::Turn& turn) -> std::optional<platform::Done> {
        // In turns there is one thread, so the runs that are done are the first.
        const std::size_t first = done_;
        inParallel(runs_.size() - first, job_.threads, [&](std::size_t i) {
            if (!turn.stopped() && (i == 0 || !turn.over())) {
                work(first + i, turn);
            }
        });
        return turn.stopped() || done_ == runs_.size() ? std::optional(platform::Done{})
                                                       : std::nullopt;
    });
}

std::vector<SweepRun> Sweep::runs() const {
    const std::scoped_lock lock(reporting_);
    return runs_;
}

void Sweep::work(std::size_t index, const platform::Turn& turn) {
    SweepRun run = runs_[index]; // no other thread writes this one
    std::unique_ptr<Experiment::Run>& going = underWay_[index];
    try {
        if (!going) {
            going = std::make_unique<Experiment::Run>(experiment_, run.values);
        }
        const std::optional<Trial> trial = going->goOn(turn);
        if (!trial) {
            return;
        }
        for (std::size_t i = 0; i < run.results.size(); ++i) {
            run.results[i] = job_.metrics.empty() ? trial->greatestLoad
                                                  : job_.metrics[i].measure.of(trial->traces[i]);
        }
        run.firstBreak = trial->firstBreak;
    } catch (const Error& failure) {
        if (job_.strict && dynamic_cast<const Diverged*>(&failure) == nullptr) {
            throw;
        }
        run.failure = failure.what();
    }
    going.reset();
    run.done = true;
    const std::scoped_lock lock(reporting_);
    runs_[index] = std::move(run);
    ++done_;
    if (job_.progress) {
        job_.progress(done_);
    }
}

} // namespace fulcrum::host
