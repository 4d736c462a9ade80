#include "collision/pairs.hpp"

#include "world/sleep.hpp"

namespace fulcrum::detail {
namespace {

bool ignoreEachOther(const State& state, std::uint32_t a, std::uint32_t b) {
    const std::vector<std::uint32_t>& ofA = state.infos[a].joints;
    if (ofA.empty()) {
        return false;
    }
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
    const bool special = !state.bodies[pair.bodies[0]].dynamic() || pair.sensing ||
                         state.parts[pair.parts[0]].oneWay || state.parts[pair.parts[1]].oneWay;
    if (!special && size < std::min(100.0F, 2000 * std::min(a.thickness, b.thickness))) {
        return Route::Wide;
    }
    return size < 1000 && !pair.sensing ? Route::Screened : Route::Scalar;
}

void mixMaterials(const State& state, Pair& pair) {
    const Part& a = state.parts[pair.parts[0]];
    const Part& b = state.parts[pair.parts[1]];
    const auto mean = [](double p, double q) { return static_cast<float>(std::sqrt(p * q)); };
    pair.surface = {mean(a.surface.friction, b.surface.friction),
                    mean(a.surface.staticFriction, b.surface.staticFriction),
                    std::max(a.surface.restitution, b.surface.restitution),
                    a.surface.speed + b.surface.speed};
    pair.rollingFriction = std::max(a.rollingFriction, b.rollingFriction);
    pair.route = routeOf(state, pair);
}

void createPair(State& state, std::uint32_t first, std::uint32_t second) {
    // Sensors go first. So do fixed shapes, whose faces then win ties.
    const auto rank = [&](std::uint32_t id) {
        const Part& part = state.parts[id];
        return std::pair(part.solid, state.bodies[part.body].dynamic());
    };
    if (rank(second) < rank(first)) {
        std::swap(first, second);
    }
    const std::uint32_t id = takeIndex(state.pairs, state.freePairs);
    Pair& pair = state.pairs[id];
    pair.parts = {first, second};
    pair.bodies = {state.parts[first].body, state.parts[second].body};
    pair.hulls = {state.parts[first].hull, state.parts[second].hull};
    pair.sensing = !state.parts[first].solid;
    pair.fluid = state.parts[first].fluid;
    state.fluidPairCount += pair.fluid ? 1 : 0;
    mixMaterials(state, pair);
    for (std::size_t side = 0; side < 2; ++side) {
        std::uint32_t& head = state.bodies[pair.bodies[side]].firstContact;
        pair.next[side] = head;
        if (head != none) {
            state.pairs[head].previous[state.pairs[head].sideOf(pair.bodies[side])] = id;
        }
        head = id;
    }
    state.pairSet.insert(PairSet::key(first, second));
    relistPair(state, id);
    // Something new has come to a sleeper: an added, moved or refiltered shape.
    if (pair.liveSlot == none && state.stepCount > 0) {
        wakeBody(state, pair.bodies[1]);
    }
}

void findNeighbours(const State& state, const Grid::Move& move, std::vector<std::uint64_t>& found) {
    const Part& part = state.parts[move.id];
    if (part.meetsNothing()) {
        return;
    }
    state.grid.searchNew(move, [&](std::uint32_t otherId) {
        const Part& other = state.parts[otherId];
        const std::uint64_t key = PairSet::key(move.id, otherId);
        if (other.body != part.body && filtersMeet(part, other) && !state.pairSet.contains(key) &&
            mayPair(state, part, other)) {
            found.push_back(key);
        }
    });
}

/// Whether the two shapes of a pair also touch by other parts.
bool touchElsewhere(const State& state, const Pair& pair) {
    const Part& a = state.parts[pair.parts[0]];
    const Part& b = state.parts[pair.parts[1]];
    if (a.alone && b.alone) {
        return false;
    }
    bool found = false;
    // The smaller body is likely to have fewer pairs.
    const bool byA = state.bodies[a.body].reach < state.bodies[b.body].reach;
    state.eachPair(byA ? a.body : b.body, [&](std::uint32_t id) {
        const Pair& other = state.pairs[id];
        const std::size_t side = other.sideOf(a.body);
        found = found || (other.touching && &other != &pair && other.bodies[side] == a.body &&
                          other.bodies[1 - side] == b.body &&
                          state.parts[other.parts[side]].shape == a.shape &&
                          state.parts[other.parts[1 - side]].shape == b.shape);
    });
    return found;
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

void findPairs(State& state, ThreadPool& pool, std::vector<std::vector<std::uint64_t>>& scratch) {
    constexpr std::size_t grain = 64;
    const std::span<const Grid::Move> moves = state.grid.moves();
    const std::size_t blocks = (moves.size() + grain - 1) / grain;
    scratch.resize(std::max(scratch.size(), blocks));
    pool.forEach(moves.size(), grain,
                 [&](std::size_t i) { findNeighbours(state, moves[i], scratch[i / grain]); });
    for (std::vector<std::uint64_t>& found : std::span(scratch).first(blocks)) {
        for (const std::uint64_t key : found) {
            createPair(state, static_cast<std::uint32_t>(key >> 32U),
                       static_cast<std::uint32_t>(key));
        }
        found.clear();
    }
    state.grid.settle();
}

void destroyPair(State& state, std::uint32_t id) {
    Pair& pair = state.pairs[id];
    setTouching(state, pair, false);
    for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t body = pair.bodies[side];
        if (pair.next[side] != none) {
            Pair& next = state.pairs[pair.next[side]];
            next.previous[next.sideOf(body)] = pair.previous[side];
        }
        if (pair.previous[side] != none) {
            Pair& previous = state.pairs[pair.previous[side]];
            previous.next[previous.sideOf(body)] = pair.next[side];
        } else {
            state.bodies[body].firstContact = pair.next[side];
        }
    }
    state.pairSet.erase(PairSet::key(pair.parts[0], pair.parts[1]));
    state.fluidPairCount -= pair.fluid ? 1 : 0;
    pair.parts[0] = none;
    relistPair(state, id);
    pair = {};
    state.freePairs.push_back(id);
}

void reviewPairs(State& state, std::uint32_t body) {
    state.eachPair(body, [&](std::uint32_t id) {
        Pair& pair = state.pairs[id];
        if (mayPair(state, state.parts[pair.parts[0]], state.parts[pair.parts[1]])) {
            mixMaterials(state, pair);
            relistPair(state, id);
        } else {
            destroyPair(state, id);
        }
    });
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
    if (touchElsewhere(state, pair)) {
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
