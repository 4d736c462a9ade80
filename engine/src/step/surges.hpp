// Contacts are foreseen from the speeds at the start of a step. A motor that has just been given a
// new speed, as in a flipper, will move its bodies much farther than those say.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// How much farther a body's rim may go in the coming step.
struct Surge {
    std::uint32_t body = 0;
    double distance = 0;
};

/// Finds those of the joints in State::changedJoints, and drops the joints that cause none.
void findSurges(State& state, std::vector<Surge>& surges);

} // namespace fulcrum::detail
