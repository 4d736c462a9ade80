// The cheap way with bounded rows: they stay out of the factor, and are swept one by one between
// exact solves of the rest. Each move descends the same dual objective, so none can gain energy.
#pragma once

#include "solver/direct/system.hpp"

namespace fulcrum::detail {

/// One pass of projected Gauss-Seidel.
template <class Real> void sweep(System<Real>& system, MaskOf<Real> lanes) {
    system.followBounds();
    Twist<Real>* v = system.velocities.data();
    system.eachBounded([&](auto& row) {
        const Real lack = row.trial(row.rateOf(v)) - row.impulse;
        const Real next = row.bounded(row.impulse + lack / (1 + row.stiffness * row.mobility));
        const Real impulse = lanes ? next : row.impulse;
        row.push(system.links.data(), v, impulse - row.impulse);
        row.slack = row.impulse = impulse;
    });
}

/// Starts from the last substep's impulses.
template <class Real> void startSweeps(System<Real>& system) {
    system.followBounds();
    system.eachBounded([](auto& row) { row.slack = row.impulse = row.bounded(row.impulse); });
    system.hold(everyLane<Real>());
    sweep(system, everyLane<Real>());
}

} // namespace fulcrum::detail
