// Dull bounces, which die too soon to be worth following from body to body. The equations are those
// of step/impact.cpp, which takes the lively ones, and flat ones on the ground, where there may
// be a seam.
#pragma once

#include "solver/wide/contact_passes.hpp"

namespace fulcrum::detail {

template <class Width> class BounceLanes : public ContactLanes<Width> {
    using Base = ContactLanes<Width>;
    using Base::a, Base::b, Base::block, Base::input;
    using Base::along, Base::at, Base::normal, Base::surfaceSpeed;
    using Vector = typename Wide<Width>::Vector;
    using Motions = typename Wide<Width>::Motions;
    using Mask = typename Wide<Width>::Mask;

public:
    using W = Wide<Width>;
    using Base::Base;

    void bounce() {
        if (block.header.bouncy == 0) {
            block.header.news = 0;
            return;
        }
        const std::array<Vector, 2> speeds{along(block.points[0], normal(), a, b),
                                           along(block.points[1], normal(), a, b)};
        const Mask likely = mayHit(0, speeds[0]) | mayHit(1, speeds[1]);
        const Mask lively = likely & (at(block.restitution) > livelyRestitution);
        const Mask dull = likely & ~lively & (at(block.restitution) > 0);
        if (W::setIn(dull) == 0) {
            this->report(lively, block.header.bouncy);
            return;
        }
        const Vector pull =
            dot(this->ofB(input.gains).linear - this->ofA(input.gains).linear, normal());
        const Forecast p = forecast(0, speeds[0] + pull, pull);
        const Forecast q = forecast(1, speeds[1] + pull, pull);
        const Mask flat = dull & (p.hits | q.hits) & (at(block.inverse.massA) == Vector{}) &
                          (at(block.masses[1]) > Vector{}) &
                          (at(block.impulses[0]) + at(block.impulses[1]) == Vector{});
        this->report(lively | flat, block.header.bouncy);
        if (const Mask hits = dull & ~flat & (p.hits | q.hits); W::setIn(hits) != 0) {
            const Vector when = W::min(p.hits ? p.when : W::all(1), q.hits ? q.when : W::all(1));
            const Motions beforeA = a;
            const Motions beforeB = b;
            rub(strike(p, q, hits, when));
            this->finish();
            moveBack(block.header.slotsA, block.header.writesA, beforeA, a, when);
            moveBack(block.header.slotsB, block.header.writesB, beforeB, b, when);
        }
    }

private:
    struct Forecast {
        Mask hits;
        Vector when;    ///< as a share of the substep
        Vector impulse; ///< that this point would take by itself
        Vector gap;
        Vector travel; ///< in the substep
    };

    [[nodiscard]] Mask mayHit(std::size_t i, Vector speed) const {
        const Vector approach = input.mostGain - speed;
        return (approach > input.bounceSpeed) &
               (at(block.gaps[i]) < arrivalSubsteps * arrivalSubsteps * input.substep * approach);
    }

    /// `pull` is what forces add to the speed in a substep.
    [[nodiscard]] Forecast forecast(std::size_t i, Vector speed, Vector pull) const {
        const Vector gap = at(block.gaps[i]);
        const Vector travel = W::min(input.substep * speed, W::all(-1e-20F));
        const Vector when = W::min(W::max(-gap / travel, Vector{}), W::all(1));
        const Vector approach = (1 - when) * pull - speed;
        const Vector least = W::max(W::abs(pull), W::all(input.bounceSpeed + 1e-4F));
        return {(speed < 0) & (gap + arrivalSubsteps * travel < 0) & (approach > least), when,
                (1 + at(block.restitution)) * W::max(approach, Vector{}) * at(block.masses[i]), gap,
                travel};
    }

    /// Two points that land together bounce together. Returns their impulse.
    Vector strike(const Forecast& p, const Forecast& q, Mask hits, Vector when) {
        const auto ifLands = [&](const Forecast& point, Vector value) {
            return (hits & (point.gap + when * point.travel <= touchingGap)) ? value : Vector{};
        };
        const Vector aloneP = ifLands(p, p.impulse);
        const Vector aloneQ = ifLands(q, q.impulse);
        const Vector yieldP = ifLands(p, at(block.masses[0]) * at(block.coupling));
        const Vector yieldQ = ifLands(q, at(block.masses[1]) * at(block.coupling));
        const Vector guess =
            (aloneP - yieldP * aloneQ) / W::max(1 - yieldP * yieldQ, W::all(1e-3F));
        const Vector onQ = W::max(aloneQ - yieldQ * W::max(guess, Vector{}), Vector{});
        const Vector onP = W::max(aloneP - yieldP * onQ, Vector{});
        const auto& [first, second] = block.points;
        this->applyLinear((onP + onQ) * normal());
        this->applyAngular(onP * at(first.a) + onQ * at(second.a),
                           onP * at(first.b) + onQ * at(second.b));
        this->add(block.totals[0], onP);
        this->add(block.totals[1], onQ);
        return onP + onQ;
    }

    void rub(Vector load) {
        const ContactBlock::Levers& tangent = block.tangent;
        const Vector slip = along(tangent, perp(normal()), a, b) + surfaceSpeed();
        const Vector impulse =
            W::within(-at(block.tangentMass) * slip, at(block.slidingFriction) * load);
        this->applyLinear(impulse * perp(normal()));
        this->applyAngular(impulse * at(tangent.a), impulse * at(tangent.b));
        this->add(block.tangentTotal, impulse);
    }

    /// Takes from the shifts what the new velocities would add before the impact.
    void moveBack(const LaneIds& slots, LaneBits writes, const Motions& before,
                  const Motions& after, Vector when) const {
        const Vector time = input.substep * when;
        const Motions shift = W::gather(input.shifts, &slots[this->lane]);
        W::scatter(input.shifts, &slots[this->lane], writes >> this->lane,
                   {shift.linear - time * (after.linear - before.linear),
                    shift.turn - time * (after.turn - before.turn)});
    }
};

} // namespace fulcrum::detail
