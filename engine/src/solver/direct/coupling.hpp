// A soft joint's rows share one effective mass matrix, so that it is the same spring in all
// directions. Mixing them until that matrix is diagonal makes each a spring by itself.
#pragma once

#include "solver/direct/constraints.hpp"

#include <optional>

namespace fulcrum::detail {

class Coupling {
public:
    struct Choice {
        std::array<std::optional<std::size_t>, 2> lengths{};
        std::optional<std::size_t> angle{};
        bool keepTorque = false; ///< the mixed rows' impulses give the true torque, or true force
    };

    /// Mixes the rows' Jacobians, impulses and bases.
    void mix(std::span<GeneralRow> rows, const Link<double>* links, const Choice& choice);
    /// Turns the mixed rows' impulses into those of the rows as they were.
    void unmix(std::span<double> impulses) const;
    void clear() { count_ = 0; }

private:
    /// New rows (a i + b k, c i + d k) for rows i and k, with a determinant of 1.
    struct Mix {
        std::size_t i, k;
        double a, b, c, d;
    };

    void apply(std::span<GeneralRow> rows, const Mix& mix);

    std::array<Mix, 3> mixes_{};
    std::size_t count_ = 0;
};

} // namespace fulcrum::detail
