// Going to a step of the run. In a large scene that can take long, so it is spread over frames.
#include "ui/instruments/instruments.hpp"

#include <chrono>

namespace fulcrum::ui {
namespace {

struct ScrubState {
    std::optional<std::uint64_t> goal{};
    /// As the last frame left it. Whatever else moves the run ends the journey.
    std::optional<std::pair<host::Timeline::Version, std::uint64_t>> leftAt{};
};

} // namespace

void scrubTo(Context& context, std::uint64_t step) { context.state<ScrubState>() = {step}; }

std::optional<std::uint64_t> scrubGoal(Context& context) {
    return context.state<ScrubState>().goal;
}

void updateScrub(Context& context) {
    using Clock = std::chrono::steady_clock;
    auto& state = context.state<ScrubState>();
    host::Session& session = context.session;
    const host::Timeline& timeline = session.timeline();
    const auto now = [&] { return session.world().stepCount(); };
    if (!state.goal || (state.leftAt && (state.leftAt != std::pair{timeline.version(), now()} ||
                                         !session.paused()))) {
        state = {};
        return;
    }
    const std::uint64_t goal = std::min(*state.goal, timeline.lastStep());
    const auto deadline = Clock::now() + std::chrono::milliseconds(100);
    session.setPaused(true);
    bool failed = false;
    while (now() != goal && !failed && Clock::now() < deadline) {
        const std::uint64_t next = timeline.nextStop(now(), goal);
        session.seek(next);
        failed = now() != next; // its plugin threw, of which there is a notice
    }
    state = now() == goal || failed ? ScrubState{}
                                    : ScrubState{goal, std::pair{timeline.version(), now()}};
}

} // namespace fulcrum::ui
