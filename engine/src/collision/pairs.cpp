#include "collision/pairs.hpp"

#include "base/prefetch.hpp"
#include "collision/seams.hpp"
#include "state/awake.hpp"

namespace fulcrum::detail {
namespace {

bool ignoreEachOther(const State& state, std::uint32_t a, std::uint32_t b) {
    if (!state.bodies[a].jointed || !state.bodies[b].jointed) {
        return false;
    }
    const std::vector<std::uint32_t>& ofA = state.infos[a].joints;
    const std::vector<std::uint32_t>& ofB = state.infos[b].joints;
    return std::ranges::any_of(ofA.size() < ofB.size() ? ofA : ofB, [&](std::uint32_t id) {
        const Joint& joint = state.joints[id];
        return joint.def.ignore && !joint.removed &&
               std::minmax(joint.bodies[0], joint.bodies[1]) == std::minmax(a, b);
    });
}

/// Float places a contact to about a millionth of the parts' distance from their centres.
Route routeOf(const State& state, const Pair& pair) {
    const Hull::Gauge& a = state.hulls[pair.hulls[0]].gauge;
    const Hull::Gauge& b = state.hulls[pair.hulls[1]].gauge;
    const float size = a.sweep + a.radius + b.sweep + b.radius;
    const bool special = hasSeams(state, pair) || pair.sensing ||
                         state.parts[pair.parts[0]].oneWay || state.parts[pair.parts[1]].oneWay;
    if (!special && size < std::min(100.0F, 2000 * std::min(a.thickness, b.thickness))) {
        return Route::Wide;
    }
    if (size >= 1000 || pair.sensing) {
        return Route::Scalar;
    }
    const bool wary =
        state.bodies[pair.bodies[1]].jointed && !state.bodies[pair.bodies[0]].dynamic();
    return wary ? Route::Wary : Route::Screened;
}

float mixed(Mixing rule, double a, double b) {
    switch (rule) {
    case Mixing::GeometricMean:
        return static_cast<float>(std::sqrt(a * b));
    case Mixing::Mean:
        return static_cast<float>((a + b) / 2);
    case Mixing::Min:
        return static_cast<float>(std::min(a, b));
    case Mixing::Max:
        return static_cast<float>(std::max(a, b));
    case Mixing::Product:
        return static_cast<float>(a * b);
    case Mixing::Sum:
        break;
    }
    return static_cast<float>(std::min(a + b, 1.0));
}

void mixMaterials(const State& state, Pair& pair) {
    const Part& a = state.parts[pair.parts[0]];
    const Part& b = state.parts[pair.parts[1]];
    const WorldDef& def = state.def;
    pair.surface = {mixed(def.frictionMixing, a.surface.friction, b.surface.friction),
                    mixed(def.frictionMixing, a.surface.staticFriction, b.surface.staticFriction),
                    mixed(def.restitutionMixing, a.surface.restitution, b.surface.restitution),
                    a.surface.speed + b.surface.speed};
    pair.rollingFriction = std::max(a.rollingFriction, b.rollingFriction);
    pair.route = routeOf(state, pair);
}

void fetchLink(const State& state, std::uint32_t link) {
    if (link != none) {
        fetchLine(&state.pairs[link / 2].next);
    }
}

void createPair(State& state, std::uint32_t first, std::uint32_t second) {
    // Sensors go first. So do fixed shapes, whose faces then win ties.
    const auto rank = [&](std::uint32_t id) {
        const Part& part = state.parts[id];
        return std::tuple(part.solid, state.bodies[part.body].dynamic(), part.serial);
    };
    if (rank(second) < rank(first)) {
        std::swap(first, second);
    }
    const std::uint32_t id = takeIndex(state.pairs, state.freePairs);
    Pair& pair = state.pairs[id];
    pair.parts = {first, second};
    describePair(state, pair);
    linkPair(state, id, 0);
    linkPair(state, id, 1);
    relistPair(state, id);
    // Something new has come to a sleeper: an added, moved or refiltered shape.
    if (pair.liveSlot == none && state.stepCount > 0) {
        wakeBody(state, pair.bodies[1]);
    }
}

/// Counts a pair's change of touch, and returns whether it is one for its shapes too.
bool countTouch(State& state, const Pair& pair) {
    const Part& a = state.parts[pair.parts[0]];
    const Part& b = state.parts[pair.parts[1]];
    if (a.alone && b.alone) {
        return true;
    }
    const std::uint64_t key = PairSet::key(a.lead, b.lead);
    if (!pair.touching) {
        state.touches.erase(key);
    }
    const bool elsewhere = state.touches.contains(key);
    if (pair.touching) {
        state.touches.insert(key);
    }
    return !elsewhere;
}

} // namespace

bool mayPair(const State& state, const Part& a, const Part& b) {
    const Body& bodyA = state.bodies[a.body];
    const Body& bodyB = state.bodies[b.body];
    const bool oneMoves = bodyA.type != BodyType::Static || bodyB.type != BodyType::Static;
    const bool meets =
        a.solid && b.solid ? bodyA.dynamic() || bodyB.dynamic() : (a.solid || b.solid) && oneMoves;
    return meets && a.body != b.body && filtersMeet(a, b) &&
           !ignoreEachOther(state, a.body, b.body);
}

void describePair(State& state, Pair& pair) {
    const Part& first = state.parts[pair.parts[0]];
    const Part& second = state.parts[pair.parts[1]];
    pair.key = PairSet::key(first.serial, second.serial);
    pair.bodies = {first.body, second.body};
    pair.hulls = {first.hull, second.hull};
    pair.sensing = !first.solid;
    pair.fluid = first.fluid;
    state.fluidPairCount += pair.fluid ? 1 : 0;
    mixMaterials(state, pair);
}

void linkPair(State& state, std::uint32_t id, std::uint32_t side) {
    Pair& pair = state.pairs[id];
    std::uint32_t& head = state.bodies[pair.bodies[side]].firstContact;
    pair.next[side] = head;
    if (head != none) {
        state.pairs[head / 2].previous[head % 2] = 2 * id + side;
    }
    head = 2 * id + side;
}

void createPairs(State& state, std::span<const std::uint64_t> keys) {
    const auto fetchBodies = [&](std::uint64_t key) {
        for (const std::uint32_t part : partsOf(key)) {
            fetchLine(&state.bodies[state.parts[part].body].firstContact);
        }
        if (const std::size_t free = state.freePairs.size(); free > 8) {
            state.pairs[state.freePairs[free - 8]].prefetch();
        }
    };
    const auto fetchHeads = [&](std::uint64_t key) {
        for (const std::uint32_t part : partsOf(key)) {
            fetchLink(state, state.bodies[state.parts[part].body].firstContact);
        }
    };
    eachFetched(keys, fetchBodies, fetchHeads,
                [&](std::uint64_t key) { createPair(state, partsOf(key)[0], partsOf(key)[1]); });
}

void destroyPairs(State& state, std::span<const std::uint32_t> ids) {
    const auto fetchAround = [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        for (std::size_t side = 0; side < 2; ++side) {
            fetchLink(state, pair.next[side]);
            fetchLink(state, pair.previous[side]);
        }
        state.pairSet.prefetch(PairSet::key(pair.parts[0], pair.parts[1]));
        fetchLine(&state.livePairs[pair.liveSlot]);
        // The pair that will be last in the list by then, and so will move into the freed slot.
        const std::size_t live = state.livePairs.size();
        fetchLink(state, 2 * state.livePairs[live - std::min<std::size_t>(4, live)].id);
    };
    eachFetched(
        ids, [&](std::uint32_t id) { state.pairs[id].prefetch(); }, fetchAround,
        [&](std::uint32_t id) { destroyPair(state, id); });
}

void destroyPair(State& state, std::uint32_t id) {
    Pair& pair = state.pairs[id];
    setTouching(state, pair, false);
    for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t next = pair.next[side];
        const std::uint32_t previous = pair.previous[side];
        if (next != none) {
            state.pairs[next / 2].previous[next % 2] = previous;
        }
        (previous != none ? state.pairs[previous / 2].next[previous % 2]
                          : state.bodies[pair.bodies[side]].firstContact) = next;
    }
    state.pairSet.erase(PairSet::key(pair.parts[0], pair.parts[1]));
    state.fluidPairCount -= pair.fluid ? 1 : 0;
    pair.parts[0] = none;
    relistPair(state, id);
    pair = {};
    state.freePairs.push_back(id);
}

