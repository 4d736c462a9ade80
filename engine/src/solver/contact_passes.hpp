// The contact passes, written once for any vector width. The method is Erin Catto's "soft step":
// warm start, push apart with soft constraints, move, then relax with rigid ones to take back the
// speed that pushing added. Lanes never mix, so every width gives the same bits.
#pragma once

#include "solver/wide.hpp"

namespace fulcrum::detail {

/// One vector's worth of a block, with its bodies' velocities in hand.
template <class Width> class ContactLanes {
    using W = Wide<Width>;
    using Vector = typename W::Vector;
    using Motions = typename W::Motions;
    using Axis = ContactBlock::Axis;

public:
    static Kernels kernels() {
        return {run<&ContactLanes::warmStart>, run<&ContactLanes::push>, run<&ContactLanes::relax>,
                W::lanes};
    }

private:
    template <void (ContactLanes::*pass)()>
    [[gnu::flatten]] static void run(ContactBlock* blocks, std::size_t count,
                                     const KernelInput& input) {
        for (ContactBlock* block = blocks; block != blocks + count; ++block) {
            for (std::size_t lane = 0; lane < blockLanes; lane += W::lanes) {
                ContactLanes lanes(*block, lane, input);
                (lanes.*pass)();
                W::scatter(input.velocities, &block->a.slots[lane], block->writesA >> lane,
                           lanes.a_);
                W::scatter(input.velocities, &block->b.slots[lane], block->writesB >> lane,
                           lanes.b_);
            }
        }
    }

    ContactLanes(ContactBlock& block, std::size_t lane, const KernelInput& input)
        : a_(W::gather(input.velocities, &block.a.slots[lane])),
          b_(W::gather(input.velocities, &block.b.slots[lane])), block_(&block), lane_(lane),
          input_(&input) {}

    [[nodiscard]] Vector at(const Lanes& lanes) const { return W::load(lanes, lane_); }
    void put(Lanes& lanes, Vector value) const { W::store(lanes, lane_, value); }

    /// The rate of an axis that points along (x, y), for velocities or for shifts.
    [[nodiscard]] Vector along(const Axis& axis, Vector x, Vector y, const Motions& a,
                               const Motions& b) const {
        return ((b.x - a.x) * x + (b.y - a.y) * y) +
               (b.turn * at(axis.leverB) - a.turn * at(axis.leverA));
    }

    void applyLinear(Vector x, Vector y) {
        a_.x -= at(block_->a.invMass) * x;
        a_.y -= at(block_->a.invMass) * y;
        b_.x += at(block_->b.invMass) * x;
        b_.y += at(block_->b.invMass) * y;
    }

    void applyAngular(Vector onA, Vector onB) {
        a_.turn -= at(block_->a.invInertia) * onA;
        b_.turn += at(block_->b.invInertia) * onB;
    }

    void setImpulse(Axis& axis, Vector x, Vector y, Vector impulse) {
        const Vector change = impulse - at(axis.impulse);
        put(axis.impulse, impulse);
        applyLinear(change * x, change * y);
        applyAngular(change * at(axis.leverA), change * at(axis.leverB));
    }

    void warmStart() {
        const Axis& first = block_->points[0];
        const Axis& second = block_->points[1];
        const Axis& tangent = block_->tangent;
        const Vector normal = at(first.impulse) + at(second.impulse);
        const Vector x = at(block_->normalX);
        const Vector y = at(block_->normalY);
        applyLinear(normal * x - at(tangent.impulse) * y, normal * y + at(tangent.impulse) * x);
        const auto moment = [&](Lanes Axis::* lever) {
            return at(first.impulse) * at(first.*lever) + at(second.impulse) * at(second.*lever) +
                   at(tangent.impulse) * at(tangent.*lever);
        };
        applyAngular(moment(&Axis::leverA), moment(&Axis::leverB));
        if (block_->rolls) {
            applyAngular(at(block_->rollingImpulse), at(block_->rollingImpulse));
        }
    }

    /// Solves both points at once, so that a flat landing makes no spin, and returns their load.
    /// The first impulse that would suit both is only a guess; one pass from there meets their
    /// bounds.
    Vector solvePoints(Vector biasP, Vector biasQ, Vector scaleP, Vector scaleQ) {
        Axis& p = block_->points[0];
        Axis& q = block_->points[1];
        const Vector x = at(block_->normalX);
        const Vector y = at(block_->normalY);
        const Vector oldP = at(p.impulse);
        const Vector oldQ = at(q.impulse);
        // What each would take by itself, and what it gives up for each unit that the other adds.
        const Vector aloneP = scaleP * (oldP - at(p.mass) * (along(p, x, y, a_, b_) + biasP));
        const Vector aloneQ = scaleQ * (oldQ - at(q.mass) * (along(q, x, y, a_, b_) + biasQ));
        const Vector yieldP = scaleP * at(p.mass) * at(block_->coupling);
        const Vector yieldQ = scaleQ * at(q.mass) * at(block_->coupling);
        const Vector invSpread = 1 / W::max(1 - yieldP * yieldQ, W::all(1e-3F));
        const Vector guess = W::max((aloneP - oldP - yieldP * (aloneQ - oldQ)) * invSpread, -oldP);
        const Vector newQ = W::max(aloneQ - yieldQ * guess, Vector{});
        const Vector changeQ = newQ - oldQ;
        const Vector newP = W::max(aloneP - yieldP * changeQ, Vector{});
        const Vector changeP = newP - oldP;
        put(p.impulse, newP);
        put(q.impulse, newQ);
        applyLinear((changeP + changeQ) * x, (changeP + changeQ) * y);
        applyAngular(changeP * at(p.leverA) + changeQ * at(q.leverA),
                     changeP * at(p.leverB) + changeQ * at(q.leverB));
        return newP + newQ;
    }

    // A gap may close, but no more; an overlap is a spring.
    void push() {
        const auto grounded = at(block_->a.invMass) == Vector{};
        const ContactSoftness& hard = input_->againstGround;
        const ContactSoftness& soft = input_->betweenBodies;
        const Vector rate = grounded ? W::all(hard.rate) : W::all(soft.rate);
        const Vector scale = grounded ? W::all(hard.massScale) : W::all(soft.massScale);
        const auto biasOf = [&](Vector gap) {
            return gap > Vector{} ? gap * input_->invSubstep
                                  : W::max(gap * rate, W::all(-input_->maxPushOut));
        };
        const Vector gapP = at(block_->gaps[0]);
        const Vector gapQ = at(block_->gaps[1]);
        solvePoints(biasOf(gapP), biasOf(gapQ), gapP > Vector{} ? W::all(1) : scale,
                    gapQ > Vector{} ? W::all(1) : scale);
    }

    // Gaps follow the same Jacobian as the impulses, which is exact for a rolling wheel.
    void relax() {
        const Vector x = at(block_->normalX);
        const Vector y = at(block_->normalY);
        const Motions shiftA = W::gather(input_->shifts, &block_->a.slots[lane_]);
        const Motions shiftB = W::gather(input_->shifts, &block_->b.slots[lane_]);
        const auto biasOf = [&](std::size_t i) {
            const Axis& point = block_->points[i];
            const Vector gap = at(block_->startGaps[i]) + along(point, x, y, shiftA, shiftB);
            put(block_->gaps[i], gap);
            // A point that has yet to land keeps its speed, for the bounce.
            const auto aloft = (gap > Vector{}) & (at(point.impulse) == Vector{});
            return aloft ? W::all(1e8F) : W::max(gap, Vector{}) * input_->invSubstep;
        };
        const Vector load = solvePoints(biasOf(0), biasOf(1), W::all(1), W::all(1));
        for (Axis& point : block_->points) {
            put(point.total, at(point.total) + at(point.impulse));
        }
        Axis& tangent = block_->tangent;
        const Vector slip = along(tangent, -y, x, a_, b_) + at(block_->surfaceSpeed);
        const Vector impulse =
            W::within(at(tangent.impulse) - at(tangent.mass) * slip, at(block_->friction) * load);
        setImpulse(tangent, -y, x, impulse);
        put(tangent.total, at(tangent.total) + impulse);
        if (block_->rolls) {
            resistRolling(load);
        }
    }

    void resistRolling(Vector load) {
        const Vector mobility = at(block_->a.invInertia) + at(block_->b.invInertia);
        const Vector before = at(block_->rollingImpulse);
        const Vector wanted = before - (b_.turn - a_.turn) / W::max(mobility, W::all(1e-20F));
        const Vector impulse = W::within(wanted, at(block_->rollingFriction) * load);
        applyAngular(impulse - before, impulse - before);
        put(block_->rollingImpulse, impulse);
        put(block_->rollingTotal, at(block_->rollingTotal) + impulse);
    }

    Motions a_;
    Motions b_;
    ContactBlock* block_;
    std::size_t lane_;
    const KernelInput* input_;
};

} // namespace fulcrum::detail
