// Who solves what: islands, mechanisms, and the contacts left to the wide solver. A plan follows
// from the world's state alone, so a copy of the world makes the same one.
#pragma once

#include "solver/mechanism.hpp"
#include "solver/wide_contacts.hpp"

namespace fulcrum::detail {

class Plan {
public:
    void make(const State& state);

    /// For each slot, the slot that stands for its island.
    std::vector<std::uint32_t> islands;
    std::vector<std::unique_ptr<Mechanism>> mechanisms;
    std::size_t mechanismRows = 0;
    WideContacts wide;
    std::vector<std::uint32_t> bouncyPairs;
    std::vector<std::uint32_t> conveyorPairs;

private:
    struct Census {
        std::uint32_t contacts = 0;
        std::uint32_t joints = 0;
        double leastInvMass = infinity;
        double mostInvMass = 0;
        bool bouncy = false;
        bool shared = false; // it has wide contacts, or ones that may bounce
    };

    void findIslands(const State& state);
    [[nodiscard]] bool isRigid(const State& state, const Pair& pair) const;
    void gatherMechanisms(const State& state);

    std::vector<Census> censuses_; // by island
    std::vector<std::uint32_t> groups_;
    std::vector<std::uint32_t> widePairs_;
    std::vector<Tie> ties_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> order_; // group, tie
    std::vector<Tie> members_;
    std::vector<std::unique_ptr<Mechanism>> previous_;
    std::vector<std::pair<bool, std::uint32_t>> previousKeys_;
};

} // namespace fulcrum::detail