void reviewPair(State& state, std::uint32_t id) {
    Pair& pair = state.pairs[id];
    if (mayPair(state, state.parts[pair.parts[0]], state.parts[pair.parts[1]])) {
        mixMaterials(state, pair);
        relistPair(state, id);
    } else {
        destroyPair(state, id);
    }
}

void reviewPairs(State& state, std::uint32_t body) {
    state.eachPair(body, [&](std::uint32_t id) { reviewPair(state, id); });
    state.eachPart(body, [&](std::uint32_t part) { state.grid.forgetPast(part); });
    state.replan = true;
}

void setTouching(State& state, Pair& pair, bool touching) {
    if (pair.touching == touching) {
        return;
    }
    pair.touching = touching;
    if (!pair.sensing) {
        state.touchingCount = touching ? state.touchingCount + 1 : state.touchingCount - 1;
    }
    if (!countTouch(state, pair)) {
        return;
    }
    const ShapeId a = state.shapeId(pair.parts[0]);
    const ShapeId b = state.shapeId(pair.parts[1]);
    Events& events = state.coming;
    if (pair.sensing) {
        (touching ? events.sensorEnters : events.sensorLeaves).push_back({a, b});
    } else {
        (touching ? events.contactBegins : events.contactEnds).push_back({a, b});
    }
}

} // namespace fulcrum::detail
