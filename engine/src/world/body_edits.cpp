#include "collision/padding.hpp"
#include "collision/pairs.hpp"
#include "joints/hinge.hpp"
#include "schema/table.hpp"
#include "state/awake.hpp"
#include "world/body_build.hpp"
#include "world/edits.hpp"
#include "world/shape_handles.hpp"

namespace fulcrum::detail {
namespace {

Vec2 centreAt(Vec2 position, Rotation facing, Vec2 localCentre) {
    return position + rotate(facing, localCentre);
}

void place(State& state, std::uint32_t index, Vec2 position, double angle) {
    Body& body = state.bodies[index];
    BodyInfo& info = state.infos[index];
    info.def.position = position;
    info.emergingFor = 0;
    body.emerging = true;
    body.angle = angle;
    body.rotation = rotation(angle);
    body.centre = centreAt(position, body.rotation, info.localCentre);
}

/// Puts a body to sleep on request. Whatever is awake and holds on to it will wake it again.
void putToSleep(State& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    if (body.dynamic() && body.awake()) {
        sleepBody(state, index);
        const auto isSolid = [&](std::uint32_t pair) { return state.pairs[pair].solid; };
        bool held = std::ranges::any_of(state.infos[index].joints, [&](std::uint32_t joint) {
            return state.joints[joint].awakeSlot != none;
        });
        state.eachPair(index, [&](std::uint32_t pair) { held = held || isSolid(pair); });
        if (held) {
            wakeBody(state, index);
        }
    }
}

} // namespace

BodyId addBody(State& state, const BodyDef& def) {
    schema::validate(def);
    checkNameFree(state, def.name, {});
    const std::vector<std::vector<Convex>> parts = partsOf(def);
    const MassData mass = massOf(def);

    const std::uint32_t index = takeIndex(state.infos, state.freeBodies);
    state.bodies.resize(state.infos.size());
    state.movements.resize(state.infos.size());
    BodyInfo& info = state.infos[index];
    info.alive = true;
    info.serial = ++state.serial;
    state.bodies[index].generation = ++info.generation;
    ++state.revision;
    rename(state, {}, def.name, {index, false});
    adopt(state, index, def, mass);
    place(state, index, def.position, def.angle);
    state.bodies[index].slowSpin = state.bodies[index].spin;
    numberShapes(state, index, def.shapes.size());
    createParts(state, index, parts);
    refit(state, index);
    if (def.awake || !state.def.sleep || def.type != BodyType::Dynamic) {
        const std::size_t wakes = state.coming.wakes.size();
        wakeBody(state, index);
        state.coming.wakes.resize(wakes); // it never slept
    }
    return state.bodyId(index);
}

Pose originOf(const State& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    const BodyInfo& info = state.infos[index];
    // A body that has not moved reads back the very position that it was given.
    if (centreAt(info.def.position, body.rotation, info.localCentre) == body.centre) {
        return {info.def.position, body.rotation};
    }
    return {body.centre - rotate(body.rotation, info.localCentre), body.rotation};
}

BodyDef currentDef(const State& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    BodyDef def = state.infos[index].def;
    def.position = originOf(state, index).position;
    def.angle = body.angle;
    def.velocity = body.velocity;
    def.angularVelocity = body.spin;
    def.awake = body.awake() || !body.dynamic() || !def.enabled;
    return def;
}

void setBody(State& state, std::uint32_t index, const BodyDef& def) {
    schema::validate(def);
    const BodyDef old = currentDef(state, index);
    checkNameFree(state, def.name, old.name);
    const bool reshaped = !sameParts(old, def);
    std::vector<std::vector<Convex>> parts = reshaped ? partsOf(def) : decltype(parts){};
    const MassData mass = massOf(def);
    const bool rebuilt = reshaped || mass.centre != state.infos[index].localCentre;
    if (rebuilt && !reshaped) {
        parts = partsOf(def);
    }
    if (def == old) {
        return;
    }

    wakeAround(state, index);
    if (rebuilt) {
        destroyParts(state, index);
    }
    if (def.type != old.type || def.enabled != old.enabled) {
        stillBody(state, index);
    }
    rename(state, old.name, def.name, {index, false});
    const bool restyled = rebuilt || def.shapes != old.shapes || def.colour != old.colour;
    state.revision += restyled ? 1 : 0;
    adopt(state, index, def, mass);
    if (def.angularVelocity != old.angularVelocity) {
        state.bodies[index].slowSpin = state.bodies[index].spin;
    }
    if (rebuilt || def.position != old.position || def.angle != old.angle) {
        place(state, index, def.position, def.angle);
    }
    if (rebuilt) {
        numberShapes(state, index, def.shapes.size());
        createParts(state, index, parts);
        refit(state, index);
    } else if (def.shapes != old.shapes) {
        state.eachPart(index, [&](std::uint32_t part) { copyFilter(state, part); });
        reviewPairs(state, index);
    }
    state.replan = true;
    stirBody(state, index);
    wakeJoined(state, index);
    if (old.awake && !def.awake && state.def.sleep) {
        putToSleep(state, index);
    }
}

void teleportBody(State& state, std::uint32_t index, Vec2 position, double angle) {
    wakeAround(state, index);
    place(state, index, position, angle);
    stirBody(state, index);
}

void stirBody(State& state, std::uint32_t index) {
    refit(state, index);
    if (state.bodies[index].dynamic()) {
        wakeBody(state, index);
        return;
    }
    // It may have come to any sleeper that it is near.
    wakeAround(state, index);
    state.eachPair(index, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        if (!state.bodies[index].awake()) {
            wakeBody(state, pair.bodies[1 - pair.sideOf(index)]);
        }
    });
}

void wakeJoined(State& state, std::uint32_t body) {
    for (const std::uint32_t joint : state.infos[body].joints) {
        for (const std::uint32_t other : state.joints[joint].bodies) {
            wakeBody(state, other);
        }
        updateHinge(state, joint);
        relistJoint(state, joint);
    }
}

void removeBody(State& state, std::uint32_t index) {
    wakeAround(state, index);
    while (!state.infos[index].joints.empty()) {
        removeJoint(state, state.infos[index].joints.back());
    }
    destroyParts(state, index);
    numberShapes(state, index, 0);
    stillBody(state, index);
    rename(state, state.infos[index].def.name, {}, {});
    state.infos[index] = {.generation = state.infos[index].generation};
    state.bodies[index] = Body{};
    state.freeBodies.push_back(index);
    ++state.revision;
}

} // namespace fulcrum::detail
