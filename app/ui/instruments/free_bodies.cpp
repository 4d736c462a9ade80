#include "ui/instruments/free_bodies.hpp"

#include "ui/instruments/instruments.hpp"

namespace fulcrum::ui {
namespace {

struct StepAhead {
    host::Timeline::Version version{};
    std::uint64_t step = 0;
    std::optional<World> world{};
};

/// Joints and contacts only know the forces of the last step.
bool forcesAreStale(const host::Session& session) {
    const std::uint64_t step = session.world().stepCount();
    const host::Timeline& timeline = session.timeline();
    const std::size_t given = timeline.given();
    return step == 0 || (given > 0 && timeline.commands()[given - 1].step == step);
}

const World& worldOfForces(Context& context) {
    constexpr std::size_t mostBodies = 2000; // a copy of more would slow a slider's drag
    const host::Session& session = context.session;
    auto& ahead = context.state<StepAhead>();
    const World& now = session.world();
    if (!session.paused() || !forcesAreStale(session) || now.counts().bodies > mostBodies) {
        ahead = {};
        return now;
    }
    if (ahead.version != session.timeline().version() || ahead.step != now.stepCount()) {
        ahead = {session.timeline().version(), now.stepCount()};
        try {
            host::Playback next = session.timeline().future(session.simulation(), 1);
            next.step();
            ahead.world = next.world();
        } catch (const Error&) {
            return now; // the real step reports it
        }
    }
    return ahead.world ? *ahead.world : now;
}

} // namespace

void drawSelectionForces(Context& context, const render::Stage& stage) {
    constexpr std::size_t most = 6;
    std::vector<BodyId> bodies = movingSelection(context, most);
    if (const BodyId* fixed = std::get_if<BodyId>(&context.selection);
        fixed != nullptr && bodies.empty()) {
        bodies.push_back(*fixed);
    }
    if (bodies.empty()) {
        return;
    }
    const World& world = worldOfForces(context);
    std::erase_if(bodies, [&](BodyId body) { return !world.contains(body); });
    for (const BodyId body : bodies) {
        Vec2 sum;
        for (const BodyForce& force : world.forcesOn(body)) {
            sum += force.force;
        }
        readout(context, world.name(body) + " net force", length(sum));
    }
    render::drawFreeBodies({stage.canvas, world, stage.figures, stage.palette, stage.layers},
                           bodies);
}

} // namespace fulcrum::ui
