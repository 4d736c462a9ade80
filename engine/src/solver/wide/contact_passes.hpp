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
    using Axis = ContactBlock::Axis;

public:
    using W = Wide<Width>;

    ContactLanes(ContactBlock& of, std::size_t first, const KernelInput& given)
        : Base{{of, first, given}} {}

    void warmStart() {
        const auto& [p, q] = block.points;
        const Axis& tangent = block.tangent;
        applyLinear(rotate(normal(), Point{at(p.impulse) + at(q.impulse), at(tangent.impulse)}));
        const auto moment = [&](Lanes Axis::* lever) {
            return at(block.points[0].impulse) * at(block.points[0].*lever) +
                   at(block.points[1].impulse) * at(block.points[1].*lever) +
                   at(tangent.impulse) * at(tangent.*lever);
        };
        applyAngular(moment(&Axis::leverA), moment(&Axis::leverB));
        if (block.header.special != 0) {
            applyAngular(at(block.rollingImpulse), at(block.rollingImpulse));
        }
        finish();
    }

    // A gap may close, but no more; an overlap is a spring.
    void push() {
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
        const Vector gapP = at(block.gaps[0]);
        const Vector gapQ = at(block.gaps[1]);
        solvePoints(biasOf(gapP), biasOf(gapQ), gapP > Vector{} ? W::all(1) : scale,
                    gapQ > Vector{} ? W::all(1) : scale);
        finish();
    }

    // Gaps follow the same Jacobian as the impulses, which is exact for a rolling wheel.
    void relax() {
        const Motions shiftA = this->ofA(input.shifts);
        const Motions shiftB = this->ofB(input.shifts);
        const auto biasOf = [&](std::size_t i) {
            const Axis& point = block.points[i];
            const Vector gap = at(block.startGaps[i]) + along(point, normal(), shiftA, shiftB);
            put(block.gaps[i], gap);
            // A point that has yet to land keeps its speed, for the bounce.
            const auto aloft = (gap > Vector{}) & (at(point.impulse) == Vector{});
            return aloft ? W::all(1e8F) : W::max(gap, Vector{}) * input.invSubstep;
        };
        const Vector load = solvePoints(biasOf(0), biasOf(1), W::all(1), W::all(1));
        add(block.totals[0], at(block.points[0].impulse));
        add(block.totals[1], at(block.points[1].impulse));
        rub(load);
        if (block.header.special != 0) {
            resistRolling(load);
        }
        finish();
    }

protected:
    [[nodiscard]] Point normal() const { return {at(block.normalX), at(block.normalY)}; }

    /// The rate of an axis, for velocities or for shifts.
    [[nodiscard]] Vector along(const Axis& axis, Point direction, const Motions& from,
                               const Motions& to) const {
        return dot(to.linear - from.linear, direction) +
               (to.turn * at(axis.leverB) - from.turn * at(axis.leverA));
    }

private:
    /// Solves both points at once, so that a flat landing makes no spin, and returns their load.
    /// The first impulse that would suit both is only a guess; one pass from there meets their
    /// bounds.
    Vector solvePoints(Vector biasP, Vector biasQ, Vector scaleP, Vector scaleQ) {
        Axis& p = block.points[0];
        Axis& q = block.points[1];
        const Vector massP = at(block.masses[0]);
        const Vector massQ = at(block.masses[1]);
        const Vector oldP = at(p.impulse);
        const Vector oldQ = at(q.impulse);
        // What each would take by itself, and what it gives up for each unit that the other adds.
        const Vector aloneP = scaleP * (oldP - massP * (along(p, normal(), a, b) + biasP));
        const Vector aloneQ = scaleQ * (oldQ - massQ * (along(q, normal(), a, b) + biasQ));
        const Vector yieldP = scaleP * massP * at(block.coupling);
        const Vector yieldQ = scaleQ * massQ * at(block.coupling);
        const Vector invSpread = 1 / W::max(1 - yieldP * yieldQ, W::all(1e-3F));
        const Vector guess = W::max((aloneP - oldP - yieldP * (aloneQ - oldQ)) * invSpread, -oldP);
        const Vector newQ = W::max(aloneQ - yieldQ * guess, Vector{});
        const Vector changeQ = newQ - oldQ;
        const Vector newP = W::max(aloneP - yieldP * changeQ, Vector{});
        const Vector changeP = newP - oldP;
        put(p.impulse, newP);
        put(q.impulse, newQ);
        applyLinear((changeP + changeQ) * normal());
        applyAngular(changeP * at(p.leverA) + changeQ * at(q.leverA),
                     changeP * at(p.leverB) + changeQ * at(q.leverB));
        return newP + newQ;
    }

    void rub(Vector load) {
        Axis& tangent = block.tangent;
        const Vector slip = along(tangent, perp(normal()), a, b) + at(block.surfaceSpeed);
        const Vector before = at(tangent.impulse);
        const Vector impulse =
            W::within(before - at(block.tangentMass) * slip, at(block.friction) * load);
        const Vector change = impulse - before;
        applyLinear(change * perp(normal()));
        applyAngular(change * at(tangent.leverA), change * at(tangent.leverB));
        put(tangent.impulse, impulse);
        add(block.tangentTotal, impulse);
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
