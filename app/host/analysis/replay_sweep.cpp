#include "host/analysis/replay_sweep.hpp"

#include "text/csv.hpp"

#include <fmt/core.h>

namespace fulcrum::host {

std::vector<std::string> SweepPlan::paths() const {
    std::vector all{path};
    all.insert(all.end(), also.begin(), also.end());
    return all;
}

std::vector<SetValue> SweepPlan::edits(const Simulation& simulation, double value) const {
    return settingsFor(simulation, std::array{paths()}, {&value, 1});
}

std::unique_ptr<Sweep> startSweep(const Session& session, const SweepPlan& plan) {
    if (plan.range.count < 1 || plan.range.count > SweepPlan::mostRuns) {
        throw Error(fmt::format("A sweep takes from 1 to {} runs", SweepPlan::mostRuns));
    }
    if (!(plan.seconds > 0) || !std::isfinite(plan.seconds)) {
        throw Error("A sweep's runs must last a finite time, above 0 s");
    }
    Sweep::Job job{.ranges = {plan.range},
                   .duration = {plan.seconds},
                   .prepare = replaying(session, {plan.paths()})};
    // Trying the two ends refuses most bad input before any time is spent.
    for (const double end : {plan.range.to, plan.range.from}) {
        Session trial(session.document, Player());
        job.prepare(trial, {&end, 1});
        if (!plan.measured.empty()) {
            static_cast<void>(trial.player.simulation().numberPath(plan.measured));
            job.metrics = {{plan.measure, plan.measured}};
        }
    }
    return std::make_unique<Sweep>(session.document, Player(), std::move(job));
}

std::string sweepCsv(const SweepPlan& plan, std::span<const SweepRun> runs) {
    const std::string result = plan.measured.empty()
                                   ? "greatest joint load"
                                   : fmt::format("{}:{}", plan.measure.name, plan.measured);
    std::string table = text::csvLine({plan.path, result, "first break", "time of break"});
    for (const SweepRun& run : runs) {
        const auto [joint, time] = run.firstBreak.value_or(Trial::Break{"", std::nan("")});
        table += run.done ? text::csvLine({run.values[0], run.results[0], joint, time}) : "";
    }
    return table;
}

std::optional<std::size_t> breakingPoint(std::span<const SweepRun> runs) {
    const auto known = [](const SweepRun& each) { return each.done && each.failure.empty(); };
    for (std::size_t i = 0; i + 1 < runs.size(); ++i) {
        if (known(runs[i]) && known(runs[i + 1]) &&
            runs[i].firstBreak.has_value() != runs[i + 1].firstBreak.has_value()) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace fulcrum::host
