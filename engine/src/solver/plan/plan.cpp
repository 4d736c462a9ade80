#include "solver/plan/plan.hpp"

namespace fulcrum::detail {
namespace {

constexpr std::size_t companyCount = 4;

} // namespace

bool Plan::update(State& state, const Motions& motions, std::size_t lanes, ThreadPool& pool) {
    const bool whole = std::exchange(lanes_, lanes) != lanes || state.replan;
    if (!whole && state.solidChanges.empty() && !state.modesChanged) {
        return false;
    }
    slots_.resize(std::max(slots_.size(), state.bodies.size()));
    pool.both([&] { order_.update(state); },
              [&] {
                  if (whole) {
                      mechanisms.find(state);
                      noteSlots(state);
                  }
              });
    edges_.resize(state.solidPairs.size());
    pool.forEach(edges_.size(), 512, [&](std::size_t i) {
        const Edge& solid = state.solidPairs[i].edge;
        const std::uint32_t b = slots_[solid.b];
        const bool linked = !solid.has(Edge::MovesA) && motions.standings[b].jointed;
        edges_[i] = {solid.id, slots_[solid.a], b,
                     static_cast<std::uint8_t>(solid.flags | (linked ? Edge::Linked : 0))};
    });
    const auto sort = [&] {
        findIslands(motions);
        findFlights();
        judgeIslands(state);
        assembleIslands(state);
        sortContacts();
        makeBatches();
    };
    pool.both(sort, [&] { contacts.colour(edges_, state.awake.size()); });
    contacts.arrange(rigidEdges_);
    state.replan = state.modesChanged = false;
    return true;
}

void Plan::noteSlots(const State& state) {
    for (const std::uint32_t body : awake_) {
        slots_[body] = 0;
    }
    awake_ = state.awake;
    for (std::uint32_t slot = 0; slot < awake_.size(); ++slot) {
        slots_[awake_[slot]] = slot;
    }
}

void Plan::findIslands(const Motions& motions) {
    touching_ = mechanisms.joined;
    for (const Edge& edge : edges_) {
        touching_.unite(edge.has(Edge::MovesA) ? edge.a : edge.b, edge.b);
    }
    islands = touching_.flatten();
    censuses_.resize(islands.size());
    roots_.clear();
    for (std::uint32_t slot = 1; slot < islands.size(); ++slot) {
        if (islands[slot] == slot) {
            roots_.push_back(slot);
            censuses_[slot] = {};
        }
        Census& census = censuses_[islands[slot]];
        ++census.bodies;
        census.leastInvMass = std::min(census.leastInvMass, motions.masses[slot].x);
        census.mostInvMass = std::max(census.mostInvMass, motions.masses[slot].x);
        census.sinking = std::min(census.sinking, motions.masses[slot].turn);
        census.mode = std::max(census.mode, motions.standings[slot].mode);
    }
    // Neighbours in the list are mostly of one island, whose sums can then stay in registers.
    for (auto edge = edges_.begin(); edge != edges_.end();) {
        const std::uint32_t island = islands[edge->b];
        const auto first = edge;
        std::uint8_t flags = 0;
        std::uint8_t shared = Edge::MovesA;
        std::uint32_t drivers = 0;
        for (; edge != edges_.end() && islands[edge->b] == island; ++edge) {
            flags |= edge->flags;
            shared &= edge->flags;
            drivers |= edge->has(Edge::MovesA) ? 0 : edge->a;
        }
        censuses_[island].contacts += static_cast<std::uint32_t>(edge - first);
        censuses_[island].flags |= flags;
        censuses_[island].grounded |= shared == 0;
        censuses_[island].driven |= drivers != 0;
    }
    for (const Mechanisms::Summary& mechanism : mechanisms.summaries) {
        Census& census = censuses_[islands[mechanism.slot]];
        census.joints += mechanism.jointCount;
        census.machine |= !mechanism.passive;
        census.mesh |= mechanism.mesh;
        census.anchored |= mechanism.anchored;
    }
}

// An island of one body has that body's slot for its number.
void Plan::findFlights() {
    standingAlone.clear();
    heapGrazes = false;
    bool together = false;
    for (const std::uint32_t island : roots_) {
        Census& census = censuses_[island];
        if (census.mostInvMass == 0 || census.anchored) {
            continue;
        }
        if (!census.grounded) {
            census.flight = census.bodies == 1 ? Flight::Alone : Flight::Together;
            together = together || census.bodies > 1;
        } else if (census.contacts <= fewContacts ||
                   (~census.flags & (Edge::Delicate | Edge::Bouncy)) == 0) {
            census.flight = Flight::Grazing;
            heapGrazes |= census.contacts > heapContacts;
            if (census.bodies == 1) {
                standingAlone.push_back(island);
            }
        }
    }
    flyingTogether.clear();
    for (std::uint32_t slot = 1; together && slot < islands.size(); ++slot) {
        if (flightOf(slot) == Flight::Together) {
            flyingTogether.push_back(slot);
        }
    }
}

// Rigid contacts are for an island whose soft ones have sunk, as the review finds. A small one does
// not wait for that if it is likely to, or if it is a machine, a stack or a game of billiards.
void Plan::judgeIslands(const State& state) {
    // Of a soft contact, under the weight of a body like its own two.
    const double turnTime = state.substep() / contactTurn;
    const double sag = length(state.def.gravity) * turnTime * turnTime;
    wanting_.clear();
    for (const std::uint32_t island : roots_) {
        Census& census = censuses_[island];
        if (census.contacts == 0) {
            continue;
        }
        census.affordable = !census.mesh && state.def.jointSolver != JointSolver::Iterative &&
                            census.contacts + census.joints <= census.bodies + mostLoops;
        const bool delicate =
            ((census.flags & Edge::Delicate) != 0 || (census.driven && census.joints == 0)) &&
            census.contacts <= fewContacts;
        const bool stack = census.grounded && census.joints == 0 && census.bodies > 1;
        const bool likely = census.machine || delicate || stack ||
                            (census.joints > 0 && (census.flags & Edge::Bouncy) != 0) ||
                            sag * census.mostInvMass > census.sinking * census.leastInvMass;
        const bool small = census.contacts + census.joints <= smallIsland;
        // Soft contacts unload a pass at a time, and would throw a body after a vice that opens.
        const bool released = small && census.driven && census.joints == 0;
        const bool wanted =
            census.mode == ContactMode::Soft
                ? released
                : census.mode == ContactMode::Rigid || (small && likely) || sag > census.sinking;
        if (census.affordable && wanted) {
            census.number = static_cast<std::uint32_t>(wanting_.size());
            wanting_.push_back(island);
        }
    }
}

void Plan::assembleIslands(const State& state) {
    rigidIslands.clear();
    if (wanting_.empty()) {
        return;
    }
    joints_.clear();
    for (const Mechanisms::Summary& mechanism : mechanisms.summaries) {
        if (isRigid(mechanism.slot)) {
            const Assembly assembly = mechanisms.assemblies[mechanism.assembly];
            for (const std::uint32_t id : std::span(assembly.ids, assembly.jointCount)) {
                joints_.add(censusOf(mechanism.slot).number, id);
            }
        }
    }
    pairs_.clear();
    for (const Edge& edge : edges_) {
        if (isRigid(edge.b)) {
            pairs_.add(censusOf(edge.b).number, edge.id);
        }
    }
    joints_.sort(wanting_.size());
    pairs_.sort(wanting_.size());
    for (std::size_t number = 0; number < wanting_.size(); ++number) {
        sortByAge(state, joints_[number]);
        if (!rigidIslands.add(state, joints_[number], pairs_[number], islandBudget)) {
            censuses_[wanting_[number]].number = none;
        }
    }
}

void Plan::sortContacts() {
    rigidPairs.clear();
    rigidEdges_.clear();
    conveyorPairs.clear();
    excusedPairs.clear();
    unsigned flags = 0;
    unsigned wideFlags = 0;
    for (const std::uint32_t island : roots_) {
        const Census& census = censuses_[island];
        flags |= census.flags;
        wideFlags |= census.number == none ? census.flags : 0U;
    }
    contactsBounce = (wideFlags & Edge::Bouncy) != 0;
    if (rigidIslands.size() == 0 && (flags & (Edge::Conveys | Edge::Excused)) == 0) {
        return;
    }
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
        if (edges_[i].has(Edge::Conveys)) {
            conveyorPairs.push_back(edges_[i].id);
        }
        if (edges_[i].has(Edge::Excused)) {
            excusedPairs.push_back(edges_[i].id);
        }
        if (isRigid(edges_[i].b)) {
            rigidPairs.push_back(edges_[i].id);
            rigidEdges_.push_back(i);
        }
    }
}

