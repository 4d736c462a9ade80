#include "step/free_flight.hpp"

namespace fulcrum::detail {

void FreeFlight::update(const State& state, const Motions& motions, const Plan& plan) {
    bearing_.assign(plan.heapGrazes ? state.awake.size() : 0, 0);
    if (plan.heapGrazes) {
        plan.contacts.eachMarked(
            &BlockHeader::bearing, [&](const ContactBlock& block, std::size_t lane) {
                bearing_[block.header.slotsA[lane]] = bearing_[block.header.slotsB[lane]] = 1;
            });
    }
    gains_.resize(plan.islands.size());
    for (const std::uint32_t slot : plan.flyingTogether) {
        gains_[plan.islands[slot]] = {};
    }
    for (const std::uint32_t slot : plan.flyingTogether) {
        const Body& body = state.bodies[state.awake[slot]];
        const bool solved = motions.standings[slot].arrived;
        const Vec2 end =
            solved ? motions.arrivals[slot].velocity : linearOf(motions.velocities[slot]);
        const double mass = 1 / body.invMass;
        Sum& sum = gains_[plan.islands[slot]];
        sum.moment += 0.5 * substepOf(state, body.halvings) * mass * (end - body.velocity);
        sum.mass += mass;
    }
}

bool FreeFlight::isUnloaded(const State& state, std::uint32_t body) {
    for (std::uint32_t link = state.bodies[body].firstContact; link != none;) {
        const Pair& pair = state.pairs[link / 2];
        if (pair.pointCount > 0 &&
            (pair.surface.restitution > 0 ? pair.impulses : pair.totals).normal() > 0) {
            return false;
        }
        link = pair.next[link % 2];
    }
    return true;
}

} // namespace fulcrum::detail
