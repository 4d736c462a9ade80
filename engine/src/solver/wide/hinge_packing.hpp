// Moves pivots and welds between their records and their blocks.
#pragma once

#include "base/prefetch.hpp"
#include "solver/wide/hinge_passes.hpp"

namespace fulcrum::detail {

template <class Width> class HingePacking : public BlockLanes<Width, HingeBlock> {
    using Base = BlockLanes<Width, HingeBlock>;
    using Base::at, Base::put;
    using Base::block, Base::input, Base::lane;
    using Vector = typename Base::Vector;
    using Point = typename Base::Point;

public:
    using W = Wide<Width>;

    HingePacking(HingeBlock& of, std::size_t first, const KernelInput& given)
        : Base{of, first, given} {}

    template <void (HingePacking::*work)()>
    static void fetch(const HingeBlock& next, const KernelInput& input) {
        for (const std::uint32_t id : next.ids) {
            fetchLine(&input.hinges[id].force);
            if constexpr (work == &HingePacking::pack) {
                fetchLine(&input.hinges[id].bodies);
            }
        }
    }

    void pack() {
        this->loadMasses();
        const Point facingA =
            W::transpose([&](std::size_t i) { return W::narrowed(&body(i, 0).centre); }).second;
        const auto [offset, turned] = W::transpose([&](std::size_t i) {
            return W::narrowedChange(&body(i, 0).centre, &body(i, 1).centre);
        });
        const auto anchors = read(&Hinge::anchors);
        const Point armA = rotate(facingA, anchors.first);
        const Point armB = rotate(facingA + turned, anchors.second);
        put(block.startArmA, armA);
        put(block.startArmB, armB);
        put(block.startOffset, offset);
        placePins<Width>(*this, armA, armB, offset);
        const auto [force, torques] = read(&Hinge::force);
        put(block.impulse, W::all(input.substep) * force);
        put(block.total, Point{});
        if (block.header.special != 0) {
            packAngular(W::all(input.substep) * torques);
        }
    }

    void unpack() {
        const HingeBlock::Angular& rows = block.angular;
        const bool angular = block.header.special != 0;
        const Vector perSubstep = W::all(input.invSubstep);
        const Vector perStep = W::all(1 / input.timeStep);
        write(
            &Hinge::force,
            {perSubstep * at(block.impulse),
             angular ? perSubstep * Point{at(rows.limitImpulse), at(rows.motorImpulse)} : Point{}});
        write(&Hinge::meanForce,
              {perStep * at(block.total),
               angular ? perStep * Point{at(rows.total), at(rows.motorTotal)} : Point{}});
        for (std::size_t i = 0; angular && i < W::lanes; ++i) {
            if (((block.header.used >> (lane + i)) & 1U) != 0) {
                hinge(i).springTorque = input.invSubstep * rows.springImpulse[lane + i];
            }
        }
    }

private:
    [[nodiscard]] Hinge& hinge(std::size_t i) const { return input.hinges[block.ids[lane + i]]; }
    template <class Field> [[nodiscard]] typename W::Group read(Field Hinge::* field) const {
        return W::transpose([&](std::size_t i) { return W::narrowed(&(hinge(i).*field)); });
    }
    template <class Field> void write(Field Hinge::* field, const typename W::Group& group) const {
        W::widen([&](std::size_t i) { return &(hinge(i).*field); }, block.header.used >> lane,
                 group);
    }
    [[nodiscard]] const Body& body(std::size_t i, std::size_t side) const {
        return input.bodies[hinge(i).bodies[side]];
    }

    void packAngular(Point impulses) const {
        HingeBlock::Angular& rows = block.angular;
        const Vector angle = W::transpose([&](std::size_t i) {
                                 const double turned =
                                     body(i, 1).angle - body(i, 0).angle - hinge(i).reference;
                                 return typename W::Quad{static_cast<float>(turned)};
                             }).first.x;
        const auto [range, motor] = read(&Hinge::min);
        const auto [spring, kept] = read(&Hinge::spring);
        const Vector mobility = at(block.inverse.inertiaA) + at(block.inverse.inertiaB);
        put(rows.mass, mobility > Vector{} ? 1 / mobility : Vector{});
        put(rows.startAngle, angle);
        put(rows.angle, angle);
        // For an open bound. Float can still multiply it by a rate.
        const Vector endless = W::all(1e25F);
        put(rows.min, W::within(range.x, endless));
        put(rows.max, W::within(range.y, endless));
        put(rows.motorSpeed, W::within(motor.x, endless));
        put(rows.motorCap, input.substep * W::within(motor.y, endless));
        // Implicit Euler, with the stiffness and damping of the spring's terms.
        const Vector resistance = spring.y + kept.x + input.substep * spring.x;
        put(rows.springRate, spring.x / W::max(resistance, W::all(1e-20F)));
        put(rows.springScale, resistance / (1 + resistance));
        put(rows.limitImpulse, impulses.x);
        put(rows.motorImpulse, impulses.y);
        put(rows.springImpulse, input.substep * kept.y);
        put(rows.total, Vector{});
        put(rows.motorTotal, Vector{});
    }
};

} // namespace fulcrum::detail
