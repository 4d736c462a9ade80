// Bounds that depend on other rows' impulses. They follow those between the solver's passes.
#pragma once

#include "solver/direct/constraints.hpp"

namespace fulcrum::detail {

struct Dependence {
    enum class Kind : std::uint8_t {
        Friction, ///< within `factor` times the impulses of the rows from `other` up to `end`
        Disc,     ///< its impulse and that of `other` make a vector no longer than `factor`
    };

    Kind kind = Kind::Friction;
    std::uint32_t row = 0;
    std::uint32_t other = 0;
    std::uint32_t end = 0;
    double factor = 0;
};

void followBounds(std::span<const Dependence> dependences, std::span<GeneralRow> rows,
                  const Twist<double>* velocities);

} // namespace fulcrum::detail
