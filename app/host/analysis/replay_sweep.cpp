#include "host/analysis/replay_sweep.hpp"

#include "text/csv.hpp"

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

bool pressesButton(const Simulation& simulation, const Command& command) {
    const auto* value = std::get_if<SetValue>(&command);
    const SceneParameter* parameter =
        value != nullptr ? simulation.parameter(value->path) : nullptr;
    return parameter != nullptr && parameter->role == sdk::Parameter::Role::Button;
}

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

std::vector<SetValue> SweepPlan::edits(const Simulation& simulation, double value) const {
    std::vector<SetValue> all{{simulation.path(path), value}};
    for (const std::string& other : also) {
        all.push_back({simulation.path(other), value});
    }
    return all;
}

ReplaySweep::ReplaySweep(const Session& session, SweepPlan plan)
    : plan_(std::move(plan)), session_(session) {
    if (plan_.range.count < 1 || plan_.range.count > mostRuns) {
        throw Error(fmt::format("A sweep takes from 1 to {} runs", mostRuns));
    }
    if (!(plan_.seconds > 0) || !std::isfinite(plan_.seconds)) {
        throw Error("A sweep's runs must last a finite time, above 0 s");
    }
    std::ranges::copy_if(
        session.timeline().commands(), std::back_inserter(inputs_), [&](const Recorded& each) {
            return isInput(each.command) || pressesButton(session.simulation(), each.command);
        });
    // Trying the two ends refuses most bad input before any time is spent.
    prepare(plan_.range.to);
    const Playback first = prepare(plan_.range.from);
    if (!plan_.measured.empty()) {
        static_cast<void>(first.simulation().numberPath(plan_.measured));
    }
    for (std::size_t i = 0; i < plan_.range.count; ++i) {
        runs_.push_back({plan_.range.value(i)});
    }
    working_ = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, runs_.size());
    workers_.resize(working_);
    for (std::jthread& worker : workers_) {
        worker = std::jthread([this] { work(); });
    }
}

void ReplaySweep::stop() {
    stopped_ = true;
    wait();
}

Playback ReplaySweep::prepare(double value) {
    const std::scoped_lock lock(preparing_);
    session_.restart();
    session_.set(plan_.edits(session_.simulation(), value));
    return {session_.simulation(), inputs_};
}

SweepRun ReplaySweep::run(double value) {
    SweepRun outcome{value};
    Playback playback = prepare(value);
    const World& world = playback.world();
    std::optional<Path> measured;
    if (!plan_.measured.empty()) {
        measured = playback.simulation().numberPath(plan_.measured);
    }
    std::vector<Sample> trace;
    Peaks peaks;
    const auto sample = [&] {
        if (!measured) {
            peaks.note(world);
        } else if (const double now = playback.simulation().sample(*measured); !std::isnan(now)) {
            trace.push_back({world.time(), now});
        }
    };
    // The loads after a break are those of the wreck.
    const auto over = [&] {
        return world.time() >= plan_.seconds - timeTolerance || (!measured && outcome.firstBreak);
    };
    for (sample(); !over(); sample()) {
        if (stopped_) {
            return outcome;
        }
        playback.step();
        if (!world.events().diverged.empty()) {
            throw Error(fmt::format("The motion stopped being finite at {:.6g} s", world.time()));
        }
        for (const BreakEvent& event : breaksInOrder(world)) {
            if (world.contains(event.joint) && !outcome.firstBreak) {
                outcome.firstBreak = {subjectText(world, event.joint), event.time};
            }
        }
    }
    outcome.result = measured ? plan_.measure.of(trace) : greatestLoad(world, peaks);
    outcome.done = true;
    return outcome;
}

void ReplaySweep::work() {
    for (std::size_t i = next_++; i < plan_.range.count && !stopped_; i = next_++) {
        SweepRun outcome{plan_.range.value(i), true};
        try {
            outcome = run(outcome.value);
        } catch (const Error& failure) {
            outcome.failure = failure.what();
        }
        const std::scoped_lock lock(reporting_);
        runs_[i] = std::move(outcome);
    }
    --working_;
}

std::vector<SweepRun> ReplaySweep::runs() const {
    const std::scoped_lock lock(reporting_);
    return runs_;
}

std::string ReplaySweep::csv() const {
    const std::string result = plan_.measured.empty()
                                   ? "greatest joint load"
                                   : fmt::format("{}:{}", plan_.measure.name, plan_.measured);
    std::string text =
        fmt::format("{},{},first break,time of break\n", csvText(plan_.path), csvText(result));
    for (const SweepRun& each : runs()) {
        if (each.done) {
            text += fmt::format("{},{},{},{}\n", csvNumber(each.value), csvNumber(each.result),
                                each.firstBreak ? csvText(each.firstBreak->joint) : "",
                                each.firstBreak ? csvNumber(each.firstBreak->time) : "");
        }
    }
    return text;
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
