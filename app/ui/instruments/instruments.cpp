#include "ui/instruments/instruments.hpp"

#include "ui/context/comparison.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/instruments/free_bodies.hpp"

#include <utility>

namespace fulcrum::ui {

void updateInstruments(Context& context) {
    updateScrub(context);
    context.plots.update(context.session);
    context.state<Comparison>().update(context);
    updateTrails(context);

    Dock& dock = context.state<Dock>();
    const std::uint64_t added = context.plots.additions();
    if (std::exchange(dock.plotsAdded, added) != added) {
        if (added > 0) {
            dock.page = Dock::Page::Plots;
        } else if (dock.page == Dock::Page::Plots) {
            dock.page = Dock::Page::None; // another scene has been opened
        }
    }
}

void noteBreak(Context& context) {
    const std::vector<BreakEvent> breaks = host::breaksInOrder(context.world());
    if (context.session.pausesOnBreak() && !breaks.empty()) {
        const JointId first = breaks.front().joint;
        context.select(context.world().contains(first) ? first : context.selection);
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

void drawGhosts(Context& context, const render::Stage& stage) {
    context.state<Comparison>().draw(context, stage);
    drawTrails(context, stage);
}

void drawReadings(Context& context, const render::Stage& stage) {
    if (stage.layers.forces) {
        drawSelectionForces(context, stage);
    }
    if (stage.layers.loads) {
        drawLoadFigures(stage);
    }
    drawGauges(context, stage);
}

std::string captureStem(const Context& context) {
    constexpr std::size_t longest = 200; // bytes, which leaves room for a number and an extension
    const std::string& name = context.session.source().name;
    std::size_t end = std::min(name.size(), longest);
    while (end > 0 && end < name.size() && (static_cast<unsigned char>(name[end]) >> 6U) == 2) {
        --end;
    }
    std::string stem = name.substr(0, end);
    std::ranges::replace_if(
        stem, [](char letter) { return letter == '/' || static_cast<unsigned char>(letter) < ' '; },
        '_');
    return stem.empty() ? "scene" : stem;
}

void saveCapture(Context& context, std::string_view extension, std::string_view content) {
    const auto file = writeNewFile(context.captures, captureStem(context), extension, content);
    context.notify(host::Notice::Level::Info, "Saved " + shortPath(file));
}

void readout(Context& context, std::string name, Readout value) {
    if (notingLandmarks()) {
        context.state<Readouts>()[std::move(name)] = std::move(value);
    }
}

} // namespace fulcrum::ui
