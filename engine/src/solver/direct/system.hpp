// One substep's convex problem: the velocities nearest to the free ones, in the mass norm, under
// the rows of constraints.hpp. It knows nothing of joints or contacts. The problem is that of
// MuJoCo's primal solver, and of Castro, Permenter and Han's SAP.
#pragma once

#include "solver/direct/bounds.hpp"

namespace fulcrum::detail {

template <class Real> struct System {
    using Vector = Twist<Real>;
    using Mask = MaskOf<Real>;
    struct Nothing {};
    template <class Item>
    using IfScalar = std::conditional_t<isScalar<Real>, std::vector<Item>, Nothing>;

    const Layout* layout = nullptr;
    std::vector<Link<Real>> links;
    std::vector<Vector> velocities;
    std::vector<Vector> before; ///< the velocities as the substep began
    std::vector<Vector> step;
    std::vector<PointConstraint<Real>> pins;
    std::vector<TurnRow<Real>> turnRows;
    IfScalar<GeneralRow> rows;
    IfScalar<Dependence> dependences;
    Factor<Real> factor;
    bool stale = true; ///< the factor is not that of the rows as they stand

    /// How many of the links are dynamic.
    [[nodiscard]] std::size_t dynamicCount() const { return layout->dynamicCount; }
    [[nodiscard]] std::span<Link<Real>> moving() { return {links.data(), dynamicCount()}; }

    /// A general row with no stiffness and no weight is switched off.
    template <class Visit> [[gnu::always_inline]] void eachRow(const Visit& visit) {
        for (TurnRow<Real>& row : turnRows) {
            visit(row);
        }
        if constexpr (isScalar<Real>) {
            for (GeneralRow& row : rows) {
                if (row.stiffness > 0 || row.weight > 0) {
                    visit(row);
                }
            }
        }
    }
    template <class Visit> [[gnu::always_inline]] void eachBounded(const Visit& visit) {
        eachRow([&](auto& row) {
            if (!row.unbounded) {
                visit(row);
            }
        });
    }

    /// v^T M u, over the links that move.
    template <class VectorOf, class OtherOf>
    [[nodiscard]] Real massProduct(const VectorOf& vectorOf, const OtherOf& otherOf) const {
        Real total{};
        for (std::size_t i = 0; i < dynamicCount(); ++i) {
            const Vector both = vectorOf(i) * otherOf(i);
            total += links[i].mass * (both.x + both.y) + links[i].inertia * both.turn;
        }
        return total;
    }

    void followBounds() {
        if constexpr (isScalar<Real>) {
            detail::followBounds(dependences, rows, velocities.data());
        }
    }

    /// With the weights as they stand.
    void factorWeights() {
        factor.start(layout->pattern, links.size());
        for (std::size_t i = 0; i < dynamicCount(); ++i) {
            const Link<Real>& link = links[i];
            factor.setMass(i, link.mass,
                           link.invInertia > 0 ? link.inertia + link.addedWeight
                                               : splat<Real>(infinity));
        }
        for (const PointConstraint<Real>& pin : pins) {
            pin.addTo(factor);
        }
        eachRow([&](const auto& row) {
            if (anyLane(row.weight > 0)) {
                row.addTo(factor);
            }
        });
        factor.factor();
    }

    /// Finds the velocities exactly, for the rows' present grips and slacks.
    void hold(Mask lanes) {
        if (stale) {
            weigh();
            factorWeights();
            stale = false;
        }
        sumImpulses();
        factor.solve(step);
        const Real share = only(lanes, splat<Real>(1));
        for (std::size_t i = 0; i < dynamicCount(); ++i) {
            velocities[i] += share * step[i];
        }
    }

    /// Sets the impulses of the rows in the factor from the velocities.
    void readImpulses() {
        const Vector* v = velocities.data();
        for (PointConstraint<Real>& pin : pins) {
            pin.impulse = pin.trial(pin.rateOf(v));
        }
        eachRow([&](auto& row) {
            if (anyLane(row.grip > 0)) {
                const Real impulse = row.bounded(row.model(row.trial(row.rateOf(v))));
                row.impulse = row.grip > 0 ? impulse : row.impulse;
            }
        });
    }

private:
    void weigh() {
        for (Link<Real>& link : moving()) {
            link.addedWeight = link.addedInertia;
        }
        for (PointConstraint<Real>& pin : pins) {
            pin.turnWeight = pin.turnStiffness;
        }
        eachRow([](auto& row) { row.weight = row.grip * row.stiffness; });
    }

    /// What the links lack in momentum, at their present velocities.
    void sumImpulses() {
        const Vector* v = velocities.data();
        Vector* sums = step.data();
        for (std::size_t i = 0; i < dynamicCount(); ++i) {
            const Link<Real>& link = links[i];
            const Vector lack = link.free - v[i];
            sums[i] = {link.mass * lack.x, link.mass * lack.y,
                       link.inertia * lack.turn + link.addedInertia * (link.slowSpin - v[i].turn)};
        }
        for (const PointConstraint<Real>& pin : pins) {
            pin.addImpulse(sums, pin.trial(pin.rateOf(v)));
        }
        eachRow([&](const auto& row) {
            if (anyLane(row.grip > 0)) {
                row.addImpulse(sums, row.model(row.trial(row.rateOf(v))));
            } else if (anyLane(row.slack != 0)) {
                row.addImpulse(sums, row.slack);
            }
        });
    }
};

} // namespace fulcrum::detail
