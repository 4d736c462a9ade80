// A bar is a capsule with pins along it.
#include "edit/anchors.hpp"

#include <fulcrum/property.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum {
namespace {

/// A capsule in its body's frame, and how a change of length moves the points along it.
struct Stretch {
    Vec2 from{};
    Vec2 along{};
    double radius = 0;
    double growth = 0;  ///< as a share of its length
    double still = 0.5; ///< the place that stays, from 0 at one end to 1 at the other

    [[nodiscard]] double placeOf(Vec2 point) const {
        return std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
    }
    [[nodiscard]] bool holds(Vec2 point) const {
        return length(from + placeOf(point) * along - point) <= radius;
    }
    [[nodiscard]] Vec2 shiftAt(Vec2 point) const {
        return (placeOf(point) - still) * growth * along;
    }
};

/// Where it is pinned to something fixed, or else its middle.
double stillPlace(const World& world, BodyId body, const Stretch& stretch) {
    for (const JointId joint : world.jointsOf(body)) {
        const JointDef& def = world.def(joint);
        const bool first = def.bodyA == body;
        if (traitsOf(def.kind).anchors == JointTraits::Anchors::Together &&
            world.state(first ? def.bodyB : def.bodyA).type != BodyType::Dynamic) {
            return stretch.placeOf((first ? def.anchorA : def.anchorB).value_or(Vec2{}));
        }
    }
    return 0.5;
}

void stretchBar(World& world, ShapeId capsule, double wanted) {
    BodyDef def = world.def(capsule.body);
    ShapeDef& shape = def.shapes.at(capsule.index);
    auto& bar = std::get<Capsule>(shape.geometry);
    const Rotation turn = rotation(shape.angle);
    const Vec2 span = bar.b - bar.a;
    Stretch stretch{.from = shape.scale * (shape.offset + rotate(turn, bar.a)),
                    .along = shape.scale * rotate(turn, span),
                    .radius = shape.scale * bar.radius,
                    .growth = wanted / (shape.scale * length(span)) - 1};
    stretch.still = stillPlace(world, capsule.body, stretch);
    bar.a -= stretch.still * stretch.growth * span;
    bar.b += (1 - stretch.still) * stretch.growth * span;
    world.set(capsule.body, def);
    for (const JointId joint : world.jointsOf(capsule.body)) {
        JointDef edited = world.def(joint);
        editing::visitEnds(edited, [&](BodyId end, Vec2* point) {
            if (end == capsule.body && point != nullptr &&
                (def.shapes.size() == 1 || stretch.holds(*point))) {
                *point += stretch.shiftAt(*point);
            }
        });
        if (edited != world.def(joint) && !world.state(joint).removed) {
            world.set(joint, edited);
        }
    }
}

} // namespace

void setBarLength(World& world, ShapeId capsule, double length) {
    const auto* bar = std::get_if<Capsule>(&world.shape(capsule).geometry);
    if (bar == nullptr || bar->a == bar->b) {
        throw Error("only a capsule whose ends are apart has a length");
    }
    if (!(length > 0 && length < infinity)) {
        throw Error(fmt::format("a length must be above 0, not {}", schema::numberText(length)));
    }
    World trial = world;
    stretchBar(trial, capsule, length);
    // Joints that already contradict each other are no reason to refuse.
    if (!trial.assemble(capsule.body) && World(world).assemble(capsule.body)) {
        throw Error(fmt::format("at {} m, the mechanism of {} cannot close",
                                schema::numberText(length),
                                schema::cited(subjectText(world, capsule.body))));
    }
    world = trial;
}

} // namespace fulcrum
