// A substep adds all of its gain in speed before it moves, and so carries a body half a substep too
// far: a throw would peak low by v h / 2. What nothing holds is put back on its parabola. What is
// held stays half a substep ahead of its velocity, where its joints and contacts need it.
#pragma once

#include "collision/continuous.hpp"
#include "solver/plan/plan.hpp"

namespace fulcrum::detail {

class FreeFlight {
public:
    /// Finds the mean gains of the islands that are aloft, once the step is solved.
    void update(const State& state, const Motions& motions, const Plan& plan);
    /// How far the step has taken a body past its place.
    [[nodiscard]] Travel excessOf(const State& state, const Motions& motions, const Plan& plan,
                                  std::uint32_t slot, const Arrival& end) const {
        const Body& body = state.bodies[state.awake[slot]];
        const auto half = [&] { return 0.5 * substepOf(state, body.halvings); };
        switch (plan.flightOf(slot)) {
        case Flight::Alone:
            return {half() * (end.velocity - body.velocity), half() * (end.spin - body.spin)};
        case Flight::Together:
            return {gains_[plan.islands[slot]].excess()};
        case Flight::Grazing:
            if (!body.jointed && (bearing_.empty() || bearing_[slot] == 0) &&
                isUnloaded(state, state.awake[slot])) {
                return {half() * state.def.timeStep *
                        freeAcceleration(state, body, motions.loads[slot])};
            }
            break;
        case Flight::Held:
            break;
        }
        return {};
    }

private:
    using Flight = Plan::Flight;

    struct Sum {
        Vec2 moment{};
        double mass = 0;

        [[nodiscard]] Vec2 excess() const { return moment / mass; }
    };

    /// Whether its contacts have at most bounced it.
    static bool isUnloaded(const State& state, std::uint32_t body);

    std::vector<Sum> gains_; // by island
    /// By slot, if there is a heap: it is surely loaded, which spares a walk over its pairs.
    std::vector<std::uint8_t> bearing_;
};

} // namespace fulcrum::detail
