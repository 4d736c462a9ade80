// Moves pivots and welds between their records and their blocks.
#pragma once

#include "kernels/pin_passes.hpp"

namespace fulcrum::detail {

template <class Width> class PinPacking : public BlockLanes<Width, PinBlock> {
    using Base = BlockLanes<Width, PinBlock>;
    using Base::at, Base::put, Base::read, Base::write;
    using Base::block, Base::input, Base::lane;
    using Vector = typename Base::Vector;
    using Point = typename Base::Point;

public:
    using W = Wide<Width>;

    PinPacking(PinBlock& of, std::size_t first, const KernelInput& given)
        : Base{of, first, given} {}

    void pack() {
        this->loadMasses();
        const Point facingA =
            W::transpose([&](std::size_t i) { return W::narrowed(&body(i, 0).centre); }).second;
        const auto [offset, turned] = W::transpose([&](std::size_t i) {
            return W::narrowedChange(&body(i, 0).centre, &body(i, 1).centre);
        });
        const auto anchors = read(input.pins, &Pin::anchors);
        const Point armA = rotate(facingA, anchors.first);
        const Point armB = rotate(facingA + turned, anchors.second);
        put(block.startArmA, armA);
        put(block.startArmB, armB);
        put(block.startOffset, offset);
        placePins<Width>(*this, armA, armB, offset);
        const auto [force, torques] = read(input.pins, &Pin::force);
        put(block.impulse, W::all(input.substep) * force);
        put(block.total, Point{});
        if (block.seats.special != 0) {
            packAngular(W::all(input.substep) * torques);
        }
    }

    /// The news is of pins that have strained for too long.
    void unpack() {
        const PinBlock::Angular& rows = block.angular;
        const bool angular = block.seats.special != 0;
        const Vector perSubstep = W::all(input.invSubstep);
        const Vector perStep = W::all(1 / input.timeStep);
        write(
            input.pins, &Pin::force,
            {perSubstep * at(block.impulse),
             angular ? perSubstep * Point{at(rows.limitImpulse), at(rows.motorImpulse)} : Point{}});
        write(input.pins, &Pin::meanForce,
              {perStep * at(block.total),
               angular ? perStep * Point{at(rows.total), at(rows.motorTotal)} : Point{}});
        auto strained = dot(at(block.gap), at(block.gap)) > crowdGap * crowdGap;
        if (angular) {
            const Vector angle = at(rows.angle);
            strained |= W::max(at(rows.min) - angle, angle - at(rows.max)) > crowdAngle;
        }
        auto extras = read(input.pins, &Pin::springRate);
        extras.second = {angular ? perSubstep * at(rows.springImpulse) : Vector{},
                         strained ? extras.second.y + input.timeStep : Vector{}};
        write(input.pins, &Pin::springRate, extras);
        this->report(extras.second.y > crowdPatience, block.seats.used);
    }

private:
    [[nodiscard]] const Pin& pin(std::size_t i) const {
        return input.pins[block.seats.ids[lane + i]];
    }
    [[nodiscard]] const Body& body(std::size_t i, std::size_t side) const {
        return input.bodies[pin(i).bodies[side]];
    }

    void packAngular(Point impulses) const {
        PinBlock::Angular& rows = block.angular;
        const Vector angle = W::transpose([&](std::size_t i) {
                                 const double turned =
                                     body(i, 1).angle - body(i, 0).angle - pin(i).reference;
                                 return typename W::Quad{static_cast<float>(turned)};
                             }).first.x;
        const auto [range, motor] = read(input.pins, &Pin::min);
        const auto [spring, kept] = read(input.pins, &Pin::springRate);
        const Vector mobility = at(block.inverse.inertiaA) + at(block.inverse.inertiaB);
        put(rows.mass, mobility > Vector{} ? 1 / mobility : Vector{});
        put(rows.startAngle, angle);
        put(rows.angle, angle);
        put(rows.min, range.x);
        put(rows.max, range.y);
        put(rows.motorSpeed, motor.x);
        put(rows.motorCap, input.substep * motor.y);
        // Implicit Euler, with w h as `turn`.
        const Vector turn = input.substep * spring.x;
        const Vector drag = W::max(2 * spring.y + turn, W::all(1e-20F));
        put(rows.springRate, spring.x / drag);
        put(rows.springScale, turn * drag / (1 + turn * drag));
        put(rows.limitImpulse, impulses.x);
        put(rows.motorImpulse, impulses.y);
        put(rows.springImpulse, input.substep * kept.x);
        put(rows.total, Vector{});
        put(rows.motorTotal, Vector{});
    }
};

} // namespace fulcrum::detail
