#include "collision/padding.hpp"

namespace fulcrum::detail {
namespace {

double paddingOf(const Body& body) {
    return body.type == BodyType::Static ? 0 : std::clamp(0.25 * body.thickness, 0.005, 0.1);
}

/// Where a part may be during the next step.
[[gnu::always_inline]] inline Bounds neededBounds(const State& state, const Body& body,
                                                  const Hull& hull, double pace, bool hemmedIn) {
    Bounds box;
    for (const Vec2 vertex : hull.convex.core()) {
        box.include(rotate(body.rotation, vertex));
    }
    box = box.padded(hull.convex.radius + marginOf(hull, pace) / 2);
    box = {body.centre + box.min, body.centre + box.max};
    const Vec2 travel = state.def.timeStep * body.velocity;
    Bounds swept = box;
    swept.include({box.min + travel, box.max + travel});
    swept = swept.padded(std::min(std::abs(body.spin) * state.def.timeStep, 2.0) * hull.sweep);
    const Vec2 more = swept.size() - box.size();
    const bool slight = more.x + more.y < paddingOf(body);
    return !hemmedIn || slight || state.grid.holdsAny(swept, Grid::Fixed) ? swept : box;
}

Grid::Kinds kindOf(const State& state, const Body& body, const Bounds& bounds) {
    if (body.isWall()) {
        return Grid::Fixed;
    }
    // Joints may throw a link off its line.
    const Vec2 travel =
        state.def.timeStep * Vec2{std::abs(body.velocity.x), std::abs(body.velocity.y)};
    const Vec2 own = bounds.size() - travel;
    const bool flies = std::min(own.x, own.y) > 0 &&
                       std::max(travel.x, travel.y) > projectileSizes * std::max(own.x, own.y);
    return flies && !body.jointed ? Grid::Flying : Grid::Loose;
}

/// Stretches bounds over a few steps more, as far as there is room. That saves searches at the cost
/// of pairs, so the less company a body has, the more it may take.
Bounds withLead(const State& state, const Body& body, Bounds bounds, bool hemmedIn) {
    constexpr double mostSteps = 3;
    const double room = (hemmedIn ? 0.75 : body.firstContact != none ? 1.5 : 12) * body.thickness;
    const Vec2 travel = state.def.timeStep * body.velocity;
    const double stride =
        std::max({std::abs(travel.x), std::abs(travel.y), room / (2 * mostSteps)});
    const double steps = stride > 0 ? static_cast<int>(std::min(room / stride, mostSteps)) : 0;
    bounds.include({bounds.min + steps * travel, bounds.max + steps * travel});
    return bounds;
}

template <class Place>
void fitParts(State& state, std::uint32_t index, double pace, bool hemmedIn, const Place& place) {
    Body& body = state.bodies[index];
    const double padding = paddingOf(body);
    double slack = padding;
    state.eachPart(index, [&](std::uint32_t part) {
        const Bounds needed = neededBounds(state, body, state.hullOf(part), pace, hemmedIn);
        const bool placed = state.grid.has(part);
        const Bounds held = placed ? state.grid.bounds(part) : Bounds{};
        const Vec2 below = needed.min - held.min;
        const Vec2 above = held.max - needed.max;
        const double room = std::min(std::min(below.x, below.y), std::min(above.x, above.y));
        const Vec2 spare = below + above - needed.size();
        if (!placed || room < 0 || std::max(spare.x, spare.y) > 4 * padding) {
            const Bounds bounds = needed.padded(padding);
            const Grid::Kinds kind = kindOf(state, body, bounds);
            const bool leads = kind == Grid::Loose && !body.emerging; // which is in a crowd already
            place(Placement{leads ? withLead(state, body, bounds, hemmedIn) : bounds, part, kind});
        } else {
            slack = std::min(slack, room);
        }
    });
    body.slack = static_cast<float>(slack);
}

} // namespace

void findPlacements(State& state, std::uint32_t body, double pace, bool hemmedIn,
                    std::vector<Placement>& placements) {
    fitParts(state, body, pace, hemmedIn,
             [&](const Placement& placement) { placements.push_back(placement); });
}

void refit(State& state, std::uint32_t body) {
    state.eachPair(body, [&](std::uint32_t id) {
        if (const std::uint32_t place = state.pairs[id].liveSlot; place != none) {
            state.livePairs[place].leeway = 0;
        }
    });
    fitParts(state, body, paceOf(state.def), false, [&](const Placement& placement) {
        state.grid.place(placement.part, placement.bounds, placement.kind);
    });
}

void fitNewPart(State& state, std::uint32_t part) {
    Body& body = state.bodies[state.parts[part].body];
    const double padding = paddingOf(body);
    const Bounds bounds =
        neededBounds(state, body, state.hullOf(part), paceOf(state.def), false).padded(padding);
    state.grid.place(part, bounds, kindOf(state, body, bounds));
    body.slack = std::min(body.slack, static_cast<float>(padding));
}

void widen(State& state, std::uint32_t body, double distance) {
    state.eachPart(body, [&](std::uint32_t part) {
        const Bounds needed =
            neededBounds(state, state.bodies[body], state.hullOf(part), paceOf(state.def), false);
        state.grid.place(part, needed.padded(distance),
                         state.bodies[body].isWall() ? Grid::Fixed : Grid::Loose);
    });
    state.bodies[body].slack = -1;
}

} // namespace fulcrum::detail
