#include "collision/burial.hpp"

#include "collision/pairs.hpp"

namespace fulcrum::detail {
namespace {

bool isInside(const State& state, const Part& part, const Part& other) {
    if (!other.solid || !mayPair(state, part, other)) {
        return false;
    }
    const Hull& hull = state.hulls[part.hull];
    const Pose pose = seenFrom(state.bodies[part.body].frame(), state.bodies[other.body].frame());
    const Manifold manifold = collide(hull, state.hulls[other.hull], pose, 0);
    return manifold.count > 0 && manifold.gap() < -sinkingShare * hull.thickness;
}

bool isCrowded(const State& state, std::uint32_t id) {
    std::size_t count = 0;
    return state.grid.any(
        state.grid.bounds(id), [&](std::uint32_t) { return ++count > crowdSize; }, Grid::Loose);
}

std::size_t contactsOf(const State& state, std::uint32_t id) {
    std::size_t count = 0;
    state.eachPair(state.parts[id].body, [&](std::uint32_t known) {
        const Pair& pair = state.pairs[known];
        const bool own = pair.parts[0] == id || pair.parts[1] == id;
        count += own && pair.pointCount > 0 && pair.leastSeparation() < 0 ? 1 : 0;
    });
    return count;
}

} // namespace

bool isBuried(const State& state, std::uint32_t id, std::vector<std::uint32_t>& partners) {
    const Part& part = state.parts[id];
    partners.clear();
    const auto takeIfInside = [&](std::uint32_t other) {
        if (std::ranges::find(partners, other) == partners.end() &&
            isInside(state, part, state.parts[other])) {
            partners.push_back(other);
        }
        return partners.size() == buriedContacts;
    };
    if (!part.solid || !isCrowded(state, id) ||
        !(state.grid.anyPeer(id, takeIfInside) || state.grid.anyLarger(id, takeIfInside))) {
        return false;
    }
    partners.resize(buriedContacts - std::min(contactsOf(state, id), buriedContacts));
    // A few larger parts are no part of the crowd, and may be what it lies on.
    const std::size_t before = partners.size();
    if (state.grid.anyLarger(id, [&](std::uint32_t other) {
            partners.push_back(other);
            return partners.size() == before + buriedContacts;
        })) {
        partners.resize(before);
    }
    state.grid.search(
        state.grid.bounds(id), [&](std::uint32_t other) { partners.push_back(other); },
        Grid::Fixed);
    return true;
}

} // namespace fulcrum::detail
