// A part's bounds in the broad phase hold its next step, and some padding, so they seldom change.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

struct Placement {
    Bounds bounds{};
    std::uint32_t part = 0;
    Grid::Kinds kind = Grid::Loose;
};

/// Adds new bounds for those of a body's parts that could leave theirs in the next step, or rattle
/// in them, and renews the body's slack. `pace` is the world's paceOf(). Bodies may be done in
/// parallel. The bounds of one that is `hemmedIn` hold its next step only if that comes near
/// something fixed.
void findPlacements(State& state, std::uint32_t body, double pace, bool hemmedIn,
                    std::vector<Placement>& placements);
/// The same, carried out at once, for a body that something other than the solver has moved. It
/// also puts new parts in the broad phase.
void refit(State& state, std::uint32_t body);
/// Puts one new part in the broad phase.
void fitNewPart(State& state, std::uint32_t part);
/// Lets its parts meet all that is within `distance` of their flights, in the coming step.
void widen(State& state, std::uint32_t body, double distance);

} // namespace fulcrum::detail
