#include "joints/evaluate.hpp"
#include "joints/hinge.hpp"
#include "joints/removal.hpp"
#include "schema/table.hpp"
#include "state/awake.hpp"
#include "world/edits.hpp"

#include <fmt/core.h>

namespace fulcrum::detail {
namespace {

std::uint32_t bodyFor(const State& state, BodyId body, std::string_view field) {
    try {
        return indexOf(state, body);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", field, error.what()));
    }
}

const Joint& gearedJoint(const State& state, JointId id, std::string_view field) {
    if (!id) {
        throw Error(fmt::format("{}: a gear needs two pivot or prismatic joints", field));
    }
    const Joint& joint = state.joints[indexOf(state, id)];
    if (!traitsOf(joint.def.kind).gearable) {
        throw Error(fmt::format("{}: {} is a {} joint, but a gear needs a pivot or a prismatic",
                                field, describeJoint(state, id.index), kindName(joint.def.kind)));
    }
    return joint;
}

JointBodies bodiesOf(const State& state, JointDef& def) {
    if (const auto* gear = std::get_if<Gear>(&def.kind)) {
        const Joint& a = gearedJoint(state, gear->jointA, "jointA");
        const Joint& b = gearedJoint(state, gear->jointB, "jointB");
        if (&a == &b) {
            throw Error("jointA and jointB are the same joint");
        }
        return {a.bodies[1], b.bodies[1], a.bodies[0], b.bodies[0]};
    }
    JointBodies bodies{};
    std::ranges::transform(endsOf(def), bodies.begin(), [&](const JointEnd& end) {
        return end.body != nullptr ? bodyFor(state, *end.body, end.field) : 0;
    });
    if (bodies[0] == bodies[1] && !recordOf(def.kind).allowsOneBody) {
        throw Error(fmt::format("bodyA and bodyB are both {}", describeBody(state, bodies[0])));
    }
    return bodies;
}

void fillAnchors(const State& state, Joint& joint) {
    JointDef& def = joint.def;
    const Pose a = originOf(state, joint.bodies[0]);
    const Pose b = originOf(state, joint.bodies[1]);
    if (def.anchor) {
        def.anchorA = a.toLocal(*def.anchor);
        def.anchorB = b.toLocal(*def.anchor);
        def.anchor.reset();
    }
    const auto* mouse = std::get_if<Mouse>(&def.kind);
    if (mouse != nullptr && mouse->target && !def.anchorB) {
        def.anchorB = b.toLocal(*mouse->target);
    }
    def.anchorA = def.anchorA.value_or(Vec2{});
    def.anchorB = def.anchorB.value_or(Vec2{});
}

/// Runs a custom kind once where it may throw, so that its faults are reported.
void tryCustom(const State& state, Joint& joint, const Custom& custom, const JointFrame& frame) {
    for (const Custom::Value& value : custom.values) {
        joint.values.push_back(value.value);
    }
    Rows rows;
    try {
        state.kinds->at(custom.kind).rows(frame, joint.values, rows);
    } catch (const std::exception& error) {
        throw Error(fmt::format("kind \"{}\" failed: {}", custom.kind, error.what()));
    }
    if (rows.overflowed()) {
        throw Error(fmt::format("kind \"{}\" has more than {} rows", custom.kind, maxJointRows));
    }
}

/// The ground keeps no list of its joints, which may be very many.
template <class Visit> void eachListingBody(const Joint& joint, const Visit& visit) {
    for (std::size_t k = 0; k < maxJointBodies; ++k) {
        const std::uint32_t body = joint.bodies[k];
        if (body != 0 && std::ranges::count(std::span(joint.bodies).first(k), body) == 0) {
            visit(body);
        }
    }
}

void detach(State& state, std::uint32_t index) {
    eachListingBody(state.joints[index], [&](std::uint32_t body) {
        std::erase(state.infos[body].joints, index);
        state.bodies[body].jointed = !state.infos[body].joints.empty();
    });
}

void noteChange(State& state, std::uint32_t index) {
    if (!state.hinges[index].passive && !std::exchange(state.joints[index].changed, true)) {
        state.changedJoints.push_back(index);
    }
}

/// A new ratio would ask a gear that has been turning to jump. Its phase moves instead.
JointDef withPhaseKept(const JointDef& old, JointDef def) {
    const auto* before = std::get_if<Gear>(&old.kind);
    auto* after = std::get_if<Gear>(&def.kind);
    if (before != nullptr && after != nullptr && before->phase == after->phase &&
        *before != *after) {
        after->phase.reset();
    }
    return def;
}

} // namespace

Joint draft(const State& state, const JointDef& def) {
    schema::validate(def);
    Joint joint{.def = def};
    joint.bodies = bodiesOf(state, joint.def);
    joint.def.bodyA = state.bodyId(joint.bodies[0]);
    joint.def.bodyB = state.bodyId(joint.bodies[1]);
    fillAnchors(state, joint);
    const JointFrame frame = frameOf(state, joint);
    if (const auto fillDefaults = recordOf(def.kind).fillDefaults) {
        fillDefaults(joint.def.kind, {frame, state, joint});
    }
    if (const auto* custom = std::get_if<Custom>(&joint.def.kind)) {
        tryCustom(state, joint, *custom, frame);
        joint.rowCount = maxJointRows; // its code may be reloaded with more than it has now
    } else {
        Rows rows;
        evaluate(state, joint, frame, rows);
        joint.rowCount = static_cast<std::uint32_t>(rows.all().size());
    }
    return joint;
}

void attach(State& state, std::uint32_t index) {
    eachListingBody(state.joints[index], [&](std::uint32_t body) {
        state.infos[body].joints.push_back(index);
        state.bodies[body].jointed = true;
    });
}

JointId addJoint(State& state, const JointDef& def) {
    checkNameFree(state, def.name, {});
    Joint made = draft(state, def);
    const std::uint32_t index = takeIndex(state.joints, state.freeJoints);
    made.generation = state.joints[index].generation + 1;
    made.serial = ++state.serial;
    made.alive = true;
    made.removed = lacksAJoint(state, made);
    const Joint& joint = state.joints[index] = std::move(made);
    state.hinges.resize(state.joints.size());
    state.hinges[index] = {};
    state.jointAges.resize(state.joints.size());
    state.jointAges[index] = joint.serial;
    updateHinge(state, index);
    noteChange(state, index);
    rename(state, {}, joint.def.name, {index, true});
    attach(state, index);
    state.jointCount += joint.removed ? 0 : 1;
    ++state.revision;
    if (joint.def.ignore) {
        reviewBetween(state, joint.bodies);
    }
    // A scene may start with a whole mechanism asleep.
    const auto isAwake = [&](std::uint32_t body) { return state.bodies[body].awake(); };
    if (state.stepCount > 0 || std::ranges::any_of(joint.bodies, isAwake)) {
        wakeBodiesOf(state, joint.bodies);
    }
    relistJoint(state, index);
    return state.jointId(index);
}

void setJoint(State& state, std::uint32_t index, const JointDef& def) {
    Joint& joint = state.joints[index];
    if (def == joint.def) {
        return;
    }
    checkNameFree(state, def.name, joint.def.name);
    Joint made = draft(state, withPhaseKept(joint.def, def));
    const bool moved = made.bodies != joint.bodies;
    const bool rekinded = made.def.kind.index() != joint.def.kind.index();
    const std::vector<std::uint32_t> gears = gearsOn(state, index);
    if (!gears.empty() && !traitsOf(made.def.kind).gearable) {
        throw Error(fmt::format("it drives {}, so it must stay a pivot or a prismatic joint",
                                describeJoint(state, gears[0])));
    }
    if (const auto* gear = std::get_if<Gear>(&made.def.kind);
        gear != nullptr && (gear->jointA.index == index || gear->jointB.index == index)) {
        throw Error("a gear cannot be one of its own joints");
    }

    const JointBodies oldBodies = joint.bodies;
    const bool refilter = made.def.ignore != joint.def.ignore || (moved && made.def.ignore);
    if (moved || rekinded || made.def.active != joint.def.active) {
        forgetLoads(state, index);
    } else if (made.rowCount != joint.rowCount) {
        joint.rowForces = {};
    }
    rename(state, joint.def.name, made.def.name, {index, true});
    state.replan |= moved || made.rowCount != joint.rowCount;
    if (moved) {
        detach(state, index);
        joint.bodies = made.bodies;
        attach(state, index);
    }
    state.revision += moved || rekinded ? 1 : 0;
    joint.def = std::move(made.def);
    joint.values = std::move(made.values);
    joint.rowCount = made.rowCount;
    updateHinge(state, index);
    noteChange(state, index);
    joint.broken = joint.broken && !joint.def.active;
    if (refilter) {
        reviewBetween(state, oldBodies);
        reviewBetween(state, joint.bodies);
    }
    wakeBodiesOf(state, oldBodies);
    setRemoved(state, index, lacksAJoint(state, joint) || (joint.removed && joint.broken));
    for (const std::uint32_t id : gears) {
        if (moved || rekinded) {
            JointDef again = state.joints[id].def;
            std::get<Gear>(again.kind).phase.reset();
            setJoint(state, id, again);
        }
    }
    updateGears(state, index);
}

void removeJoint(State& state, std::uint32_t index) {
    for (const std::uint32_t gear : gearsOn(state, index)) {
        removeJoint(state, gear);
    }
    setRemoved(state, index, true);
    detach(state, index);
    rename(state, state.joints[index].def.name, {}, {});
    state.joints[index] = {.generation = state.joints[index].generation};
    state.freeJoints.push_back(index);
    ++state.revision;
}

} // namespace fulcrum::detail
