// What error is left in the joints after a move, a teleport or an edit is removed by moving bodies,
// which gives them no speed. Joints that contradict each other come to their nearest compromise.
#pragma once

#include "solver/direct/joint_set.hpp"
#include "solver/direct/links.hpp"

namespace fulcrum::detail {

template <class Real> class Projection {
    using Vector = Twist<Real>;
    using Mask = MaskOf<Real>;

public:
    Projection(System<Real>& system, const Scale<Real>& scale, JointSet<Real>& joints)
        : system_(system), scale_(scale), joints_(joints) {}

    void start(const Misfit<Real>& misfit) {
        open_ = misfit.worst > noticeable();
        stalled_ = Mask{};
    }

    void mend(Misfit<Real> misfit) {
        // The substep's own factor serves for the errors that it has made.
        Mask lanes = misfit.worst > mendedError * scale_.unit() &&
                     misfit.worst < grossError * scale_.radius && !open_;
        for (int pass = 0; pass < mendingPasses && anyLane(lanes); ++pass) {
            displace(lanes, misfit);
            misfit = joints_.measure();
            lanes = lanes && misfit.worst > noticeable();
        }
        lanes = misfit.worst > noticeable();
        stalled_ = Mask{};
        for (int pass = 0; pass < assemblyPasses && anyLane(lanes); ++pass) {
            const Mask stalls = assemble(lanes, misfit);
            stalled_ = stalled_ || (lanes && stalls && open_);
            lanes = lanes && !stalls && misfit.worst > noticeable();
        }
        open_ = misfit.worst > noticeable();
    }

    /// The error above which a joint is in conflict with others.
    [[nodiscard]] Real conflict() const { return stalled_ ? noticeable() : splat<Real>(infinity); }

private:
    [[nodiscard]] Real noticeable() const { return noticeableError * scale_.unit(); }

    /// Moves the links by the present factor's answer to the errors. Returns the lanes in which
    /// that was cut short.
    Mask displace(Mask lanes, const Misfit<Real>& misfit) {
        std::vector<Vector>& step = system_.step;
        std::fill(step.begin(), step.end(), Vector{});
        for (const PointConstraint<Real>& pin : system_.pins) {
            pin.addImpulse(step.data(),
                           Vector{pin.stiffness, pin.stiffness, pin.turnWeight} * pin.error);
        }
        system_.eachRow([&](const auto& row) {
            if (row.rigid) {
                row.addImpulse(step.data(), row.weight * row.error);
            }
        });
        system_.factor.solve(step);
        const Real mostTravel = mostMendingLeverage * misfit.total;
        Real turn = splat<Real>(mostMendingTurn);
        Real travel = mostTravel;
        for (const Vector& move : step) {
            turn = greater(turn, magnitude(move.turn));
            travel = greater(travel, greater(magnitude(move.x), magnitude(move.y)));
        }
        const Real share = only(lanes, -lesser(mostMendingTurn / turn, mostTravel / travel));
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            step[i] = share * step[i];
            Links<Real>::move(system_.links[i], step[i]);
        }
        return share > -1;
    }

    /// A step that never makes things worse. Returns the lanes in which it gains nothing.
    Mask assemble(Mask lanes, Misfit<Real>& misfit) {
        factorErrors(lanes);
        const Mask cutShort = displace(lanes, misfit);
        const Real before = misfit.squares;
        misfit = joints_.measure();
        Mask undone{};
        for (const double share : {0.75, 1.0}) {
            undone = misfit.squares > before;
            if (anyLane(undone)) {
                retreat(only(undone, splat<Real>(share)));
                misfit = joints_.measure();
            }
        }
        stopUndoneMotion();
        return undone || (!cutShort && misfit.squares > stalledShare * before);
    }

    /// A factor of the rigid rows alone, where they stand. An error pulls on its links as a tension
    /// would, and the inertia added for that damps the step (Levenberg and Marquardt).
    void factorErrors(Mask lanes) {
        for (Link<Real>& link : system_.links) {
            link.addedWeight = Real{};
        }
        for (PointConstraint<Real>& pin : system_.pins) {
            pin.turnWeight = pin.locked ? pin.turnStiffness : Real{};
        }
        system_.eachRow([](auto& row) {
            // Contacts that press go on doing so, though the joints are stiffer.
            const Mask acts =
                row.rigid ? row.grip > 0 || row.error != 0 : row.impulse > 0 && row.low == 0;
            row.weight = only(acts, row.stiffness);
        });
        joints_.each([&](auto& rows) {
            rows.restate(lanes);
            rows.addTension(Tension::OfErrors);
        });
        system_.factorWeights();
        system_.stale = true;
    }

    /// Takes back a share of the last displacement.
    void retreat(Real share) {
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            const Vector back = -share * system_.step[i];
            system_.step[i] += back;
            Links<Real>::move(system_.links[i], back);
        }
    }

    /// A motion that has just been undone would otherwise go on for ever, and gather speed.
    void stopUndoneMotion() {
        const auto move = [&](std::size_t i) { return system_.step[i]; };
        const auto velocity = [&](std::size_t i) { return system_.velocities[i]; };
        const Real against = -system_.massProduct(move, velocity);
        const Real rate = only(against > 0, lesser(against / system_.massProduct(move, move),
                                                   splat<Real>(1 / scale_.h)));
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            system_.links[i].jump += move(i);
            system_.links[i].free += rate * move(i);
            system_.velocities[i] += rate * move(i);
        }
    }

    System<Real>& system_;
    const Scale<Real>& scale_;
    JointSet<Real>& joints_;
    Mask open_{};    // a joint was noticeably open as the substep began
    Mask stalled_{}; // and no motion of the links mends it
};

} // namespace fulcrum::detail
