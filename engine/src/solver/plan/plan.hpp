// Who solves what: the islands whose contacts are rigid, the mechanisms that are solved by
// themselves, and the contacts left to the wide solver. Each choice follows from its own island's
// state alone, so a copy of the world makes the same plan.
#pragma once

#include "solver/motions.hpp"
#include "solver/plan/contact_order.hpp"
#include "solver/plan/mechanisms.hpp"

namespace fulcrum::detail {

class Plan {
public:
    /// Makes again what the world's changes have outdated, and returns whether there was any.
    bool update(State& state, const Motions& motions, std::size_t lanes, ThreadPool& pool);

    /// Whether a body is well inside a heap, where it has no flight of its own to foresee.
    [[nodiscard]] bool isHemmedIn(std::uint32_t slot) const {
        return censusOf(slot).contacts > heapContacts && contacts.degree(slot) >= 3;
    }
    [[nodiscard]] std::uint32_t contactsInIsland(std::uint32_t slot) const {
        return censusOf(slot).contacts;
    }
    /// Whether a body's island is of a size to have rigid contacts, and whether it has them.
    [[nodiscard]] bool mayBeRigid(std::uint32_t slot) const { return censusOf(slot).affordable; }
    [[nodiscard]] bool isRigid(std::uint32_t slot) const { return censusOf(slot).number != none; }
    /// Whether its island is of like bodies in free flight, whose contacts bear blows but no load.
    [[nodiscard]] bool isAdrift(std::uint32_t slot) const {
        const Census& census = censusOf(slot);
        return !census.grounded && census.joints == 0 &&
               census.mostInvMass < crushingRatio * census.leastInvMass;
    }

    /// How free a body's island is.
    enum class Flight : std::uint8_t {
        Alone,    ///< it is one body, and touches nothing
        Together, ///< it neither touches nor is joined to anything fixed
        Grazing,  ///< it is not joined to anything fixed, and its contacts may bear no load
        Held
    };
    [[nodiscard]] Flight flightOf(std::uint32_t slot) const { return censusOf(slot).flight; }

    /// For each slot, the slot that stands for its island.
    std::span<const std::uint32_t> islands;
    Mechanisms mechanisms;
    Assemblies rigidIslands;
    std::vector<Batch> batches;
    Colours<ContactBlock> contacts;
    bool contactsBounce = false;
    bool heapGrazes = false;                   ///< some island of many contacts is Grazing
    std::vector<std::uint32_t> flyingTogether; ///< this and the next: slots
    std::vector<std::uint32_t> standingAlone;
    std::vector<std::uint32_t> rigidPairs;
    std::vector<std::uint32_t> conveyorPairs;
    std::vector<std::uint32_t> excusedPairs;

private:
    struct Census {
        std::uint32_t bodies = 0;
        std::uint32_t contacts = 0;
        std::uint32_t joints = 0;
        std::uint32_t number = none; // among the islands that want rigid contacts
        float leastInvMass = std::numeric_limits<float>::infinity();
        float mostInvMass = 0;
        float sinking = std::numeric_limits<float>::infinity(); // the least of its bodies'
        std::uint8_t flags = 0;                                 // of any of its edges
        ContactMode mode = ContactMode::Calm;
        bool machine = false;  // it has a joint that is no passive hinge
        bool grounded = false; // it touches something that is not dynamic
        bool driven = false;   // and that moves
        bool anchored = false; // it is joined to such a thing
        Flight flight = Flight::Held;
        bool mesh = false;
        bool affordable = false;
    };

    [[nodiscard]] const Census& censusOf(std::uint32_t slot) const {
        return censuses_[islands[slot]];
    }
    void noteSlots(const State& state);
    void findIslands(const Motions& motions);
    void findFlights();
    void judgeIslands(const State& state);
    void assembleIslands(const State& state);
    void sortContacts();
    void batch(Assemblies& assemblies, std::size_t index, Company company);
    void makeBatches();

    std::size_t lanes_ = 0;
    std::vector<std::uint32_t> awake_; // as in State
    std::vector<std::uint32_t> slots_; // by body, and closer together than in the bodies
    ContactOrder order_;
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> rigidEdges_;
    SlotSets touching_;
    std::vector<Census> censuses_;       // by island
    std::vector<std::uint32_t> roots_;   // the islands
    std::vector<std::uint32_t> wanting_; // the islands that want rigid contacts
    Groups joints_;
    Groups pairs_;
    std::vector<std::uint32_t> open_; // the batch with lanes to spare, by layout and company
};

} // namespace fulcrum::detail
