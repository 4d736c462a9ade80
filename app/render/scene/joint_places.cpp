#include "render/scene/joint_places.hpp"

#include "render/scene/stage.hpp"

namespace fulcrum::render {
namespace {

Vec2 shownAnchor(const Figures& figures, BodyId body, const std::optional<Vec2>& local) {
    return figures[body].pose.toWorld(local.value_or(Vec2{}));
}

/// The point that a body turns about: its pin to `partner`, or else another pin, or its centre.
Vec2 axleOf(const World& world, const Figures& figures, BodyId body, BodyId partner) {
    std::optional<Vec2> axle;
    for (const JointId joint : world.jointsOf(body)) {
        const JointDef& def = world.def(joint);
        if (!def.active || !traitsOf(def.kind).axle) {
            continue;
        }
        const Vec2 pin = shownAnchor(figures, def.bodyB, def.anchorB);
        if (def.bodyA == partner || def.bodyB == partner) {
            return pin;
        }
        axle = axle.value_or(pin);
    }
    return axle.value_or(figures[body].centre);
}

/// The straight pieces by which a joint is picked and highlighted.
std::vector<JointEnds> strokesOf(const World& world, const Figures& figures, const JointDef& def) {
    const JointEnds ends = endsOf(world, figures, def);
    if (const auto* pulley = std::get_if<Pulley>(&def.kind)) {
        return {{ends.a, figures[pulley->groundBodyA].pose.toWorld(pulley->groundA)},
                {ends.b, figures[pulley->groundBodyB].pose.toWorld(pulley->groundB)}};
    }
    return {ends};
}

} // namespace

JointEnds endsOf(const World& world, const Figures& figures, const JointDef& def) {
    const JointEnds anchors{shownAnchor(figures, def.bodyA, def.anchorA),
                            shownAnchor(figures, def.bodyB, def.anchorB)};
    if (const auto* mouse = std::get_if<Mouse>(&def.kind)) {
        return {mouse->target.value_or(anchors.b), anchors.b};
    }
    if (const auto* gear = std::get_if<Gear>(&def.kind)) {
        return {endsOf(world, figures, world.def(gear->jointA)).b,
                endsOf(world, figures, world.def(gear->jointB)).b};
    }
    const JointTraits& traits = traitsOf(def.kind);
    if (traits.angular) {
        const Vec2 b = axleOf(world, figures, def.bodyB, def.bodyA);
        return {figures[def.bodyA].type == BodyType::Static
                    ? b
                    : axleOf(world, figures, def.bodyA, def.bodyB),
                b};
    }
    // One that holds no position lets its anchors drift apart.
    const bool drifts = traits.setsSpeed && traits.anchors == JointTraits::Anchors::Together;
    return {drifts ? anchors.b : anchors.a, anchors.b};
}

void drawJointHighlight(const Stage& stage, JointId joint, Colour colour) {
    for (const JointEnds& stroke : strokesOf(stage.world, stage.figures, stage.world.def(joint))) {
        stage.canvas.line(stroke.a, stroke.b, {faded(colour, 0.16), 10});
        for (const Vec2 end : {stroke.a, stroke.b}) {
            stage.canvas.circle(end, stage.canvas.metres(10), {.edge = colour, .edgeWidth = 1.5});
        }
    }
}

JointHit jointNear(const World& world, const Figures& figures, Vec2 point, double within) {
    JointHit best;
    for (const JointId joint : figures.joints()) {
        if (figures.hides(world.def(joint))) {
            continue;
        }
        for (const auto& [a, b] : strokesOf(world, figures, world.def(joint))) {
            const double squared = dot(b - a, b - a);
            const double t =
                squared > 0 ? std::clamp(dot(point - a, b - a) / squared, 0.0, 1.0) : 0;
            const JointHit hit{joint, length(point - lerp(a, b, t)),
                               std::min(length(point - a), length(point - b)) < within};
            // A link's end often lies on a pin, and the pin has no other place to be picked by.
            const double handicap = squared > within * within ? 0.5 * within : 0;
            if (hit.distance < within && hit.distance + handicap < best.distance) {
                best = {hit.joint, hit.distance + handicap, hit.onMark};
            }
        }
    }
    return best;
}

} // namespace fulcrum::render
