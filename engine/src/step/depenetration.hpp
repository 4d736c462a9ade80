// Bodies that were put inside each other. Each overlap pushes at a modest speed, but in a cluster
// those speeds would add up. So until a body is clear, it goes no faster than it would in free
// flight, than a neighbour that is clear, or than a walk.
#pragma once

#include "solver/plan/plan.hpp"

namespace fulcrum::detail {

class Depenetration {
public:
    /// Finds the step's speed limits, and frees the bodies that are clear.
    void start(State& state, const Motions& motions, const Plan& plan);
    [[nodiscard]] bool limitsAny() const { return !limits_.empty(); }
    void limit(Motions& motions) const;

private:
    struct Limit {
        std::uint32_t slot = 0;
        float speed = 0;
        float spin = 0;
    };

    std::vector<Limit> limits_;
    std::vector<std::uint32_t> clear_;
};

} // namespace fulcrum::detail
