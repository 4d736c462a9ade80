#include "ui/context/comparison.hpp"

#include "ui/context/context.hpp"

namespace fulcrum::ui {

render::Colour pinnedColour() { return mix(theme().world.ink, theme().world.kinematic, 0.55); }

void Comparison::toggle(Context& context) {
    if (run_) {
        *this = {};
        return;
    }
    if (context.player.timeline().lastStep() == 0) {
        throw Error("There is no run to pin yet. Press Play first.");
    }
    run_ = std::make_unique<host::Player>(context.player);

    context.inform("Pinned. Go back or restart, change a value, and play to compare.");
}

void Comparison::show(host::Player run) {
    *this = {};
    run_ = std::make_unique<host::Player>(std::move(run));
}

const host::Traces* Comparison::traces(const Plots& plots) const {
    return run_ && std::ranges::equal(plotted_, plots.series(), {}, {}, &Plots::Series::path)
               ? &traces_
               : nullptr;
}

void Comparison::update(Context& context) {
    if (!run_) {
        return;
    }
    const std::uint64_t before = run_->world().stepCount();
    const std::uint64_t step = run_->timeline().stepAt(context.world().time());
    if (step <= run_->timeline().lastStep() && step < failsAt_ &&
        !text::succeeds([&] { run_->replayTo(step); })) {
        failsAt_ = step;
    }
    inTime_ = step <= run_->timeline().lastStep() && step < failsAt_;
    if (run_->world().stepCount() < before) {
        figures_.forget();
    }
    if (traces(context.plots) == nullptr) {
        traces_ = {};
        plotted_.clear();
        for (const Plots::Series& series : context.plots.series()) {
            plotted_.push_back(series.path);
            traces_.add(pathIn(run_->simulation(), series));
        }
    }
    traces_.update(run_->timeline());
}

const host::Traces* Comparison::finish(Context& context) {
    update(context);
    if (run_) {
        traces_.finish(run_->timeline());
    }
    return traces(context.plots);
}

void Comparison::draw(Context& context, const render::Stage& stage) {
    if (!run_ || !inTime_) {
        return;
    }
    const World& world = run_->world();
    std::vector<BodyState> states;
    world.states(states);
    figures_.update(world, std::move(states));
    const render::Stage ghosts{stage.canvas, world, figures_, stage.palette, stage.layers};
    const render::Paint paint{faded(pinnedColour(), 0.1), faded(pinnedColour(), 0.75), 1.2};
    const double lag = context.player.lag();
    double shown = 0;
    for (const BodyState& ghost : figures_.states()) {
        // One that lies on its own body would only blur it.
        if (stage.world.contains(ghost.id)) {
            const BodyState real = stage.world.state(ghost.id);
            const double gap = length(real.pose.position - ghost.pose.position) +
                               std::abs(real.angle - ghost.angle) * figures_[ghost.id].reach;
            if (stage.canvas.points(gap) < 0.5) {
                continue;
            }
        }
        const Rotation turn = rotation(ghost.angle - lag * ghost.angularVelocity);
        const Vec2 arm = rotate(turn, ghost.pose.toLocal(ghost.centre));
        render::drawBodyAt(ghosts, ghost.id, {ghost.centre - lag * ghost.velocity - arm, turn},
                           paint);
        ++shown;
    }
    context.readout("ghosts", shown);
}

} // namespace fulcrum::ui
