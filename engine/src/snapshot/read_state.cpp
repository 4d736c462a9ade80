#include "collision/pairs.hpp"
#include "joints/hinge.hpp"
#include "snapshot/fields.hpp"
#include "snapshot/snapshot.hpp"
#include "state/awake.hpp"
#include "world/body_build.hpp"
#include "world/edits.hpp"
#include "world/shape_handles.hpp"

namespace fulcrum::detail {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Reads how many records there are and which are free, and returns a flag for each that is not.
std::vector<bool> readRoll(ByteReader& in, Indices& free) {
    std::vector<bool> alive(in.count(), true);
    in(free);
    Claims claims(alive.size());
    for (const std::uint32_t index : free) {
        alive[claims.take(index)] = false;
    }
    return alive;
}

void requireSerials(Indices serials, std::uint32_t last) {
    std::ranges::sort(serials);
    requireSound(serials.empty() || (serials.front() > 0 && serials.back() <= last &&
                                     std::ranges::adjacent_find(serials) == serials.end()));
}

void readShapeSlots(State& state, std::uint32_t body, ByteReader& in) {
    BodyInfo& info = state.infos[body];
    Indices serials;
    for (std::uint32_t shape = 0; shape < info.def.shapes.size(); ++shape) {
        info.shapes.push_back({serials.emplace_back(in.get<std::uint32_t>())});
        listShape(state, body, shape);
    }
    requireSerials(std::move(serials), info.shapeSerial);
}

/// New parts take their indices from the free list, so the old ones are put there for them.
void readParts(State& state, std::uint32_t body, ByteReader& in, std::vector<bool>& awaited) {
    const auto saved = in.get<std::vector<std::array<std::uint32_t, 2>>>();
    const std::vector<std::vector<Convex>> parts = partsOf(state.infos[body].def);
    std::size_t count = 0;
    for (const std::vector<Convex>& ofShape : parts) {
        count += state.infos[body].def.enabled ? ofShape.size() : 0;
    }
    requireSound(count == saved.size());
    for (std::size_t i = count; i-- > 0;) {
        const std::uint32_t id = state.freeParts.emplace_back(saved[i][0]);
        requireSound(id < awaited.size() && awaited[id]);
        awaited[id] = false;
        state.parts.resize(std::max(state.parts.size(), std::size_t{id} + 1));
    }
    createParts(state, body, parts);
    state.partSerial -= static_cast<std::uint32_t>(count);
    for (const auto [id, serial] : saved) {
        state.parts[id].serial = serial;
    }
}

void readBody(State& state, std::uint32_t index, ByteReader& in, std::vector<bool>& awaitedParts) {
    auto def = in.get<BodyDef>();
    // A teleport may have put it farther out than a def may start.
    const Vec2 position = std::exchange(def.position, {});
    schema::validate(def);
    def.position = position;
    checkNameFree(state, def.name, {});
    if (!def.name.empty()) {
        state.names.emplace(def.name, NamedThing{index, false});
    }
    adopt(state, index, def, massOf(def));
    BodyInfo& info = state.infos[index];
    Body& body = state.bodies[index];
    info.alive = true;
    body.generation = info.generation;
    in(info);
    readShapeSlots(state, index, in);
    readParts(state, index, in, awaitedParts);
    in(body, state.movements[index]);
    requireSound(info.generation > 0 && isFinite(position) && isFinite(body.centre) &&
                 isFinite(body.velocity) && std::isfinite(body.spin) && std::isfinite(body.angle));
}

void readAwake(State& state, ByteReader& in) {
    in(state.awake);
    Claims claims(state.bodies.size());
    claims.takeAll(state.awake);
    requireSound(state.awake[0] == 0);
    for (std::uint32_t slot = 1; slot < state.awake.size(); ++slot) {
        Body& body = state.bodies[state.awake[slot]];
        requireSound(body.type != BodyType::Static && state.infos[state.awake[slot]].def.enabled);
        body.slot = slot;
    }
}

void readGrid(State& state, ByteReader& in) {
    state.grid = Grid(in.get<Grid::Layout>(), state.parts.size());
    Indices serials;
    for (std::uint32_t id = 0; id < state.parts.size(); ++id) {
        requireSound(state.grid.has(id) == (state.parts[id].body != none));
        if (state.grid.has(id)) {
            serials.push_back(state.parts[id].serial);
        }
    }
    requireSerials(std::move(serials), state.partSerial);
}

void readBodies(State& state, ByteReader& in) {
    const std::vector<bool> alive = readRoll(in, state.freeBodies);
    std::vector<bool> awaitedParts = readRoll(in, state.freeParts);
    requireSound(!alive.empty() && alive[0]);
    for (std::uint32_t index = 1; index < alive.size(); ++index) {
        state.infos.resize(index + 1);
        state.bodies.resize(index + 1);
        state.movements.resize(index + 1);
        in(state.infos[index].generation);
        if (alive[index]) {
            readBody(state, index, in, awaitedParts);
        }
    }
    requireSound(std::ranges::find(awaitedParts, true) == awaitedParts.end());
    state.parts.resize(awaitedParts.size());
    readAwake(state, in);
    readGrid(state, in);
}

/// From the def that it holds.
void remakeJoint(State& state, std::uint32_t index) {
    Joint& joint = state.joints[index];
    checkNameFree(state, joint.def.name, {});
    Joint made = draft(state, joint.def);
    made.generation = joint.generation;
    made.alive = true;
    joint = std::move(made);
    if (!joint.def.name.empty()) {
        state.names.emplace(joint.def.name, NamedThing{index, true});
    }
    attach(state, index);
    updateHinge(state, index);
}

void readJointDefs(State& state, ByteReader& in) {
    const std::vector<bool> alive = readRoll(in, state.freeJoints);
    Indices gears;
    for (std::uint32_t index = 0; index < alive.size(); ++index) {
        state.joints.resize(index + 1);
        state.hinges.resize(index + 1);
        Joint& joint = state.joints[index];
        in(joint.generation);
        if (!alive[index]) {
            continue;
        }
        in(joint.def);
        requireSound(joint.generation > 0);
        if (std::holds_alternative<Gear>(joint.def.kind)) {
            gears.push_back(index);
        } else {
            remakeJoint(state, index);
        }
    }
    for (const std::uint32_t index : gears) {
        remakeJoint(state, index);
    }
}

void readJoints(State& state, ByteReader& in) {
    readJointDefs(state, in);
    const auto count = static_cast<std::uint32_t>(state.joints.size());
    state.jointAges.resize(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (Joint& joint = state.joints[index]; joint.alive) {
            in(joint, state.hinges[index]);
            requireSound(joint.rowCount <= maxJointRows &&
                         joint.window.next <
                             std::max<std::size_t>(joint.window.impulses.size(), 1));
            state.jointAges[index] = joint.serial;
            state.jointCount += joint.removed ? 0 : 1;
        }
    }
    for (std::uint32_t body = 1; body < state.infos.size(); ++body) {
        Indices own = std::exchange(state.infos[body].joints, in.get<Indices>());
        Indices listed = state.infos[body].joints;
        std::ranges::sort(own);
        std::ranges::sort(listed);
        requireSound(own == listed);
    }
    const auto exists = [&](std::uint32_t index) { return index < count; };
    const auto awake = in.get<Indices>();
    requireSound(std::ranges::all_of(awake, exists) &&
                 std::ranges::all_of(state.changedJoints, exists));
    for (const std::uint32_t index : awake) {
        relistJoint(state, index);
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        relistJoint(state, index);
    }
    requireSound(state.awakeJoints == awake);
}

void readPair(State& state, Pair& pair, ByteReader& in) {
    in(pair.parts);
    const auto [first, second] = pair.parts;
    const std::uint64_t key = PairSet::key(first, second);
    requireSound(state.grid.has(first) && state.grid.has(second) &&
                 state.parts[first].body != state.parts[second].body &&
                 !state.pairSet.contains(key));
    state.pairSet.insert(key);
    describePair(state, pair);
    in(pair);
    requireSound(state.parts[second].solid &&
                 (pair.sensing ? pair.pointCount == 0 && pair.route == Route::Scalar
                               : pair.pointCount <= 2 && state.bodies[pair.bodies[1]].dynamic()));
    setTouching(state, pair, in.get<bool>());
}

void readPairLinks(State& state, ByteReader& in) {
    Claims links(2 * state.pairs.size());
    std::size_t count = 0;
    for (std::uint32_t body = 1; body < state.infos.size(); ++body) {
        for (const std::uint32_t id : in.get<Indices>()) {
            requireSound(id < state.pairs.size());
            const auto side = static_cast<std::uint32_t>(state.pairs[id].sideOf(body));
            requireSound(state.pairs[id].bodies[side] == body);
            links.take(2 * id + side);
            linkPair(state, id, side);
            ++count;
        }
    }
    requireSound(count == 2 * (state.pairs.size() - state.freePairs.size()));
}

void readLivePairs(State& state, ByteReader& in) {
    const std::uint32_t count = in.count();
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        const auto id = in.get<std::uint32_t>();
        requireSound(id < state.pairs.size());
        relistPair(state, id);
        requireSound(state.pairs[id].liveSlot == slot);
        in(state.livePairs[slot].leeway);
        constexpr unsigned moves = Edge::MovesA | Edge::MovesB;
        if (const auto flags = in.get<std::uint8_t>(); state.pairs[id].solid) {
            Edge& edge = state.solidChanges.back().edge;
            requireSound((flags & moves) == (edge.flags & moves));
            edge.flags = flags;
        }
    }
    for (std::uint32_t id = 0; id < state.pairs.size(); ++id) {
        if (state.pairs[id].liveSlot == none) {
            relistPair(state, id);
        }
    }
    requireSound(state.livePairs.size() == count);
}

void readPairs(State& state, ByteReader& in) {
    const Events coming = state.coming; // the touches below are not news
    const std::vector<bool> alive = readRoll(in, state.freePairs);
    for (std::uint32_t id = 0; id < alive.size(); ++id) {
        state.pairs.resize(id + 1);
        if (alive[id]) {
            readPair(state, state.pairs[id], in);
        }
    }
    state.coming = coming;
    readPairLinks(state, in);
    readLivePairs(state, in);
}

} // namespace

void readState(State& state, ByteReader& in) {
    in(state);
    schema::validate(state.def);
    requireSound(std::isfinite(state.epoch) && state.stepFraction >= 0 && state.stepFraction < 1);
    readBodies(state, in);
    readJoints(state, in);
    readPairs(state, in);
    requireSound(in.atEnd());
}

} // namespace fulcrum::detail
