// Newton's method for the bounded rows, on Fischer and Burmeister's function as Macklin and others
// use it. No row is simply in or out. Each has a grip from 0 to 1, which follows how hard it
// presses against how fast it parts, so the method does not cycle. And in its last pass every row
// is a mere damper: out of passes, a solve is less exact, but cannot have gained energy.
#pragma once

#include "solver/direct/system.hpp"

namespace fulcrum::detail {

template <class Real> class Newton {
    using Mask = MaskOf<Real>;

public:
    explicit Newton(System<Real>& system) : system_(system) {}

    /// Starts from the last substep's impulses and velocities.
    void start() {
        system_.followBounds();
        std::size_t count = 0;
        system_.eachBounded([&](auto& row) {
            ++count;
            row.impulse = row.bounded(row.impulse);
            // A row that only just touches is taken to be closing.
            const Real nudge = only(row.impulse == 0, restingSpeed * row.stiffness);
            row.tried =
                row.trial(row.rateOf(system_.before.data())) + (row.high > 0 ? nudge : -nudge);
            row.blend = squareRoot(1 / (1 + row.stiffness * row.mobility));
            linearise(row, everyLane<Real>(), row.impulse, false);
        });
        passes_ = count == 0 ? 0 : std::clamp(rowPasses / count, leastPasses, mostPasses);
    }

    void solve(Mask lanes) { passes_ > 0 ? solve(lanes, passes_) : system_.hold(lanes); }
    /// For a small change in a problem that has been solved.
    void amend(Mask lanes) { solve(lanes, passes_ > 2 * leastPasses ? passes_ : 1); }

private:
    void solve(Mask open, std::size_t passes) {
        for (std::size_t pass = 1;; ++pass) {
            system_.hold(open);
            if (pass == passes) {
                letGo(open);
                return;
            }
            open = unsettled(open);
            if (!anyLane(open)) {
                return;
            }
            system_.eachBounded(
                [&](auto& row) { linearise(row, open, row.model(row.tried), pass + 1 == passes); });
            system_.stale = true;
        }
    }

    /// A damper that allows for a gap can pull it shut. Where that has done work, such rows let go.
    /// One that has only passed its bound, as a motor may, goes on at that bound.
    void letGo(Mask lanes) {
        const Twist<Real>* v = system_.velocities.data();
        const auto velocity = [&](std::size_t i) { return v[i]; };
        for (int again = 0; again < releasePasses; ++again) {
            Real work{};
            system_.eachBounded([&](auto& row) {
                if (anyLane(row.grip > 0)) {
                    const Real rate = row.rateOf(v);
                    const Real impulse = row.model(row.trial(rate));
                    row.impulse = lanes && row.grip > 0 ? row.bounded(impulse) : row.impulse;
                    work += row.tried = greater((impulse - row.bounded(impulse)) * rate, Real{});
                }
            });
            lanes = lanes && work > 0;
            if (anyLane(lanes)) {
                lanes = lanes && work > pullShare * system_.massProduct(velocity, velocity);
            }
            if (!anyLane(lanes)) {
                return;
            }
            system_.eachBounded([&](auto& row) {
                const Mask pulls = lanes && row.grip > 0 && row.tried > 0;
                row.grip = only(!pulls, row.grip);
                row.slack = pulls ? row.impulse : row.slack;
            });
            system_.stale = true;
            system_.hold(lanes);
        }
    }

    /// With a = room to its nearer bound and b = the speed at which it parts, as an impulse, the
    /// row is right where a + b = sqrt(a^2 + b^2). That equation's tangent is a damper.
    template <class Row> static void linearise(Row& row, Mask lanes, Real impulse, bool last) {
        const Real push = row.blend * (row.tried - impulse);
        const Mask lower = impulse + push - row.low < row.high - (impulse + push);
        const Real bound = lower ? row.low : row.high;
        const Real room = lower ? impulse - bound : bound - impulse;
        const Real parting = lower ? -push : push;
        const Real size = squareRoot(room * room + parting * parting);
        const Real held = row.blend * (size - parting);
        const Real whole = held + (size - room);
        Real grip = whole > 0 ? held / whole : splat<Real>(1);
        grip = only(grip * (1 + row.stiffness * row.mobility) > leastGrip, grip);
        Real slack = (1 - grip) * bound;
        if (last) {
            // A steady force could turn its slip round, and then drive it. A damper cannot.
            const Mask slips = grip < 0.5 && row.tried * bound > 0;
            grip = slips ? lesser(bound / row.tried, splat<Real>(1)) : grip;
            slack = only(!slips, slack);
        }
        row.grip = lanes ? grip : row.grip;
        row.slack = lanes ? slack : row.slack;
        row.impulse = lanes && grip == 0 ? slack : row.impulse;
    }

    /// The lanes in which a sweep would still change some row's rate.
    Mask unsettled(Mask lanes) {
        system_.eachBounded([&](auto& row) {
            row.tried = row.trial(row.rateOf(system_.velocities.data()));
            row.impulse = row.bounded(row.model(row.tried));
        });
        system_.followBounds();
        Mask wrong{};
        system_.eachBounded([&](const auto& row) {
            const Real impulse = row.model(row.tried);
            const Real swept = row.bounded(impulse + row.blend * row.blend * (row.tried - impulse));
            const Real allowed =
                only(swept == row.low || swept == row.high, boundTolerance * magnitude(swept));
            wrong = wrong || (magnitude(swept - impulse) - allowed) * row.mobility > convergedSpeed;
        });
        return lanes && wrong;
    }

    System<Real>& system_;
    std::size_t passes_ = 1;
};

} // namespace fulcrum::detail
