// Tension makes a light link vibrate sideways, at w^2 = K / I, where K is force times lever arm.
// Once a substep cannot follow that, the link gets just enough added inertia, which moves at a slow
// copy of its spin. This damps the vibration and spares the swing.
//
// That inertia and the rows' curves should do no work. While a substep can follow the motion, what
// they do comes and goes. When it cannot, as in a whip, the sum may grow. So the sum is kept, and
// while it is too large the rows follow their tangents and the inertias stand still.
#pragma once

#include "solver/direct/joint_set.hpp"

namespace fulcrum::detail {

template <class Real> class GeometricStiffness {
    using Vector = Twist<Real>;
    using Mask = MaskOf<Real>;

public:
    GeometricStiffness(System<Real>& system, const Scale<Real>& scale, JointSet<Real>& joints)
        : system_(system), scale_(scale), joints_(joints) {}

    /// The work that has been done by what should do none.
    Real surplus{};

    void measureTension() {
        for (Link<Real>& link : system_.links) {
            link.tension = Real{};
        }
        joints_.each([](auto& rows) { rows.addTension(Tension::OfImpulses); });
    }

    /// Sets the added inertias that fall short `hysteresis` times over, and returns their lanes.
    Mask addInertia(double hysteresis) {
        Mask raised{};
        for (Link<Real>& link : system_.moving()) {
            const Real followed = followableVibration * (link.inertia + link.heldInertia);
            const Real needed =
                only(link.invInertia > 0, greater(scale_.h * link.tension - followed, Real{}));
            const Mask lacking = needed > hysteresis * (link.addedInertia + followed);
            link.addedInertia = lacking ? needed : hysteresis > 0 ? link.addedInertia : Real{};
            raised = raised || lacking;
        }
        if constexpr (isScalar<Real>) {
            raised = joints_.others.steady(hysteresis) || raised;
        }
        return raised;
    }

    /// Looks over a solved substep, and calls solve(lanes) where it has changed the problem.
    template <class Solve> void review(const Solve& solve) {
        // A jerk raises the tension at once, and the links need their inertia in the same substep.
        measureTension();
        for (int again = 0; again < jerkPasses; ++again) {
            const Mask raised = addInertia(jerkFactor);
            if (!anyLane(raised)) {
                break;
            }
            system_.stale = true;
            solve(raised);
            measureTension();
        }
        const auto before = [&](std::size_t i) { return system_.before[i]; };
        const Real allowed = 0.5 * surplusShare * system_.massProduct(before, before) +
                             convergedSpeed * convergedSpeed * scale_.mass * scale_.unit();
        Real work = idleWork();
        if (const Mask over = work > 0 && surplus + work > allowed; anyLane(over)) {
            for (Link<Real>& link : system_.moving()) {
                link.slowSpin = only(!(over && link.addedInertia > 0), link.slowSpin);
            }
            joints_.each([&](auto& rows) { rows.straighten(over); });
            solve(over);
            work = idleWork();
        }
        // A loss, as in a jerk, is real, and must not be saved up.
        surplus = clamped(surplus + work, -allowed, allowed);
    }

private:
    /// In this substep: each impulse times the mean of its rates before and after.
    [[nodiscard]] Real idleWork() const {
        Real work{};
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            const Link<Real>& link = system_.links[i];
            const Real spin = system_.velocities[i].turn;
            work +=
                0.5 * link.addedInertia * (link.slowSpin - spin) * (system_.before[i].turn + spin);
        }
        joints_.each([&](const auto& rows) { work += rows.idleWork(); });
        return work;
    }

    System<Real>& system_;
    const Scale<Real>& scale_;
    JointSet<Real>& joints_;
};

} // namespace fulcrum::detail
