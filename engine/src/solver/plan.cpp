#include "solver/plan.hpp"

namespace fulcrum::detail {
namespace {

/// Iteration cannot carry a load through a body this many times lighter.
constexpr float steepMassRatio = 6;
/// When the loose islands that are so steep have this many contacts, they are rubble, and only
/// those that are steeper still get rigid ones.
constexpr std::uint32_t rubbleContacts = 512;
constexpr float steepRubbleRatio = 32;
/// An island with more contacts than this, and one more for each joint up to as many again, is a
/// heap. Its contacts change too often to be worth solving directly.
constexpr std::uint32_t mostRigidContacts = 96;

Tie tieOf(const State& state, std::uint32_t id, std::uint32_t rowCount,
          const std::array<std::uint32_t, maxJointBodies>& bodies, bool contact) {
    Tie tie{.id = id, .rowCount = rowCount, .bodies = bodies, .contact = contact};
    std::ranges::transform(bodies, tie.types.begin(),
                           [&](std::uint32_t body) { return state.bodies[body].type; });
    return tie;
}

std::pair<bool, std::uint32_t> keyOf(const Tie& tie) { return {tie.contact, tie.id}; }

} // namespace

void Plan::update(State& state, const Motions& motions, ThreadPool& pool) {
    const bool whole = state.replan || !made_;
    if (whole) {
        crowds.sort(state, motions);
    }
    if (whole || state.solidPairsChanged) {
        edges_.resize(state.solidPairs.size());
        pool.forEach(edges_.size(), 512, [&](std::size_t i) {
            const Edge& solid = state.solidPairs[i];
            edges_[i] = {solid.id, state.bodies[solid.a].slot, state.bodies[solid.b].slot,
                         solid.flags};
        });
        const auto sort = [&] {
            findIslands(state, motions);
            judgeIslands(state);
            sortContacts(state, motions);
        };
        pool.both(sort, [&] { contacts.colour(edges_, state.awake.size()); });
        contacts.arrange(rigidEdges_);
        gatherMechanisms(state);
    }
    made_ = true;
    state.replan = state.solidPairsChanged = false;
}

void Plan::findIslands(const State& state, const Motions& motions) {
    touching_ = crowds.joined;
    for (const Edge& edge : edges_) {
        touching_.unite(edge.has(Edge::MovesA) ? edge.a : edge.b, edge.b);
    }
    islands = touching_.flatten();
    censuses_.assign(islands.size(), {});
    for (std::size_t slot = 1; slot < islands.size(); ++slot) {
        Census& census = censuses_[islands[slot]];
        census.leastInvMass = std::min(census.leastInvMass, motions.masses[slot].x);
        census.mostInvMass = std::max(census.mostInvMass, motions.masses[slot].x);
    }
    for (const Edge& edge : edges_) {
        Census& census = censuses_[islands[edge.b]];
        ++census.contacts;
        census.lively |= edge.has(Edge::Lively);
    }
    linked_.assign(islands.size(), 0);
    for (const std::uint32_t joint : crowds.directJoints) {
        std::uint32_t island = 0;
        for (const std::uint32_t index : state.pins[joint].bodies) {
            if (const Body& body = state.bodies[index]; body.dynamic()) {
                linked_[body.slot] = 1;
                island = islands[body.slot];
            }
        }
        ++censuses_[island].joints;
    }
}

void Plan::judgeIslands(const State& state) {
    const auto isSteeper = [](const Census& census, float ratio) {
        return census.mostInvMass > ratio * census.leastInvMass;
    };
    std::uint32_t steepContacts = 0;
    for (Census& census : censuses_) {
        census.heap =
            census.contacts > mostRigidContacts + std::min(census.joints, mostRigidContacts);
        const bool loose = !census.heap && census.joints == 0;
        steepContacts += loose && isSteeper(census, steepMassRatio) ? census.contacts : 0;
    }
    const float steep = steepContacts < rubbleContacts ? steepMassRatio : steepRubbleRatio;
    const bool anyPins = crowds.directJoints.size() < state.awakeJoints.size();
    for (Census& census : censuses_) {
        census.rigid = !census.heap && state.def.jointSolver != JointSolver::Iterative &&
                       (census.joints > 0 || isSteeper(census, steep) ||
                        (census.lively && census.contacts <= 16));
        census.shared = anyPins;
    }
}

/// In a heap, only a heavy body on a light link needs to feel the whole mechanism.
bool Plan::loadsLightLink(const Motions& motions, const Edge& edge) const {
    if ((linked_[edge.a] | linked_[edge.b]) == 0 || !edge.has(Edge::MovesA)) {
        return false;
    }
    const float a = motions.masses[edge.a].x;
    const float b = motions.masses[edge.b].x;
    return std::max(a, b) > 4 * steepMassRatio * std::min(a, b) &&
           linked_[a > b ? edge.a : edge.b] != 0;
}

/// Makes ties of the joints, and of the contacts that are not for the wide solver.
void Plan::sortContacts(const State& state, const Motions& motions) {
    ties_.clear();
    rigidPairs.clear();
    rigidEdges_.clear();
    conveyorPairs.clear();
    for (const std::uint32_t id : crowds.directJoints) {
        const Joint& joint = state.joints[id];
        ties_.push_back(tieOf(state, id, joint.rowCount, joint.bodies, false));
    }
    const bool direct = state.def.jointSolver != JointSolver::Iterative;
    unsigned wideFlags = 0;
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
        const Edge edge = edges_[i];
        Census& census = censuses_[islands[edge.b]];
        if (edge.has(Edge::Conveys)) {
            conveyorPairs.push_back(edge.id);
        }
        if (census.rigid || (census.joints > 0 && direct && loadsLightLink(motions, edge))) {
            const Pair& pair = state.pairs[edge.id];
            ties_.push_back(tieOf(state, edge.id, edge.has(Edge::Special) ? 4 : 3,
                                  {pair.bodies[0], pair.bodies[1], 0, 0}, true));
            rigidPairs.push_back(edge.id);
            rigidEdges_.push_back(i);
            census.shared |= edge.has(Edge::Bouncy);
        } else {
            wideFlags |= edge.flags;
            census.shared = true;
        }
    }
    contactsBounce = (wideFlags & Edge::Bouncy) != 0;
}

void Plan::gatherMechanisms(const State& state) {
    previous_.swap(mechanisms);
    mechanisms.clear();
    mechanismRows = 0;
    groups_.reset(ties_.empty() ? 0 : state.awake.size());
    for (const Tie& tie : ties_) {
        groups_.unite(state, tie.bodies);
    }
    order_.clear();
    for (std::uint32_t i = 0; i < ties_.size(); ++i) {
        order_.emplace_back(groups_.unite(state, ties_[i].bodies), i);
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
