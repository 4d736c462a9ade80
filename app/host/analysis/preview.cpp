#include "host/analysis/preview.hpp"

namespace fulcrum::host {
namespace {

std::uint64_t stepsIn(const World& world, double seconds) {
    constexpr double mostSteps = 1e5;
    return static_cast<std::uint64_t>(
        std::llround(std::min(seconds / world.def().timeStep, mostSteps)));
}

void extendTrails(const World& world, std::vector<Trail>& trails) {
    for (Trail& trail : trails) {
        if (world.contains(trail.body)) {
            const BodyState state = world.state(trail.body);
            trail.points.push_back({world.time(), state.centre, state.pose});
        }
    }
}

class Forecaster {
public:
    Forecaster(Playback future, std::span<const BodyId> bodies, double seconds)
        : future_(std::move(future)), steps_(stepsIn(future_.world(), seconds)) {
        for (const BodyId body : bodies) {
            result_.trails.push_back({body});
        }
        extendTrails(future_.world(), result_.trails);
    }

    std::optional<Forecast> operator()(const platform::Turn& turn) {
        // If the plugin throws, the run itself will report it, when it gets there.
        while (step_ < steps_ && !turn.stopped() && text::succeeds([&] { future_.step(); })) {
            noteStep();
            if (turn.over()) {
                return {};
            }
        }
        return std::move(result_);
    }

private:
    void noteStep() {
        const World& world = future_.world();
        const std::uint64_t stride = 1 + steps_ / 601;
        ++step_;
        if (step_ % stride == 0 || step_ == steps_) {
            extendTrails(world, result_.trails);
        }
        for (const BreakEvent& event : breaksInOrder(world)) {
            if (world.contains(event.joint)) {
                result_.breaks.push_back({event, world.state(event.joint).anchorB});
            }
        }
    }

    Playback future_;
    std::uint64_t steps_;
    std::uint64_t step_ = 0;
    Forecast result_;
};

} // namespace

Forecast forecast(Playback future, std::span<const BodyId> bodies, double seconds) {
    return Forecaster(std::move(future), bodies, seconds)({}).value_or(Forecast{});
}

void Preview::update(const Timeline& timeline, const Simulation& simulation,
                     std::vector<BodyId> bodies, double seconds) {
    Question question{timeline.version(), simulation.world().stepCount(), std::move(bodies),
                      seconds};
    if (task_ && task_->done()) {
        latest_ = task_->take();
        task_.reset();
    }
    if (question.bodies != asked_.bodies || question.version.run != asked_.version.run) {
        latest_ = {};
    }
    if (question == asked_) {
        return;
    }
    if (task_) {
        task_->supersede();
        asked_.seconds = 0; // so that it is asked again, even if the old question comes back
        return;
    }
    asked_ = std::move(question);
    if (!asked_.bodies.empty()) {
        task_ = std::make_unique<platform::Task<Forecast>>(
            Forecaster(timeline.future(simulation, stepsIn(simulation.world(), seconds)),
                       asked_.bodies, seconds));
    }
}

} // namespace fulcrum::host
