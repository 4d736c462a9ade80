#include "ui/instruments/instruments.hpp"

namespace fulcrum::ui {
namespace {

/// Joints and contacts only know the forces of the last step.
bool forcesAreStale(const host::Player& player) {
    const std::uint64_t step = player.world().stepCount();
    const host::Timeline& timeline = player.timeline();
    const std::size_t given = timeline.given();
    return step == 0 || (given > 0 && timeline.commands()[given - 1].step == step);
}

} // namespace

const World& Instruments::worldOfForces(const host::Player& player) {
    constexpr std::size_t mostBodies = 2000; // a copy of more would slow a slider's drag

    const World& now = player.world();
    if (!player.paused() || !forcesAreStale(player) || now.counts().bodies > mostBodies) {
        ahead_ = {};
        return now;
    }
    if (ahead_.version != player.timeline().version() || ahead_.step != now.stepCount()) {
        ahead_ = {player.timeline().version(), now.stepCount()};
        // The real step reports a failure.
        text::succeeds([&] {
            host::Playback next = player.timeline().future(player.simulation(), 1);
            next.step();
            ahead_.world = next.world();
        });
    }
    return ahead_.world ? *ahead_.world : now;
}

/// The free-body view.
void Instruments::drawForces(Context& context, const render::Stage& stage) {
    constexpr std::size_t most = 6;
    std::vector<BodyId> bodies = movingSelection(context, most);
    if (const BodyId* fixed = std::get_if<BodyId>(&context.selection);
        fixed != nullptr && bodies.empty()) {
        bodies.push_back(*fixed);
    }
    if (bodies.empty()) {
        return;
    }
    const World& world = worldOfForces(context.player);
    std::erase_if(bodies, [&](BodyId body) { return !world.contains(body); });
    for (const BodyId body : bodies) {
        Vec2 sum;
        for (const BodyForce& force : world.forcesOn(body)) {
            sum += force.force;
        }
        context.readout(world.name(body) + " net force", length(sum));
    }
    render::drawFreeBodies({stage.canvas, world, stage.figures, stage.palette, stage.layers},
                           bodies);
}

} // namespace fulcrum::ui
