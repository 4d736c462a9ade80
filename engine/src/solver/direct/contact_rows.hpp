// Contacts as rigid rows, where they feel all that is behind their bodies.
#pragma once

#include "solver/direct/system.hpp"
#include "solver/motions.hpp"

namespace fulcrum::detail {

class ContactRows {
public:
    ContactRows(System<double>& system, const Scale<double>& scale)
        : system_(system), scale_(scale) {}

    void load(State& state, const Assembly& assembly);
    /// Drops the system's dependences but for those of friction.
    void aim();
    /// Stops pushing overlaps out, and holds the speeds that are left. Returns whether any did
    /// push.
    bool relax();
    /// Follows the shapes as they move, if there are few.
    void renew(const State& state, double timeLeft);
    void tally();
    /// Returns whether the loads would sink a soft contact.
    bool store(const State& state, const Motions& motions);

private:
    /// Its rows are those of the points, then of friction and of rolling.
    struct Entry {
        Pair* pair = nullptr;
        std::uint32_t first = 0;
        std::uint32_t friction = none;
        std::uint32_t rolling = none;
        double sinking = 0; // the depth at which a soft contact counts as sunk
    };

    GeneralRow& addRow(const Member& member, double impulse);
    void stiffen(GeneralRow& row) const;
    void restate(const Entry& entry);
    void addRows(const Member& member, Entry& entry);
    [[nodiscard]] double curveOf(const Entry& entry) const;
    [[nodiscard]] double gapOf(const Entry& entry, std::size_t point) const;

    System<double>& system_;
    const Scale<double>& scale_;
    std::vector<Entry> entries_;
    std::size_t dependenceCount_ = 0;
    int substeps_ = 0;
    bool few_ = false;
    bool bouncing_ = false; // in this substep
};

} // namespace fulcrum::detail
