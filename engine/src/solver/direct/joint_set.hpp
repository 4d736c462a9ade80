// All of a batch's joints: its hinges and, if it is a batch of one, those of other kinds.
#pragma once

#include "solver/direct/hinge_rows.hpp"
#include "solver/direct/joint_rows.hpp"

namespace fulcrum::detail {

/// What a vector of lanes has in place of rows that come only one mechanism at a time.
struct NoRows {
    template <class Real> NoRows(System<Real>& /*system*/, const Scale<Real>& /*scale*/) {}
};
template <class Real, class Rows> using IfScalar = std::conditional_t<isScalar<Real>, Rows, NoRows>;

template <class Real> struct JointSet {
    JointSet(System<Real>& system, const Scale<Real>& scale)
        : hinges(system, scale), others(system, scale) {}

    HingeRows<Real> hinges;
    IfScalar<Real, JointRows> others;

    /// Calls visit(rows) for each of the two that there is.
    template <class Visit> [[gnu::always_inline]] void each(const Visit& visit) {
        visit(hinges);
        if constexpr (isScalar<Real>) {
            visit(others);
        }
    }

    /// Where the links are now.
    Misfit<Real> measure() {
        Misfit<Real> misfit;
        each([&](auto& rows) { rows.measure(misfit); });
        return misfit;
    }
};

} // namespace fulcrum::detail
