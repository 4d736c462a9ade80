#include "step/bounce.hpp"

namespace fulcrum::detail {
namespace {

/// How many times, on average, each contact may be looked at in a substep.
constexpr std::size_t mostLooks = 256;

/// Of a bounce's change of speed. Velocities are floats, and can do little better.
constexpr double settledShare = 1e-6;

Impact impactOf(const State& state, Motions& motions, const Plan& plan, Pair& pair) {
    const bool held = plan.flightOf(state.bodies[pair.bodies[1]].slot) == Plan::Flight::Held;
    return {state, motions, pair, held};
}

} // namespace

void Bounces::resolve(State& state, Motions& motions, const Plan& plan) {
    const std::span<const std::uint32_t> rigidPairs = plan.rigidPairs;
    for (const std::uint32_t id : rigidPairs) {
        state.pairs[id].rebounds = {};
        if (state.pairs[id].surface.restitution > 0) {
            due_.push_back(id);
        }
    }
    bool bounced = false;
    for (std::size_t looks = 0; !due_.empty() && looks < mostLooks * state.solidPairs.size();) {
        for (const std::uint32_t id : due_) {
            if (gather(state, motions, plan, state.pairs[id])) {
                bounced = true;
                strike(state);
            }
        }
        looks += due_.size();
        findDue(state);
    }
    due_.clear();
    for (const std::uint32_t id : rigidPairs.first(bounced ? rigidPairs.size() : 0)) {
        impactOf(state, motions, plan, state.pairs[id]).settleRebounds();
    }
}

bool Bounces::gather(State& state, Motions& motions, const Plan& plan, Pair& pair) {
    Impact first = impactOf(state, motions, plan, pair);
    const std::optional<double> when = first.foresee();
    if (!when || !first.aim(*when)) {
        return false;
    }
    impacts_.assign(1, first);
    // In a heap, a dull bounce is not worth the search.
    if (pair.surface.restitution <= livelyRestitution &&
        plan.contactsInIsland(state.bodies[pair.bodies[1]].slot) > heapContacts) {
        return true;
    }
    const auto consider = [&](std::uint32_t id) {
        Pair& other = state.pairs[id];
        const auto known = [&](const Impact& impact) { return &impact.pair() == &other; };
        // A dull bounce is shared only among the tiles of the ground.
        const float least = state.bodies[other.bodies[0]].dynamic() ? livelyRestitution : 0;
        if (other.pointCount > 0 && other.surface.restitution > least &&
            impacts_.size() < mostImpacts && std::ranges::none_of(impacts_, known)) {
            if (Impact impact = impactOf(state, motions, plan, other); impact.aim(*when)) {
                impacts_.push_back(impact);
            }
        }
    };
    for (std::size_t next = 0; next < impacts_.size();) {
        for (const std::uint32_t body : impacts_[next++].pair().bodies) {
            if (state.bodies[body].dynamic()) {
                state.eachPair(body, consider);
            }
        }
    }
    std::ranges::sort(impacts_, {}, [](const Impact& impact) { return impact.pair().key; });
    return true;
}

void Bounces::strike(const State& state) {
    for (int sweep = 0; sweep < impactSweeps; ++sweep) {
        double change = 0;
        for (Impact& impact : impacts_) {
            change = std::max(change, impact.strike());
        }
        if (impacts_.size() == 1 || change < settledShare) {
            break;
        }
    }
    // Impulses that do no more work than was aimed at cannot add energy, settled or not.
    double aimed = 0;
    double done = 0;
    for (const Impact& impact : impacts_) {
        aimed += impact.aimedWork();
        done += impact.doneWork();
    }
    for (Impact& impact : impacts_) {
        impact.weaken(done > aimed ? aimed / done : 1);
    }
    for (Impact& impact : impacts_) {
        impact.finish();
        noteDisturbed(state, impact.pair());
    }
}

void Bounces::noteDisturbed(const State& state, const Pair& pair) {
    for (const std::uint32_t body : pair.bodies) {
        if (pair.surface.restitution > livelyRestitution && state.bodies[body].dynamic()) {
            disturbed_.push_back(body);
        }
    }
}

void Bounces::findDue(const State& state) {
    const auto keepOneOfEach = [](std::vector<std::uint32_t>& ids, const auto& rankOf) {
        std::ranges::sort(ids, {}, rankOf);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    };
    keepOneOfEach(disturbed_, std::identity{});
    due_.clear();
    for (const std::uint32_t body : disturbed_) {
        state.eachPair(body, [&](std::uint32_t id) {
            if (state.pairs[id].pointCount > 0 && state.pairs[id].surface.restitution > 0) {
                due_.push_back(id);
            }
        });
    }
    keepOneOfEach(due_, [&](std::uint32_t id) { return state.pairs[id].key; });
    disturbed_.clear();
}

} // namespace fulcrum::detail
