#include "render/scene/stage.hpp"
#include "text/numbers.hpp"

#include <fmt/core.h>

namespace fulcrum::render {
namespace {

struct ForceLook {
    std::string name{};
    Colour colour{};
};

ForceLook lookOf(const Stage& stage, const BodyForce& force) {
    const auto named = [](const std::string& name, std::string_view otherwise) {
        return name.empty() ? std::string(otherwise) : name;
    };
    switch (force.source) {
    case BodyForce::Source::Weight:
        return {"weight", rgb(sdk::ink::purple)};
    case BodyForce::Source::Applied:
        return {named(force.name, "applied"), rgb(sdk::ink::green)};
    case BodyForce::Source::Drag:
        return {"drag", stage.palette.faint};
    case BodyForce::Source::Fluid:
        return {"fluid", stage.palette.fluid};
    case BodyForce::Source::Contact:
        return {"contact", stage.palette.accent};
    case BodyForce::Source::Joint:
        break;
    }
    return {stage.world.contains(force.joint) ? named(stage.world.name(force.joint), "joint")
                                              : "joint",
            rgb(sdk::ink::pink)};
}

Vec2 sumOf(std::span<const BodyForce> forces) {
    Vec2 sum;
    for (const BodyForce& force : forces) {
        sum += force.force;
    }
    return sum;
}

/// `largest` is the greatest force in the picture.
void drawFreeBody(const Stage& stage, BodyId body, double largest) {
    Canvas& canvas = stage.canvas;
    const std::vector<BodyForce> forces = stage.world.forcesOn(body);
    const Vec2 sum = sumOf(forces);
    // The scale moves in steps, so that an arrow's length means something from frame to frame.
    const double scale =
        std::min(canvas.metres(170), 0.3 * canvas.visible().size().y) / roundUpNicely(largest);
    const BodyFigure& figure = stage.figures[body];
    const Pose stepped = stage.world.state(body).pose;
    for (const BodyForce& force : forces) {
        if (length(force.force) > 0.005 * largest) {
            const ForceLook look = lookOf(stage, force);
            const Vec2 from = figure.pose.toWorld(stepped.toLocal(force.point));
            const Vec2 to = from + scale * force.force;
            canvas.arrow(from, to, {look.colour, 2.4});
            canvas.labelBeyond(
                to, force.force,
                fmt::format("{} {}", look.name, text::withPrefix(length(force.force), "N", 4)),
                look.colour);
        }
    }
    if (figure.type == BodyType::Dynamic && length(sum) > 0.005 * largest) {
        // It stands beside the body, where it hides none of its parts.
        const Vec2 aside = perp(normalised(sum));
        const Vec2 from =
            figure.centre + std::min(figure.reach + canvas.metres(12), canvas.metres(90)) * aside;
        canvas.arrow(from, from + scale * sum, {stage.palette.ink, 1.5});
        canvas.labelBeyond(from + 0.5 * scale * sum, aside,
                           "m·a " + text::withPrefix(length(sum), "N", 4), stage.palette.ink);
    }
}

} // namespace

void drawFreeBodies(const Stage& stage, std::span<const BodyId> bodies) {
    double largest = 0;
    for (const BodyId body : bodies) {
        const std::vector<BodyForce> forces = stage.world.forcesOn(body);
        for (const BodyForce& force : forces) {
            largest = std::max(largest, length(force.force));
        }
        largest = std::max(largest, length(sumOf(forces)));
    }
    if (largest > 1e-9) {
        for (const BodyId body : bodies) {
            drawFreeBody(stage, body, largest);
        }
    }
}

} // namespace fulcrum::render
