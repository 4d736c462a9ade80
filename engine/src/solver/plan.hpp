// Who solves what: islands, mechanisms, and the contacts left to the wide solver. A plan follows
// from the world's state alone, so a copy of the world makes the same one.
#pragma once

#include "solver/crowds.hpp"
#include "solver/mechanism.hpp"

namespace fulcrum::detail {

class Plan {
public:
    /// Makes again what the world's changes have outdated.
    void update(State& state, const Motions& motions, ThreadPool& pool);

    /// Whether a body is well inside a heap, where it has no flight of its own to foresee.
    [[nodiscard]] bool isHemmedIn(std::uint32_t slot) const {
        return censuses_[islands[slot]].heap && contacts.degree(slot) >= 3;
    }

    /// For each slot, the slot that stands for its island.
    std::span<const std::uint32_t> islands;
    std::vector<std::unique_ptr<Mechanism>> mechanisms;
    std::size_t mechanismRows = 0;
    Crowds crowds;
    Colours<ContactBlock> contacts;
    bool contactsBounce = false;
    /// The contacts that are rows of mechanisms.
    std::vector<std::uint32_t> rigidPairs;
    std::vector<std::uint32_t> conveyorPairs;

private:
    struct Census {
        std::uint32_t contacts = 0;
        std::uint32_t joints = 0; // that are solved directly
        float leastInvMass = std::numeric_limits<float>::infinity();
        float mostInvMass = 0;
        bool lively = false;
        bool heap = false;
        bool rigid = false;  // all its contacts are
        bool shared = false; // it has wide constraints, or contacts that may bounce
    };

    void findIslands(const State& state, const Motions& motions);
    void judgeIslands(const State& state);
    [[nodiscard]] bool loadsLightLink(const Motions& motions, const Edge& edge) const;
    void sortContacts(const State& state, const Motions& motions);
    void gatherMechanisms(const State& state);

    bool made_ = false;
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> rigidEdges_;
    SlotSets touching_;
    std::vector<Census> censuses_;     // by island
    std::vector<std::uint8_t> linked_; // by slot: it has a joint that is solved directly
    SlotSets groups_;
    std::vector<Tie> ties_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> order_; // group, tie
    std::vector<Tie> members_;
    std::vector<std::unique_ptr<Mechanism>> previous_;
    std::vector<std::pair<bool, std::uint32_t>> previousKeys_;
};

} // namespace fulcrum::detail