void Plan::batch(Assemblies& assemblies, std::size_t index, Company company) {
    const Assembly assembly = assemblies[index];
    if (assembly.layout->onlyHinges) {
        std::uint32_t& open = open_[companyCount * assemblies.layoutIndexOf(index) +
                                    static_cast<std::size_t>(company)];
        if (open != none && batches[open].count < lanes_) {
            batches[open].lanes[batches[open].count++] = assembly;
            return;
        }
        open = static_cast<std::uint32_t>(batches.size());
    }
    Batch& made = batches.emplace_back(Batch{.count = 1, .company = company});
    made.lanes.fill(assembly);
}

void Plan::makeBatches() {
    batches.clear();
    open_.assign(companyCount * mechanisms.assemblies.layoutCount(), none);
    for (const Mechanisms::Summary& mechanism : mechanisms.summaries) {
        const Census& census = censusOf(mechanism.slot);
        if (mechanism.assembly == none || census.number != none) {
            continue;
        }
        const bool swept = mechanism.mesh || (mechanism.passive && census.contacts > 0 &&
                                              census.joints > tangleJoints);
        batch(mechanisms.assemblies, mechanism.assembly,
              swept                 ? Company::WideSwept
              : census.contacts > 0 ? Company::Wide
                                    : Company::None);
    }
    std::size_t index = 0;
    for (const std::uint32_t island : wanting_) {
        if (const Census& census = censuses_[island]; census.number != none) {
            batch(rigidIslands, index++,
                  (census.flags & Edge::Bouncy) != 0 ? Company::Bounces : Company::None);
        }
    }
}

} // namespace fulcrum::detail
