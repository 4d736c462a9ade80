// A contact's points and normal, found again within a step.
#pragma once

#include "collision/continuous.hpp"

namespace fulcrum::detail {

/// How far a body has gone since the step began, and how far it goes in a second.
struct Progress {
    Travel made{};
    Travel rate{};
};

/// The number of points stands, and separations stay those of the step's start, as the new arms and
/// normal would have them. Returns whether the pair has changed.
bool renewPoints(const State& state, Pair& pair, const std::array<Progress, 2>& bodies,
                 double timeLeft);

} // namespace fulcrum::detail
