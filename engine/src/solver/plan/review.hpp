// After a step, looks at how the contacts fared, and so sets the bodies' modes for the next plan.
// Soft contacts that sink ask for rigid ones. Rigid ones that are wedged ask for soft ones again.
#pragma once

#include "solver/plan/plan.hpp"

namespace fulcrum::detail {

class Review {
public:
    /// Spares update() the contacts of islands that could not be made rigid: they never count as
    /// sunk.
    static void start(Motions& motions, const Plan& plan);
    void update(State& state, const Motions& motions, Plan& plan);

private:
    /// About one body, in one step.
    struct Evidence {
        bool noted = false;
        bool sunk = false;     // a soft contact has
        bool pressed = false;  // and it is not rising
        bool rigid = false;    // its contacts were, and then the next two hold
        bool strained = false; // a soft one in its island would have sunk, or it rocks
        float depth = 0;       // of its deepest contact, if that is deep enough to be wedged
    };

    Evidence& about(std::uint32_t slot);
    void noteRigid(const State& state, const Assembly& island);
    static ContactMode judge(const Evidence& evidence, const WorldDef& def, Strain& strain);

    std::vector<Evidence> evidence_; // by slot
    std::vector<std::uint32_t> noted_;
};

} // namespace fulcrum::detail
