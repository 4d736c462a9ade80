// A mechanism is the bodies that joints tie together. One whose factor would cost too much is a
// mesh: its hinges go to the wide solver, and its other joints are swept.
#pragma once

#include "solver/plan/assemblies.hpp"
#include "solver/plan/groups.hpp"
#include "solver/plan/slot_sets.hpp"
#include "solver/wide/colours.hpp"

namespace fulcrum::detail {

/// Into the order of their making, in which nothing else in the world has a say.
void sortByAge(const State& state, std::span<std::uint32_t> joints);

class Mechanisms {
public:
    struct Summary {
        std::uint32_t slot = 0; ///< of one of its bodies
        std::uint32_t jointCount = 0;
        std::uint32_t assembly = none; ///< a mesh of hinges has none
        bool mesh = false;
        bool anchored = false; ///< to something that is not dynamic, as a mesh is taken to be
        bool passive = true;   ///< as all its hinges are, and it has no other joint
    };

    void find(State& state);

    std::vector<Summary> summaries;
    Assemblies assemblies;
    SlotSets joined;
    Colours<HingeBlock> wideHinges;
    /// The joints that may have a motor at work.
    std::vector<std::uint32_t> activeJoints;

private:
    void add(State& state, std::span<std::uint32_t> joints, Summary& summary);

    std::vector<std::uint32_t> slots_;   // of a body of each awake joint
    std::vector<std::uint32_t> numbers_; // of the mechanism, by its root slot
    Groups joints_;
    std::vector<std::uint32_t> swept_;
    std::vector<Edge> edges_;
};

} // namespace fulcrum::detail
