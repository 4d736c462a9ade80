#include "host/run/timeline.hpp"

namespace fulcrum::host {
namespace {

template <class T> auto iteratorAt(T& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

} // namespace

void Timeline::begin(std::shared_ptr<const Simulation> start) {
    const std::size_t budget = budget_;
    const std::uint64_t run = version_.run;
    *this = {};
    budget_ = budget;
    version_.run = run + 1;
    paces_.front().timeStep = start->world().def().timeStep;
    snapshots_.push_back({.simulation = std::move(start)});
}

void Timeline::setBudget(std::size_t bytes) {
    budget_ = bytes;
    thin(lastStep_);
}

void Timeline::apply(Simulation& simulation, const Command& command) {
    simulation.apply(command);
    const World& world = simulation.world();
    cuts_.push_back({world.stepCount(), next_});
    const auto later = iteratorAt(commands_, next_);
    if (const auto* value = std::get_if<SetValue>(&command)) {
        const auto overrides = [&](const Recorded& recorded) {
            const auto* other = std::get_if<SetValue>(&recorded.command);
            return other != nullptr && other->path == value->path;
        };
        commands_.erase(std::remove_if(later, commands_.end(), overrides), commands_.end());
    } else if (!editsScene(command)) {
        commands_.erase(later, commands_.end());
        lastStep_ = world.stepCount();
        lastTime_ = world.time();
    }
    commands_.insert(iteratorAt(commands_, next_++), {world.stepCount(), world.time(), command});
    forgetOutcomeAfter(world.stepCount());
}

void Timeline::forgetOutcomeAfter(std::uint64_t step) {
    while (!changes_.empty() && changes_.back().step >= step) {
        changes_.pop_back();
    }
    changes_.push_back({++version_.changes, step});
    if (simulatedTo_ > step) {
        std::erase_if(paces_, [&](const Pace& each) { return each.step > step; });
        std::erase_if(snapshots_, [&](const Snapshot& each) { return each.step > step; });
        std::erase_if(breaks_, [&](const RecordedBreak& each) { return each.step > step; });
        simulatedTo_ = step;
    }
}

void Timeline::giveDue(Simulation& simulation, std::size_t limit) {
    host::giveDue(simulation, std::span(commands_).first(limit), next_);
}

void Timeline::notePace(const World& world) {
    if (world.stepCount() == simulatedTo_ && paces_.back().timeStep != world.def().timeStep) {
        paces_.push_back({world.stepCount(), world.time(), world.def().timeStep});
    }
}

void Timeline::step(Simulation& simulation) {
    giveDue(simulation, commands_.size());
    notePace(simulation.world());
    simulation.step();
    const World& world = simulation.world();
    const std::uint64_t now = world.stepCount();
    if (now > simulatedTo_) {
        simulatedTo_ = now;
        for (const BreakEvent& event : breaksInOrder(world)) {
            breaks_.push_back({now, event});
        }
    }
    if (now >= lastStep_) {
        lastStep_ = now;
        lastTime_ = world.time();
    }
    if (budget_ == 0) {
        return;
    }
    peaks_.note(world);
    if (std::ranges::binary_search(peaksCleared_, now)) {
        peaks_ = {};
    }
    if (now % snapshotEvery == 0) {
        keepSnapshot(simulation);
    }
}

void Timeline::keepSnapshot(const Simulation& simulation) {
    const std::uint64_t now = simulation.world().stepCount();
    const auto place = std::ranges::lower_bound(snapshots_, now, {}, &Snapshot::step);
    const std::size_t bytes = simulation.world().memoryUse() + peaks_.all().size_bytes();
    if (bytes <= budget_ && (place == snapshots_.end() || place->step != now)) {
        snapshots_.insert(place, {now, next_, bytes, std::make_shared<const Simulation>(simulation),
                                  std::make_shared<const Peaks>(peaks_)});
        thin(now);
    }
}

void Timeline::thin(std::uint64_t now) {
    constexpr std::size_t mostSnapshots = 1024;
    // A snapshot is worth the gap that it would leave, over its distance from the present. The
    // distance starts at a minute's steps, so that the last minute is covered about evenly.
    const auto worth = [&](std::size_t i) {
        constexpr double nearby = 3600;
        const auto at = [&](std::size_t k) { return static_cast<double>(snapshots_[k].step); };
        const double gap = at(i + 1) - at(i - 1);
        return gap / std::max(nearby, std::abs(at(i) - static_cast<double>(now)));
    };
    while (snapshots_.size() > 1 && (memoryUse() > budget_ || snapshots_.size() > mostSnapshots)) {
        std::size_t least = 1;
        for (std::size_t i = 2; i + 1 < snapshots_.size(); ++i) {
            least = worth(i) < worth(least) ? i : least;
        }
        snapshots_.erase(iteratorAt(snapshots_, least));
    }
}

const Timeline::Snapshot& Timeline::snapshotBefore(std::uint64_t step) const {
    return *std::prev(std::ranges::upper_bound(snapshots_, step, {}, &Snapshot::step));
}

void Timeline::travel(Simulation& simulation, std::uint64_t step, std::size_t limit) {
    const Snapshot& nearest = snapshotBefore(step);
    const std::uint64_t now = simulation.world().stepCount();
    if (now > step || now < nearest.step || next_ > limit) {
        const Execution execution = simulation.world().execution();
        simulation = *nearest.simulation;
        simulation.setExecution(execution);
        next_ = nearest.next;
        peaks_ = *nearest.peaks;
    }
    while (simulation.world().stepCount() < step) {
        this->step(simulation);
    }
    giveDue(simulation, limit);
}

void Timeline::seek(Simulation& simulation, std::uint64_t step) {
    travel(simulation, std::min(step, lastStep_), commands_.size());
}

std::uint64_t Timeline::nextStop(std::uint64_t now, std::uint64_t goal) const {
    const std::uint64_t copied = snapshotBefore(goal).step;
    return now > goal || now < copied ? copied : std::min(now + 1, goal);
}

Timeline::Branch Timeline::here(const Simulation& simulation) const {
    return from({.step = simulation.world().stepCount(), .shared = next_});
}

Timeline::Branch Timeline::from(const Branch& earlier) const {
    return {earlier.step, earlier.shared, {iteratorAt(commands_, earlier.shared), commands_.end()},
            lastStep_,    lastTime_,      version_.run,
            cuts_.size()};
}

bool Timeline::leadsTo(const Branch& branch) const {
    return branch.run == version_.run &&
           std::none_of(iteratorAt(cuts_, branch.cuts), cuts_.end(), [&](const Cut& cut) {
               return cut.step < branch.step || cut.shared < branch.shared;
           });
}

void Timeline::rewrite(Simulation& simulation, const Branch& branch) {
    cuts_.push_back({branch.step, branch.shared});
    take(simulation, branch);
}

void Timeline::take(Simulation& simulation, const Branch& branch) {
    travel(simulation, branch.step, branch.shared);
    commands_.erase(iteratorAt(commands_, branch.shared), commands_.end());
    commands_.insert(commands_.end(), branch.commands.begin(), branch.commands.end());
    lastStep_ = branch.lastStep;
    lastTime_ = branch.lastTime;
    forgetOutcomeAfter(branch.step);
}

bool Timeline::replaying(const Simulation& simulation) const {
    return simulation.world().stepCount() < lastStep_;
}

std::size_t Timeline::memoryUse() const {
    std::size_t bytes = 0;
    for (const Snapshot& snapshot : snapshots_) {
        bytes += snapshot.bytes;
    }
    return bytes;
}

double Timeline::timeAt(std::uint64_t step) const {
    const Pace& pace = *std::prev(std::ranges::upper_bound(paces_, step, {}, &Pace::step));
    return pace.time + static_cast<double>(step - pace.step) * pace.timeStep;
}

std::uint64_t Timeline::stepAt(double time) const {
    if (!(time > 0)) {
        return 0;
    }
    constexpr double mostSteps = 1e15;
    const Pace& pace = *std::prev(std::ranges::upper_bound(paces_, time, {}, &Pace::time));
    const double steps = std::min((time - pace.time) / pace.timeStep, mostSteps);
    return pace.step + static_cast<std::uint64_t>(std::llround(steps));
}

std::optional<std::uint64_t> Timeline::changedAt(Version since) const {
    if (since.run != version_.run) {
        return 0;
    }
    const auto first = std::ranges::upper_bound(changes_, since.changes, {}, &Change::number);
    return first == changes_.end() ? std::nullopt : std::optional(first->step);
}

std::vector<Recorded> Timeline::commandsFrom(std::size_t first, std::uint64_t last) const {
    const auto begin = iteratorAt(commands_, first);
    return {begin, std::ranges::upper_bound(begin, commands_.end(), last, {}, &Recorded::step)};
}

Playback Timeline::future(const Simulation& simulation, std::uint64_t steps) const {
    return {simulation, commandsFrom(next_, simulation.world().stepCount() + steps)};
}

Playback Timeline::playback(std::uint64_t first, std::uint64_t last) const {
    const Snapshot& start = snapshotBefore(first);
    return {*start.simulation, commandsFrom(start.next, last)};
}

void Timeline::clearPeaks(const Simulation& simulation) {
    const std::uint64_t now = simulation.world().stepCount();
    peaks_ = {};
    peaksCleared_.insert(std::ranges::upper_bound(peaksCleared_, now), now);
    // The later snapshots hold peaks from before this step.
    std::erase_if(snapshots_, [&](const Snapshot& each) { return each.step >= now && now > 0; });
}

} // namespace fulcrum::host
