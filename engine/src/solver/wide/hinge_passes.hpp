// Pivots and welds, solved iteratively in the same three passes as contacts.
#pragma once

#include "solver/wide/block_lanes.hpp"

namespace fulcrum::detail {

/// Sets the arms, the gap and the mass matrix of some lanes of a block.
template <class Width>
void placePins(const BlockLanes<Width, HingeBlock>& lanes, typename Wide<Width>::Point armA,
               typename Wide<Width>::Point armB, typename Wide<Width>::Point offset) {
    HingeBlock& block = lanes.block;
    lanes.put(block.armA, armA);
    lanes.put(block.armB, armB);
    lanes.put(block.gap, offset + (armB - armA));
    // K = m I + p p^T + q q^T for the scaled, turned arms, and its determinant as a sum of squares.
    const auto m = lanes.at(block.inverse.massA) + lanes.at(block.inverse.massB);
    const auto p = lanes.at(block.inverse.inertiaA) / m;
    const auto q = lanes.at(block.inverse.inertiaB) / m;
    const auto xx = p * armA.y * armA.y + q * armB.y * armB.y;
    const auto yy = p * armA.x * armA.x + q * armB.x * armB.x;
    const auto xy = p * armA.x * armA.y + q * armB.x * armB.y;
    const auto skew = cross(armA, armB);
    const auto scale = 1 / (m * (1 + xx + yy + p * skew * (q * skew)));
    lanes.put(block.mass[0], scale * (1 + yy));
    lanes.put(block.mass[1], scale * xy);
    lanes.put(block.mass[2], scale * (1 + xx));
}

template <class Width> class HingeLanes : public MovingLanes<Width, HingeBlock> {
    using Base = MovingLanes<Width, HingeBlock>;
    using Base::a, Base::b, Base::block, Base::input;
    using Base::at, Base::put, Base::add, Base::applyLinear, Base::applyAngular, Base::finish;
    using Vector = typename Base::Vector;
    using Point = typename Base::Point;

public:
    using W = Wide<Width>;

    HingeLanes(HingeBlock& of, std::size_t first, const KernelInput& given)
        : Base{{of, first, given}} {}

    void warmStart() {
        pull(at(block.impulse));
        if (block.header.special != 0) {
            applyAngular(angularImpulse(), angularImpulse());
        }
        finish();
    }

    void push() {
        if (block.header.special != 0) {
            solveAngle(input.ofHinges);
        }
        solvePoint(input.ofHinges);
        finish();
    }

    void relax() {
        const auto shiftA = this->ofA(input.shifts);
        const auto shiftB = this->ofB(input.shifts);
        placePins<Width>(*this, rotate(W::rotation(shiftA.turn), at(block.startArmA)),
                         rotate(W::rotation(shiftB.turn), at(block.startArmB)),
                         at(block.startOffset) + (shiftB.linear - shiftA.linear));
        if (block.header.special != 0) {
            HingeBlock::Angular& angular = block.angular;
            put(angular.angle, at(angular.startAngle) + (shiftB.turn - shiftA.turn));
            solveAngle({});
            add(angular.total, angularImpulse());
            add(angular.motorTotal, at(angular.motorImpulse));
        }
        solvePoint({});
        put(block.total, at(block.total) + at(block.impulse));
        finish();
    }

private:
    void pull(Point impulse) {
        applyLinear(impulse);
        applyAngular(cross(at(block.armA), impulse), cross(at(block.armB), impulse));
    }

    [[nodiscard]] Vector angularImpulse() const {
        const HingeBlock::Angular& angular = block.angular;
        return at(angular.limitImpulse) + at(angular.motorImpulse) + at(angular.springImpulse);
    }

    void solvePoint(const Softness& softness) {
        const Point slip = (b.linear + b.turn * perp(at(block.armB))) -
                           (a.linear + a.turn * perp(at(block.armA))) +
                           W::all(softness.rate) * at(block.gap);
        const Point needed{at(block.mass[0]) * slip.x + at(block.mass[1]) * slip.y,
                           at(block.mass[1]) * slip.x + at(block.mass[2]) * slip.y};
        const Point before = at(block.impulse);
        const Point impulse = W::all(softness.massScale) * (before - needed);
        put(block.impulse, impulse);
        pull(impulse - before);
    }

    /// The three rows act along one axis, so each sees the spin that the one before it leaves.
    void solveAngle(const Softness& softness) {
        HingeBlock::Angular& rows = block.angular;
        const Vector mass = at(rows.mass);
        const Vector angle = at(rows.angle);
        const Vector before = angularImpulse();
        // The sum of the impulses that would leave no spin.
        const Vector still = before - mass * (b.turn - a.turn);
        const Vector spring =
            at(rows.springScale) * (still - at(rows.limitImpulse) - at(rows.motorImpulse) -
                                    mass * at(rows.springRate) * angle);
        const Vector motor = W::within(
            still - at(rows.limitImpulse) - spring + mass * at(rows.motorSpeed), at(rows.motorCap));
        const auto stop = [&](Vector room, Vector needed) {
            const auto open = room > Vector{};
            const Vector speed = room * (open ? W::all(input.invSubstep) : W::all(softness.rate));
            return W::max(needed - mass * speed, Vector{}) *
                   (open ? W::all(1) : W::all(softness.massScale));
        };
        const Vector needed = still - spring - motor;
        const Vector limit =
            stop(angle - at(rows.min), needed) - stop(at(rows.max) - angle, -needed);
        put(rows.springImpulse, spring);
        put(rows.motorImpulse, motor);
        put(rows.limitImpulse, limit);
        const Vector change = limit + motor + spring - before;
        applyAngular(change, change);
    }
};

} // namespace fulcrum::detail
