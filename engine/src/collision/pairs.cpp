#include "collision/pairs.hpp"

#include "world/sleep.hpp"

namespace fulcrum::detail {
namespace {

/// Where a part may be during the next step.
Bounds sweptBounds(const Body& body, const Part& part, double timeStep) {
    Bounds box;
    for (const Vec2 vertex : part.hull.convex.core()) {
        box.include(rotate(body.rotation, vertex));
    }
    const Vec2 travel = timeStep * body.velocity;
    box.include({box.min + travel, box.max + travel});
    const double turn = std::min(std::abs(body.spin) * timeStep, 2.0) * body.sweep;
    box = box.padded(part.hull.convex.radius + contactMargin / 2 + turn);
    return {body.centre + box.min, body.centre + box.max};
}

double paddingOf(const Body& body) {
    return body.type == BodyType::Static ? 0 : std::clamp(0.25 * body.thickness, 0.005, 0.1);
}

bool fitsBadly(const State& state, const Body& body, std::uint32_t part) {
    const Bounds needed = sweptBounds(body, state.parts[part], state.def.timeStep);
    const Bounds& held = state.grid.bounds(part);
    const Vec2 spare = held.size() - 2 * needed.size();
    return needed.min.x < held.min.x || needed.min.y < held.min.y || needed.max.x > held.max.x ||
           needed.max.y > held.max.y || std::max(spare.x, spare.y) > 4 * paddingOf(body);
}

void markMoved(State& state, std::uint32_t part) {
    if (!state.parts[part].moved) {
        state.parts[part].moved = true;
        state.movedParts.push_back(part);
    }
}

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

void mixMaterials(const State& state, Pair& pair) {
    const ShapeDef& a = state.shapeOf(pair.parts[0]);
    const ShapeDef& b = state.shapeOf(pair.parts[1]);
    const auto narrow = [](double value) { return static_cast<float>(std::min(value, 1e12)); };
    pair.friction = narrow(std::sqrt(a.friction * b.friction));
    pair.staticFriction = narrow(
        std::sqrt(a.staticFriction.value_or(a.friction) * b.staticFriction.value_or(b.friction)));
    pair.rollingFriction = narrow(std::max(a.rollingFriction, b.rollingFriction));
    pair.restitution = narrow(std::max(a.restitution, b.restitution));
    pair.surfaceSpeed = narrow(a.surfaceSpeed + b.surfaceSpeed);
    pair.stance.leeway = 0;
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
    pair.sensing = !state.parts[first].solid;
    pair.fluid = pair.sensing && !state.shapeOf(first).sensor;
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

void findNeighbours(const State& state, std::uint32_t id, std::vector<std::uint64_t>& found) {
    const Part& part = state.parts[id];
    if (part.body == none || part.meetsNothing()) {
        return;
    }
    state.grid.search(state.grid.bounds(id), [&](std::uint32_t otherId) {
        const Part& other = state.parts[otherId];
        // When both have moved, the lower one reports.
        if (other.body == part.body || (other.moved && otherId < id)) {
            return;
        }
        const std::uint64_t key = PairSet::key(id, otherId);
        if (filtersMeet(part, other) && !state.pairSet.contains(key) &&
            mayPair(state, part, other)) {
            found.push_back(key);
        }
    });
}

} // namespace

bool needsRefit(const State& state, std::uint32_t body) {
    bool needed = false;
    state.eachPart(body, [&](std::uint32_t part) {
        needed = needed || fitsBadly(state, state.bodies[body], part);
    });
    return needed;
}

void refit(State& state, std::uint32_t body) {
    state.eachPart(body, [&](std::uint32_t part) {
        if (fitsBadly(state, state.bodies[body], part)) {
            placePart(state, part);
        }
    });
}

void placePart(State& state, std::uint32_t part) {
    const Body& body = state.bodies[state.parts[part].body];
    const Bounds swept = sweptBounds(body, state.parts[part], state.def.timeStep);
    state.grid.place(part, swept.padded(paddingOf(body)));
    markMoved(state, part);
}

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
    const std::size_t blocks = (state.movedParts.size() + grain - 1) / grain;
    scratch.resize(std::max(scratch.size(), blocks));
    pool.forEach(state.movedParts.size(), grain, [&](std::size_t i) {
        findNeighbours(state, state.movedParts[i], scratch[i / grain]);
    });
    for (std::vector<std::uint64_t>& found : std::span(scratch).first(blocks)) {
        for (const std::uint64_t key : found) {
            createPair(state, static_cast<std::uint32_t>(key >> 32U),
                       static_cast<std::uint32_t>(key));
        }
        found.clear();
    }
    for (const std::uint32_t part : state.movedParts) {
        state.parts[part].moved = false;
    }
    state.movedParts.clear();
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
        } else {
            destroyPair(state, id);
        }
    });
    state.eachPart(body, [&](std::uint32_t part) { markMoved(state, part); });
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
    const ShapeId a = state.shapeId(pair.parts[0]);
    const ShapeId b = state.shapeId(pair.parts[1]);
    if (!state.parts[pair.parts[0]].alone || !state.parts[pair.parts[1]].alone) {
        const std::pair<ShapeId, ShapeId> key = std::minmax(a, b);
        std::uint32_t& count = state.touchCounts[key];
        count = touching ? count + 1 : count - 1;
        if (count != (touching ? 1 : 0)) {
            return;
        }
        if (!touching) {
            state.touchCounts.erase(key);
        }
    }
    Events& events = state.coming;
    if (pair.sensing) {
        (touching ? events.sensorEnters : events.sensorLeaves).push_back({a, b});
    } else {
        (touching ? events.contactBegins : events.contactEnds).push_back({a, b});
    }
}

} // namespace fulcrum::detail
