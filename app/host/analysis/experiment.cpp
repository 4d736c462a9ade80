#include "host/analysis/experiment.hpp"

#include <atomic>
#include <future>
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

bool pressesButton(const Simulation& simulation, const Command& command) {
    const auto* value = std::get_if<SetValue>(&command);
    const SceneParameter* parameter =
        value != nullptr ? simulation.parameter(value->path) : nullptr;
    return parameter != nullptr && parameter->role == sdk::Parameter::Role::Button;
}

} // namespace

std::vector<SetValue> settingsFor(const Simulation& simulation,
                                  std::span<const std::vector<std::string>> paths,
                                  std::span<const double> values) {
    std::vector<SetValue> all;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        for (const std::string& path : paths[i]) {
            all.push_back({simulation.path(path), values[i]});
        }
    }
    return all;
}

Preparation replaying(const Session& session, std::vector<std::vector<std::string>> paths) {
    std::vector<Recorded> inputs = session.player.timeline().commands();
    std::erase_if(inputs, [&](const Recorded& each) {
        return !isInput(each.command) && !pressesButton(session.player.simulation(), each.command);
    });
    return [paths = std::move(paths), inputs](Session& run, std::span<const double> values) {
        run.player.begin(run.document.rebuild(run.document.edits()));
        run.editor.set(settingsFor(run.player.simulation(), paths, values));
        run.player.play(inputs);
    };
}

double parseMeasured(const Simulation& simulation, const Metric& metric, std::string_view text) {
    const std::optional<std::string> traced = simulation.unitOf(simulation.numberPath(metric.path));
    const bool known = traced || metric.measure.unit == Measure::Unit::Seconds;
    const double value = parseQuantity(
        text, known ? std::optional(metric.measure.unitFor(traced.value_or(""))) : std::nullopt,
        pixelsPerMetre(simulation.world()));
    if (!std::isfinite(value)) {
        throw Error("the value must be finite");
    }
    return value;
}

Experiment::Experiment(Document document, Player player, Preparation prepare, Duration duration,
                       std::vector<std::string> traced)
    : document_(std::move(document)), player_(std::move(player)), prepare_(std::move(prepare)),
      duration_(duration), traced_(std::move(traced)) {
    player_.setExecution({.threads = 1});
    player_.setSnapshotBudget(0);
}

Player Experiment::start(std::span<const double> values) const {
    Session session(document_, player_);
    prepare_(session, values);
    return std::move(session.player);
}

Experiment::Run::Run(const Experiment& experiment, std::span<const double> values)
    : player_(experiment.start(values)), duration_(experiment.duration_) {
    for (const std::string& text : experiment.traced_) {
        paths_.push_back(player_.simulation().numberPath(text));
    }
    trial_.traces.resize(paths_.size());
    sample();
}

void Experiment::Run::sample() {
    const Simulation& simulation = player_.simulation();
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        if (const double now = simulation.sample(paths_[i]); !std::isnan(now)) {
            trial_.traces[i].push_back({simulation.world().time(), now});
        }
    }
    if (paths_.empty()) {
        peaks_.note(simulation.world());
    }
}

std::optional<Trial> Experiment::Run::goOn(const platform::Turn& turn) {
    const World& world = player_.simulation().world();
    // The loads after a break are those of the wreck.
    while (!duration_.over(world) && !(paths_.empty() && trial_.firstBreak)) {
        player_.stepOrThrow();
        for (const BreakEvent& event : breaksInOrder(world)) {
            if (world.contains(event.joint) && !trial_.firstBreak) {
                trial_.firstBreak = {subjectText(world, event.joint), event.time};
            }
        }
        sample();
        if (turn.stopped() || turn.over()) {
            return {};
        }
    }
    trial_.greatestLoad = greatestLoad(world, peaks_);
    return std::move(trial_);
}

void inParallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto takeTurns = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) {
                work(i);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    const unsigned wanted = platform::Turns::current() != nullptr ? 1
                            : threads > 0                         ? threads
                                          : std::thread::hardware_concurrency();
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(wanted, count)) {
        helpers.push_back(std::async(std::launch::async, takeTurns));
    }
    takeTurns();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

} // namespace fulcrum::host
