// The contact passes. The method is Erin Catto's "soft step": warm start, push apart with soft
// constraints, move, then relax with rigid ones to take back the speed that pushing added.
#pragma once

#include "solver/wide/block_lanes.hpp"

namespace fulcrum::detail {

template <class Width> class ContactLanes : public MovingLanes<Width, ContactBlock> {
    using Base = MovingLanes<Width, ContactBlock>;

protected:
    using Base::a, Base::b, Base::block, Base::input;
    using Base::at, Base::put, Base::add, Base::applyLinear, Base::applyAngular, Base::finish;
    using Vector = typename Base::Vector;
    using Point = typename Base::Point;
    using Motions = typename Base::Motions;
    using Levers = ContactBlock::Levers;

public:
    using W = Wide<Width>;

    /// Impulses at the two points.
    struct Pushes {
        Vector p;
        Vector q;
    };

    /// What a point would add to its impulse by itself, and the mass that it sees.
    struct Wish {
        Vector change;
        Vector mass;
    };
    using Wishes = std::array<Wish, 2>;

    ContactLanes(ContactBlock& of, std::size_t first, const KernelInput& given)
        : Base{{of, first, given}} {}

    void warmStart() {
        apply({at(block.impulses[0]), at(block.impulses[1])}, at(block.tangentImpulse));
        if (block.header.special != 0) {
            applyAngular(at(block.rollingImpulse), at(block.rollingImpulse));
        }
        finish();
    }

    // Pushing and relaxing each take three stages: an aim, solvePoints(), and push() or relax().

    // A gap may close, but no more; an overlap is a spring.
    Wishes aimSoftly() {
        const auto grounded = at(block.inverse.massA) == Vector{};
        const Softness& hard = input.againstGround;
        const Softness& soft = input.betweenBodies;
        const Vector rate = grounded ? W::all(hard.rate) : W::all(soft.rate);
        const Vector scale = grounded ? W::all(hard.massScale) : W::all(soft.massScale);
        const Vector most = W::lanesIn(block.header.linked >> this->lane) ? W::all(input.mostCrush)
                                                                          : W::all(input.mostPush);
        const auto biasOf = [&](Vector gap) {
            return gap > Vector{} ? gap * input.invSubstep : W::max(gap * rate, -most);
        };
        const auto wishOf = [&](std::size_t i) {
            const Vector gap = at(block.gaps[i]);
            const Vector share = gap > Vector{} ? W::all(1) : scale;
            const Vector mass = share * at(block.masses[i]);
            return Wish{(share - 1) * at(block.impulses[i]) - mass * (speedOf(i) + biasOf(gap)),
                        mass};
        };
        return {wishOf(0), wishOf(1)};
    }

    // Gaps follow the same Jacobian as the impulses, which is exact for a rolling wheel.
    Wishes aimRigidly() {
        const Motions shiftA = this->ofA(input.shifts);
        const Motions shiftB = this->ofB(input.shifts);
        const auto wishOf = [&](std::size_t i) {
            const Vector gap =
                at(block.startGaps[i]) + along(block.points[i], normal(), shiftA, shiftB);
            put(block.gaps[i], gap);
            // A point that has yet to land keeps its speed, for the bounce.
            const auto aloft = (gap > Vector{}) & (at(block.impulses[i]) == Vector{});
            const Vector bias = aloft ? W::all(1e8F) : W::max(gap, Vector{}) * input.invSubstep;
            const Vector mass = at(block.masses[i]);
            return Wish{-mass * (speedOf(i) + bias), mass};
        };
        return {wishOf(0), wishOf(1)};
    }

    /// Solves both points at once, so that a flat landing makes no spin, and returns their changes.
    /// The first impulse that would suit both is only a guess; one pass from there meets their
    /// bounds.
    Pushes solvePoints(const Wishes& wishes) {
        const auto& [p, q] = wishes;
        const Vector oldP = at(block.impulses[0]);
        const Vector oldQ = at(block.impulses[1]);
        // What each gives up for each unit that the other adds.
        const Vector yieldP = p.mass * at(block.coupling);
        const Vector yieldQ = q.mass * at(block.coupling);
        const Vector invSpread = 1 / W::max(1 - yieldP * yieldQ, W::all(1e-3F));
        const Vector guess = W::max((p.change - yieldP * q.change) * invSpread, -oldP);
        const Vector changeQ = W::max(q.change - yieldQ * guess, -oldQ);
        const Vector changeP = W::max(p.change - yieldP * changeQ, -oldP);
        put(block.impulses[0], oldP + changeP);
        put(block.impulses[1], oldQ + changeQ);
        return {changeP, changeQ};
    }

    void push(const Pushes& change) {
        applyLinear((change.p + change.q) * normal());
        applyAngular(momentOf(change, &Levers::a), momentOf(change, &Levers::b));
        finish();
    }

    void relax(const Pushes& change) {
        const Vector load = at(block.impulses[0]) + at(block.impulses[1]);
        add(block.totals[0], at(block.impulses[0]));
        add(block.totals[1], at(block.impulses[1]));
        apply(change, rub(change, load));
        if (block.header.special != 0) {
            resistRolling(load);
        }
        finish();
    }

protected:
    [[nodiscard]] Point normal() const { return {at(block.normalX), at(block.normalY)}; }

    [[nodiscard]] Vector surfaceSpeed() const {
        return block.header.special != 0 ? at(block.surfaceSpeed) : Vector{};
    }

    /// The rate of an axis, for velocities or for shifts.
    [[nodiscard]] Vector along(const Levers& axis, Point direction, const Motions& from,
                               const Motions& to) const {
        return dot(to.linear - from.linear, direction) +
               (to.turn * at(axis.b) - from.turn * at(axis.a));
    }

private:
    [[nodiscard]] Vector speedOf(std::size_t i) const {
        return along(block.points[i], normal(), a, b);
    }
    [[nodiscard]] Vector momentOf(const Pushes& pushes, Lanes Levers::* side) const {
        return pushes.p * at(block.points[0].*side) + pushes.q * at(block.points[1].*side);
    }

    void apply(const Pushes& pushes, Vector friction) {
        applyLinear(rotate(normal(), Point{pushes.p + pushes.q, friction}));
        applyAngular(momentOf(pushes, &Levers::a) + friction * at(block.tangent.a),
                     momentOf(pushes, &Levers::b) + friction * at(block.tangent.b));
    }

    /// Returns the change of friction. It allows for `pushes`, so as not to wait until they are
    /// applied.
    Vector rub(const Pushes& pushes, Vector load) {
        const Levers& tangent = block.tangent;
        const Vector slip = along(tangent, perp(normal()), a, b) + surfaceSpeed();
        const Vector mass = at(block.tangentMass);
        const Vector turnsA = mass * at(block.inverse.inertiaA) * at(tangent.a);
        const Vector turnsB = mass * at(block.inverse.inertiaB) * at(tangent.b);
        const Vector before = at(block.tangentImpulse);
        const Vector wanted =
            before - mass * slip -
            (turnsA * momentOf(pushes, &Levers::a) + turnsB * momentOf(pushes, &Levers::b));
        const Vector impulse = W::within(wanted, at(block.friction) * load);
        put(block.tangentImpulse, impulse);
        add(block.tangentTotal, impulse);
        return impulse - before;
    }

    void resistRolling(Vector load) {
        const Vector mobility = at(block.inverse.inertiaA) + at(block.inverse.inertiaB);
        const Vector before = at(block.rollingImpulse);
        const Vector wanted = before - (b.turn - a.turn) / W::max(mobility, W::all(1e-20F));
        const Vector impulse = W::within(wanted, at(block.rollingFriction) * load);
        applyAngular(impulse - before, impulse - before);
        put(block.rollingImpulse, impulse);
        add(block.rollingTotal, impulse);
    }
};

} // namespace fulcrum::detail
