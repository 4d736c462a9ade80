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

} // namespace

Forecast forecast(Playback future, std::span<const BodyId> bodies, double seconds,
                  const std::stop_token& stop) {
    Forecast result;
    for (const BodyId body : bodies) {
        result.trails.push_back({body});
    }
    extendTrails(future.world(), result.trails);
    const std::uint64_t steps = stepsIn(future.world(), seconds);
    const std::uint64_t stride = 1 + steps / 601;
    for (std::uint64_t step = 1; step <= steps && !stop.stop_requested(); ++step) {
        if (!text::succeeds([&] { future.step(); })) {
            break; // the run itself will report it, when it gets there
        }
        const World& world = future.world();
        if (step % stride == 0 || step == steps) {
            extendTrails(world, result.trails);
        }
        for (const BreakEvent& event : breaksInOrder(world)) {
            if (world.contains(event.joint)) {
                result.breaks.push_back({event, world.state(event.joint).anchorB});
            }
        }
    }
    return result;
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
        task_ = std::make_unique<Task<Forecast>>(
            [future = timeline.future(simulation, stepsIn(simulation.world(), seconds)),
             bodies = asked_.bodies, seconds](const std::stop_token& stop) mutable {
                return forecast(std::move(future), bodies, seconds, stop);
            });
    }
}

} // namespace fulcrum::host
