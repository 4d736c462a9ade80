#include "host/run/reattach.hpp"
#include "host/sketch/remodel.hpp"
#include "host/sketch/snap.hpp"

#include <set>

namespace fulcrum::sketch {
namespace {

/// The most that the figure's own weight can turn a held joint by, in radians.
constexpr double poseDroop = 0.05;

bool isAxleOfWheel(const World& world, const JointDef& def) {
    const auto roundAbout = [&](BodyId body, Vec2 anchor) {
        const std::span<const ShapeDef> shapes = world.shapes(body);
        const auto* circle =
            shapes.size() == 1 ? std::get_if<Circle>(&shapes[0].geometry) : nullptr;
        return circle != nullptr && length(bodyToShape(shapes[0], anchor)) < 0.3 * circle->radius;
    };
    return roundAbout(def.bodyA, *def.anchorA) || roundAbout(def.bodyB, *def.anchorB);
}

/// What the joint would have to hold if all of the figure hung from it, level.
struct Burden {
    double torque = 0;
    double inertia = 0;
};

Burden burdenOn(const World& world, JointId joint, const std::set<BodyId>& figure) {
    const double gravity = length(world.def().gravity) > 0 ? length(world.def().gravity) : 9.8;
    Burden burden;
    for (const BodyId body : figure) {
        const BodyState state = world.state(body);
        if (state.mass > 0) {
            const Vec2 arm = state.centre - world.state(joint).anchorB;
            const double inertia = state.inertia + state.mass * dot(arm, arm);
            burden.inertia += inertia;
            burden.torque += gravity * std::sqrt(state.mass * inertia);
        }
    }
    return burden;
}

/// Between the joint's own two bodies, as its spring's frequency is. 0 if neither can turn.
double ownInertia(const World& world, const JointDef& def) {
    double inverse = 0;
    for (const BodyId body : {def.bodyA, def.bodyB}) {
        const double inertia = world.state(body).inertia;
        inverse += inertia > 0 ? 1 / inertia : 0;
    }
    return inverse > 0 ? 1 / inverse : 0;
}

std::vector<host::SetValue> heldPivot(const World& world, JointId joint, const Burden& burden,
                                      Holding holding) {
    const JointDef& def = world.def(joint);
    const auto& pivot = std::get<Pivot>(def.kind);
    if (holding == Holding::Motors) {
        return {{{joint, "motor"}, true},
                {{joint, "motorSpeed"}, 0.0},
                {{joint, "maxMotorTorque"}, roughly(2 * burden.torque)},
                {{joint, "springFrequency"}, 0.0}};
    }
    // The spring rests at angle 0, so the limits move with the reference.
    const double angle = world.state(joint).angle;
    const double inertia = ownInertia(world, def);
    std::vector edits = host::newLimits(world, joint, pivot.min - angle, pivot.max - angle);
    edits.insert(edits.end(),
                 {{{joint, "referenceAngle"}, tidy(pivot.referenceAngle.value_or(0) + angle)},
                  {{joint, "motor"}, false},
                  {{joint, "motorSpeed"}, 0.0},
                  {{joint, "maxMotorTorque"}, infinity},
                  {{joint, "springFrequency"},
                   roughly(std::sqrt(burden.torque / poseDroop / inertia) / (2 * pi))},
                  {{joint, "springDamping"}, roughly(0.5 * std::sqrt(burden.inertia / inertia))}});
    return edits;
}

} // namespace

std::size_t holdPose(host::Editor& editor, const Compound& chosen, Holding holding) {
    const World& world = editor.world();
    const bool one = chosen.bodies.size() == 1 && chosen.joints.empty();
    const std::vector<BodyId> bodies =
        one ? mechanismOf(world, chosen.bodies.front()).bodies : chosen.bodies;
    std::set<JointId> joints;
    if (bodies.empty()) {
        joints.insert(chosen.joints.begin(), chosen.joints.end());
    }
    for (const BodyId body : bodies) {
        std::ranges::copy(world.jointsOf(body), std::inserter(joints, joints.end()));
    }
    std::erase_if(joints, [&](JointId joint) {
        const JointDef& def = world.def(joint);
        return !std::holds_alternative<Pivot>(def.kind) || ownInertia(world, def) == 0 ||
               (!bodies.empty() && isAxleOfWheel(world, def));
    });
    if (joints.empty()) {
        throw Error("There is no pivot to hold. Select a figure whose limbs are pinned together.");
    }
    std::set figure(bodies.begin(), bodies.end());
    for (const JointId joint : joints) {
        const JointDef& def = world.def(joint);
        if (bodies.empty()) {
            std::ranges::copy(mechanismOf(world, def.bodyB).bodies,
                              std::inserter(figure, figure.end()));
            figure.insert(def.bodyA);
        }
    }
    std::vector<host::SetValue> edits;
    for (const JointId joint : joints) {
        std::ranges::copy(heldPivot(world, joint, burdenOn(world, joint, figure), holding),
                          std::back_inserter(edits));
    }
    std::erase_if(edits, [&](const auto& edit) { return read(world, edit.path) == edit.value; });
    editor.edit("Hold this pose", [&] {
        editor.set(edits);
        if (world.stepCount() > 0) { // so that it starts in the pose, and does not spring into it
            std::set<BodyId> posed;
            for (const BodyId body : figure) {
                if (world.state(body).type == BodyType::Dynamic && !posed.contains(body)) {
                    std::ranges::copy(mechanismOf(world, body).bodies,
                                      std::inserter(posed, posed.end()));
                }
            }
            editor.keepPlaces({posed.begin(), posed.end()});
        }
    });
    return joints.size();
}

} // namespace fulcrum::sketch
