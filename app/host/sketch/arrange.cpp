#include "host/sketch/arrange.hpp"

#include "host/run/reattach.hpp"
#include "host/sketch/snap.hpp"

#include <set>
#include <utility>

namespace fulcrum::sketch {
namespace {

using Edits = std::vector<host::SetValue>;

void appendEdits(Edits& edits, const Edits& more) {
    edits.insert(edits.end(), more.begin(), more.end());
}

double numberAt(const World& world, JointId joint, const char* field) {
    return readNumber(world, {joint, field});
}

bool anchorsMeet(const JointDef& def) {
    return traitsOf(def.kind).anchors == JointTraits::Anchors::Together;
}

/// How a joint stood before its bodies were moved.
struct JointFit {
    JointId joint{};
    Vec2 gap{}; ///< from anchor A to anchor B, in A's frame
    double span = 0;
    double angleA = 0;
    double angleB = 0;

    static JointFit of(const World& world, JointId joint) {
        const JointDef& def = world.def(joint);
        const BodyState a = world.state(def.bodyA);
        return {joint, a.pose.toLocal(world.state(joint).anchorB) - *def.anchorA,
                spanOf(world, joint), a.angle, world.state(def.bodyB).angle};
    }

    /// The edits that make it stand so again.
    [[nodiscard]] Edits restored(const World& world) const {
        const JointDef& def = world.def(joint);
        const JointFit now = of(world, joint);
        Edits edits = lengthened(world, joint, now.span - span);
        const auto shift = [&](const char* field, Vec2 by) {
            if (tidy(by) != Vec2{}) {
                edits.push_back(
                    {{joint, field}, tidy(std::get<Vec2>(read(world, {joint, field})) + by)});
            }
        };
        if (anchorsMeet(def)) {
            shift("anchorA", now.gap - gap);
        } else if (std::holds_alternative<Servo>(def.kind)) {
            shift("offset", now.gap - gap);
        }
        const double turnA = now.angleA - angleA;
        const double turnB = now.angleB - angleB;
        for (const char* field : {"referenceAngle", "offsetAngle"}) {
            if (turnA != turnB && exists(world, Path{joint, field})) {
                edits.push_back({{joint, field}, numberAt(world, joint, field) + turnB - turnA});
            }
        }
        if (const auto* angle = std::get_if<Angle>(&def.kind)) {
            if (const double change = angle->ratio * turnB - turnA; change != 0) {
                appendEdits(edits, host::newLimits(world, joint, *angle->min + change,
                                                   *angle->max + change));
            }
        }
        return edits;
    }
};

/// A point of a joint that is given in a body's frame.
struct JointPoint {
    const char* field;
    BodyId body;
    Vec2 local;
};

std::vector<JointPoint> pointsOf(const JointDef& def) {
    if (std::holds_alternative<Gear>(def.kind)) {
        return {};
    }
    std::vector<JointPoint> points{{"anchorB", def.bodyB, *def.anchorB}};
    if (const auto* mouse = std::get_if<Mouse>(&def.kind)) {
        points.push_back({"target", ground, *mouse->target});
    } else {
        points.push_back({"anchorA", def.bodyA, *def.anchorA});
    }
    if (const auto* pulley = std::get_if<Pulley>(&def.kind)) {
        points.push_back({"groundA", pulley->groundBodyA, pulley->groundA});
        points.push_back({"groundB", pulley->groundBodyB, pulley->groundB});
    }
    return points;
}

void scaleBodies(host::Editor& editor, std::span<const BodyId> bodies, Vec2 pivot, double scale) {
    for (const BodyId body : bodies) {
        BodyDef def = editor.world().def(body);
        for (ShapeDef& shape : def.shapes) {
            shape.scale = tidy(shape.scale * scale);
        }
        editor.setShapes(body, def.shapes);
        if (def.customCentre) {
            editor.set({body, "customCentre"}, tidy(scale * *def.customCentre));
        }
        editor.adjust({{body}, {}}, {.shift = (scale - 1) * (def.position - pivot)});
    }
}

Edits scaledJoint(const World& world, JointId joint, const std::set<BodyId>& bodies, bool carried,
                  Vec2 pivot, double scale) {
    Edits edits;
    for (const JointPoint& point : pointsOf(world.def(joint))) {
        if (bodies.contains(point.body)) {
            edits.push_back({{joint, point.field}, tidy(scale * point.local)});
        } else if (point.body == ground && carried) {
            edits.push_back({{joint, point.field}, tidy(lerp(pivot, point.local, scale))});
        }
    }
    if (carried && traitsOf(world.def(joint).kind).hasAxis) {
        appendEdits(edits, host::newLimits(world, joint, scale * numberAt(world, joint, "min"),
                                           scale * numberAt(world, joint, "max")));
    }
    return edits;
}

bool isHeldInPlace(const World& world, const Compound& mechanism) {
    return std::ranges::any_of(mechanism.joints, [&](JointId joint) {
        const JointDef& def = world.def(joint);
        return def.active && (std::holds_alternative<Pulley>(def.kind) ||
                              world.state(def.bodyA).type != BodyType::Dynamic ||
                              world.state(def.bodyB).type != BodyType::Dynamic);
    });
}

/// Leaves a copy of a mechanism only its rigid constraints: no springs, motors or contacts.
void loosen(World& world, const Compound& mechanism) {
    for (const BodyId body : mechanism.bodies) {
        world.edit(body, [](BodyDef& def) {
            def.velocity = def.force = {};
            def.angularVelocity = def.torque = 0;
            def.forces.clear();
            def.linearDamping = def.angularDamping = 20;
            for (ShapeDef& shape : def.shapes) {
                shape.masks = 0;
                shape.group = 0;
            }
        });
    }
    for (const JointId joint : mechanism.joints) {
        world.edit(joint, [](JointDef& def) {
            def.active = def.active && def.stiff && !traitsOf(def.kind).capped();
            def.breakUnderForce = def.breakUnderError = false;
            std::visit(
                [](auto& kind) {
                    if constexpr (requires { kind.motor; }) {
                        kind.motor = false;
                    }
                    if constexpr (requires { kind.springFrequency; }) {
                        kind.springFrequency = 0;
                    }
                },
                def.kind);
        });
    }
}

} // namespace

double spanOf(const World& world, JointId joint) {
    const JointState state = world.state(joint);
    const auto* pulley = std::get_if<Pulley>(&world.def(joint).kind);
    return pulley != nullptr ? state.lengthA + pulley->ratio * state.lengthB
                             : length(state.anchorB - state.anchorA);
}

std::vector<host::SetValue> lengthened(const World& world, JointId joint, double extra) {
    const JointKind& kind = world.def(joint).kind;
    const auto grown = [&](const char* field) {
        const double old = numberAt(world, joint, field);
        return old > 0 || field == std::string_view("max") ? std::max(old + extra, 0.0) : old;
    };
    if (tidy(extra) == 0) {
        return {};
    }
    if (std::holds_alternative<Rope>(kind)) {
        return {{{joint, "max"}, tidy(grown("max"))}};
    }
    if (traitsOf(kind).hasLimits && traitsOf(kind).anchors == JointTraits::Anchors::Apart) {
        return host::newLimits(world, joint, grown("min"), grown("max"));
    }
    return {};
}

void transform(host::Editor& editor, const Compound& chosen, const Displacement& displacement,
               double scale) {
    const World& world = editor.world();
    const std::set bodies(chosen.bodies.begin(), chosen.bodies.end());
    const std::set picked(chosen.joints.begin(), chosen.joints.end());
    Compound carried = compoundOf(world, chosen.bodies);
    std::erase_if(carried.joints, [&](JointId joint) {
        const JointDef& def = world.def(joint);
        return !picked.contains(joint) && !anchorsMeet(def) &&
               std::ranges::count(pointsOf(def), ground, &JointPoint::body) > 0;
    });
    const std::set whole(carried.joints.begin(), carried.joints.end());
    std::map<JointId, JointFit> fits;
    std::set<JointId> held;
    for (const BodyId body : bodies) {
        for (const JointId joint : world.jointsOf(body)) {
            held.insert(joint);
            if (scale != 1 || !whole.contains(joint)) {
                fits.emplace(joint, JointFit::of(world, joint));
            }
        }
    }
    const auto changes = [&] {
        Edits edits;
        if (scale != 1) {
            scaleBodies(editor, carried.bodies, displacement.pivot, scale);
            for (auto& [joint, fit] : fits) {
                appendEdits(edits, scaledJoint(editor.world(), joint, bodies, whole.contains(joint),
                                               displacement.pivot, scale));
                fit.gap *= whole.contains(joint) ? scale : 1;
            }
            editor.set(std::exchange(edits, {}));
        }
        const bool displaces = displacement.shift != Vec2{} || displacement.angle != 0;
        const auto refit = [&](bool ofCarried) {
            for (const auto& [joint, fit] : fits) {
                if (whole.contains(joint) == ofCarried) {
                    appendEdits(edits, fit.restored(editor.world()));
                }
            }
            editor.set(std::exchange(edits, {}));
        };
        refit(true);
        if (displaces) {
            editor.move(carried, displacement);
        }
        refit(false);
    };
    const char* turned = displacement.angle != 0 ? "Rotate" : "Move";
    editor.edit(scale != 1 ? "Resize" : turned,
                [&] { editor.keepFitting({held.begin(), held.end()}, changes); });
}

void pose(host::Editor& editor, BodyId body, Vec2 local, Vec2 target, bool bends) {
    const World& world = editor.world();
    const Compound mechanism = mechanismOf(world, body);
    Edits edits;
    std::vector<BodyId> still = mechanism.bodies;
    std::erase_if(still,
                  [&](BodyId each) { return !editor.setup().markup.arrangement.locks(each); });
    const bool loose = still.empty() && !isHeldInPlace(world, mechanism);
    const BodyId heaviest =
        std::ranges::max(mechanism.bodies, {}, [&](BodyId each) { return world.state(each).mass; });
    if (loose && bends && heaviest != body) {
        still = {heaviest};
    }
    if (loose && still.empty()) {
        const Vec2 shift = target - world.toWorld(body, local);
        for (const BodyId each : mechanism.bodies) {
            edits.push_back({{each, "position"}, world.state(each).pose.position + shift});
        }
    } else {
        // A weightless, damped copy is pulled there, with a force that cannot strain its joints.
        World model({.gravity = {}, .sleep = false}, world.customKinds());
        const Compound parts = copy(model, world, mechanism);
        loosen(model, parts);
        for (std::size_t i = 0; i < parts.bodies.size(); ++i) {
            if (std::ranges::count(still, mechanism.bodies[i]) > 0) {
                model.edit(parts.bodies[i], [](BodyDef& def) { def.type = BodyType::Static; });
            }
        }
        double mass = 0;
        for (const BodyId part : parts.bodies) {
            mass += model.state(part).mass;
        }
        const double way = length(target - world.toWorld(body, local));
        model.add(JointDef{.kind = Mouse{target},
                           .bodyB = parts.bodies.front(),
                           .anchorB = local,
                           .frequency = 10,
                           .maxForce = 200 * mass * way});
        for (int step = 0; step < 30; ++step) {
            model.step();
        }
        for (std::size_t i = 0; i < parts.bodies.size(); ++i) {
            if (const BodyState state = model.state(parts.bodies[i]);
                state.type == BodyType::Dynamic) {
                edits.push_back({{mechanism.bodies[i], "position"}, state.pose.position});
                edits.push_back({{mechanism.bodies[i], "angle"}, state.angle});
            }
        }
    }
    editor.edit("Move", [&] { editor.keepFitting(mechanism.joints, [&] { editor.set(edits); }); });
}

Bounds boundsOf(const World& world, const Compound& compound) {
    Bounds bounds;
    for (const BodyId body : compound.bodies) {
        bounds.include(world.state(body).centre);
        if (!world.shapes(body).empty()) {
            bounds.include(world.bounds(body));
        }
    }
    for (const JointId joint : compound.joints) {
        for (const JointPoint& point : pointsOf(world.def(joint))) {
            // A joint that holds only angles leaves its anchor at the world's origin.
            if (point.body != ground || point.local != Vec2{}) {
                bounds.include(world.toWorld(point.body, point.local));
            }
        }
    }
    return bounds;
}

Compound enclosedBy(const World& world, const Bounds& band) {
    const auto within = [&](const Bounds& bounds) {
        Bounds both = band;
        both.include(bounds);
        return !bounds.empty() && both == band;
    };
    Compound found{bodiesOf(shapesIn(world, band, QueryFilter::everything())), world.joints()};
    std::erase_if(found.bodies, [&](BodyId body) {
        return world.state(body).type == BodyType::Static && !within(world.bounds(body));
    });
    std::erase_if(found.joints, [&](JointId joint) {
        const auto* gear = std::get_if<Gear>(&world.def(joint).kind);
        return !within(boundsOf(
            world,
            {{}, gear != nullptr ? std::vector{gear->jointA, gear->jointB} : std::vector{joint}}));
    });
    return found;
}

} // namespace fulcrum::sketch
