#include "solver/plan.hpp"

#include <numeric>

namespace fulcrum::detail {
namespace {

/// Iteration cannot carry a load through a body this many times lighter.
constexpr double steepMassRatio = 6;
/// An island with more contacts than this, and one more for each joint up to as many again, is a
/// heap. Its contacts change too often to be worth solving directly.
constexpr std::uint32_t mostRigidContacts = 96;

std::uint32_t rootOf(std::vector<std::uint32_t>& parents, std::uint32_t slot) {
    while (parents[slot] != slot) {
        parents[slot] = parents[parents[slot]];
        slot = parents[slot];
    }
    return slot;
}

/// Joins the sets of the dynamic bodies, and returns a slot of theirs.
std::uint32_t unite(const State& state, std::vector<std::uint32_t>& parents,
                    std::span<const std::uint32_t> bodies) {
    std::uint32_t root = 0;
    for (const std::uint32_t index : bodies) {
        if (state.bodies[index].dynamic()) {
            const std::uint32_t other = rootOf(parents, state.bodies[index].slot);
            const std::uint32_t first = root == 0 ? other : root;
            root = std::min(first, other);
            parents[std::max(first, other)] = root;
        }
    }
    return root;
}

void startSets(std::vector<std::uint32_t>& parents, std::size_t count) {
    parents.resize(count);
    std::iota(parents.begin(), parents.end(), 0U);
}

Tie tieOf(const State& state, std::uint32_t id, std::uint32_t rowCount,
          const std::array<std::uint32_t, maxJointBodies>& bodies, bool contact) {
    Tie tie{.id = id, .rowCount = rowCount, .bodies = bodies, .contact = contact};
    std::ranges::transform(bodies, tie.types.begin(),
                           [&](std::uint32_t body) { return state.bodies[body].type; });
    return tie;
}

std::pair<bool, std::uint32_t> keyOf(const Tie& tie) { return {tie.contact, tie.id}; }

} // namespace

void Plan::make(const State& state) {
    findIslands(state);
    ties_.clear();
    widePairs_.clear();
    bouncyPairs.clear();
    conveyorPairs.clear();
    for (const std::uint32_t id : state.awakeJoints) {
        const Joint& joint = state.joints[id];
        ties_.push_back(tieOf(state, id, joint.rowCount, joint.bodies, false));
    }
    for (const std::uint32_t id : state.solidPairs) {
        const Pair& pair = state.pairs[id];
        const bool rigid = isRigid(state, pair);
        censuses_[islands[state.bodies[pair.bodies[1]].slot]].shared |=
            !rigid || pair.restitution > 0;
        if (rigid) {
            ties_.push_back(tieOf(state, id, pair.rollingFriction > 0 ? 4 : 3,
                                  {pair.bodies[0], pair.bodies[1], 0, 0}, true));
        } else {
            widePairs_.push_back(id);
        }
        if (pair.surfaceSpeed != 0) {
            conveyorPairs.push_back(id);
        }
        if (pair.restitution > 0) {
            bouncyPairs.push_back(id);
        }
    }
    wide.colour(state, widePairs_);
    gatherMechanisms(state);
}

void Plan::findIslands(const State& state) {
    startSets(islands, state.awake.size());
    for (const std::uint32_t id : state.solidPairs) {
        unite(state, islands, state.pairs[id].bodies);
    }
    for (const std::uint32_t id : state.awakeJoints) {
        unite(state, islands, state.joints[id].bodies);
    }
    censuses_.assign(islands.size(), {});
    for (std::uint32_t slot = 1; slot < islands.size(); ++slot) {
        islands[slot] = rootOf(islands, slot);
        Census& census = censuses_[islands[slot]];
        const double invMass = state.bodies[state.awake[slot]].invMass;
        census.leastInvMass = std::min(census.leastInvMass, invMass);
        census.mostInvMass = std::max(census.mostInvMass, invMass);
    }
    for (const std::uint32_t id : state.solidPairs) {
        const Pair& pair = state.pairs[id];
        Census& census = censuses_[islands[state.bodies[pair.bodies[1]].slot]];
        ++census.contacts;
        census.bouncy |= pair.restitution > 0.2F && state.bodies[pair.bodies[0]].dynamic();
    }
    for (const std::uint32_t id : state.awakeJoints) {
        ++censuses_[unite(state, islands, state.joints[id].bodies)].joints;
    }
}

/// Whether a contact is a row of a mechanism, and not one of the wide solver's.
bool Plan::isRigid(const State& state, const Pair& pair) const {
    if (state.def.jointSolver == JointSolver::Iterative) {
        return false;
    }
    const Body& b = state.bodies[pair.bodies[1]];
    const Census& census = censuses_[islands[b.slot]];
    if (census.contacts <= mostRigidContacts + std::min(census.joints, mostRigidContacts)) {
        return census.joints > 0 || census.mostInvMass > steepMassRatio * census.leastInvMass ||
               (census.bouncy && census.contacts <= 16);
    }
    // In a heap, only a heavy body on a light link needs to feel the whole mechanism.
    const Body& a = state.bodies[pair.bodies[0]];
    if (census.joints == 0 || !a.dynamic()) {
        return false;
    }
    const std::uint32_t lighter = pair.bodies[a.invMass > b.invMass ? 0 : 1];
    return std::max(a.invMass, b.invMass) > 4 * steepMassRatio * std::min(a.invMass, b.invMass) &&
           !state.infos[lighter].joints.empty();
}

void Plan::gatherMechanisms(const State& state) {
    previous_.swap(mechanisms);
    mechanisms.clear();
    mechanismRows = 0;
    startSets(groups_, ties_.empty() ? 0 : state.awake.size());
    for (const Tie& tie : ties_) {
        unite(state, groups_, tie.bodies);
    }
    order_.clear();
    for (std::uint32_t i = 0; i < ties_.size(); ++i) {
        order_.emplace_back(unite(state, groups_, ties_[i].bodies), i);
    }
    // By id within a group, so that a mechanism is the same whatever happens elsewhere.
    std::ranges::sort(order_, {}, [&](const auto& entry) {
        return std::pair(entry.first, keyOf(ties_[entry.second]));
    });
    const auto firstKey = [](const auto& mechanism) { return keyOf(mechanism->firstTie()); };
    std::ranges::sort(previous_, {}, firstKey);
    previousKeys_.clear();
    std::ranges::transform(previous_, std::back_inserter(previousKeys_), firstKey);

    for (std::size_t i = 0; i < order_.size(); ++i) {
        members_.push_back(ties_[order_[i].second]);
        if (i + 1 < order_.size() && order_[i + 1].first == order_[i].first) {
            continue;
        }
        const auto at = static_cast<std::size_t>(
            std::ranges::lower_bound(previousKeys_, keyOf(members_[0])) - previousKeys_.begin());
        const bool known = at < previous_.size() && previous_[at] &&
                           previous_[at]->matches(members_, state.def.jointSolver);
        mechanisms.push_back(known ? std::move(previous_[at])
                                   : std::make_unique<Mechanism>(members_, state.def.jointSolver));
        mechanismRows += mechanisms.back()->rowCount();
        mechanisms.back()->shared = censuses_[islands[order_[i].first]].shared;
        members_.clear();
    }
    previous_.clear();
}

} // namespace fulcrum::detail
