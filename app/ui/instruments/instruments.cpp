#include "ui/instruments/instruments.hpp"

#include <chrono>

namespace fulcrum::ui {
namespace {

void updateScrub(Context& context) {
    using Clock = std::chrono::steady_clock;
    auto& state = context.scrub;
    host::Player& player = context.player;
    const host::Timeline& timeline = player.timeline();
    const auto now = [&] { return player.world().stepCount(); };
    if (!state.goal || (state.leftAt && (state.leftAt != std::pair{timeline.version(), now()} ||
                                         !player.paused()))) {
        state = {};
        return;
    }
    const std::uint64_t goal = std::min(*state.goal, timeline.lastStep());
    const auto deadline = Clock::now() + std::chrono::milliseconds(100);
    player.setPaused(true);
    bool failed = false;
    while (now() != goal && !failed && Clock::now() < deadline) {
        const std::uint64_t next = timeline.nextStop(now(), goal);
        player.seek(next);
        failed = now() != next; // its plugin threw, of which there is a notice
    }
    state = now() == goal || failed ? Scrub{} : Scrub{goal, std::pair{timeline.version(), now()}};
}

/// Each joint's load, as a figure beside it.
void drawLoadFigures(const render::Stage& stage) {
    constexpr std::size_t most = 200; // more would hide the picture
    std::size_t count = 0;
    for (const JointId joint : stage.figures.joints()) {
        const JointState state = stage.world.state(joint);
        const Vec2 place = lerp(state.anchorA, state.anchorB, 0.5);
        if (stage.world.def(joint).active && stage.canvas.visible().overlaps({place, place}) &&
            ++count <= most) {
            const host::JointLoad load = host::loadOf(stage.world, joint);
            const double size = load.size < 1e-6 ? 0 : load.size;
            stage.canvas.label(
                {place,
                 text::withPrefix(state.tension < 0 ? -size : size, load.torque ? "N·m" : "N"),
                 stage.palette.ink,
                 {0.5, -0.5}});
        }
    }
}

} // namespace

void Instruments::update(Context& context) {
    updateScrub(context);
    context.plots.update(context.player);
    context.comparison.update(context);
    if (context.dock != "tune") {
        context.bestRun = {};
    }
    context.bestRun.update(context);
    updateTrails(context);

    const std::uint64_t added = context.plots.additions();
    if (std::exchange(plotsAdded_, added) != added && (added > 0 || context.dock == "plots")) {
        context.dock = added > 0 ? "plots" : ""; // none means that another scene has been opened
    }
}

void Instruments::drawSprites(Context& context, const render::Stage& stage) {
    const std::shared_ptr<const LoadedScene>& level = context.document.source().loaded;
    if (!level || level->sprites.empty() || !stage.layers.sprites) {
        return;
    }
    if (level_.lock() != level) {
        level_ = level;
        sprites_ = render::Sprites(*level);
        for (const std::string& failure : sprites_.failures()) {
            context.warn(failure);
        }
    }
    sprites_.draw(stage, context.view.figures);
}

void Instruments::drawBehindBodies(Context& context, const render::Stage& stage) {
    drawImages(context, stage, ground);
    drawSprites(context, stage);
    for (const host::Mark& mark : context.markup().marks) {
        if (mark.kind == host::Mark::Kind::Image && stage.layers.sprites &&
            host::isPresent(stage.world, mark)) {
            context.view.figures.dress(mark.points[0].body);
        }
    }
    context.comparison.draw(context, stage);
    context.bestRun.draw(context, stage);
    drawTrails(context, stage);
}

void Instruments::drawOverBodies(Context& context, const render::Stage& stage) {
    if (stage.layers.forces) {
        drawForces(context, stage);
    }
    if (stage.layers.loads) {
        drawLoadFigures(stage);
    }
    if (stage.layers.marks) {
        drawMarkup(context, stage);
    }
}

std::vector<BodyId> movingSelection(const Context& context, std::size_t most) {
    const World& world = context.world();
    std::vector<BodyId> bodies;
    const auto take = [&](BodyId body) {
        if (bodies.size() < most && world.contains(body) &&
            world.state(body).type != BodyType::Static &&
            std::ranges::find(bodies, body) == bodies.end()) {
            bodies.push_back(body);
        }
    };
    for (const Selection& thing : context.selected) {
        if (const BodyId* body = std::get_if<BodyId>(&thing)) {
            take(*body);
        } else if (const JointId* joint = std::get_if<JointId>(&thing);
                   joint != nullptr && world.contains(*joint)) {
            take(world.def(*joint).bodyB);
            take(world.def(*joint).bodyA);
        }
    }
    return bodies;
}

} // namespace fulcrum::ui
