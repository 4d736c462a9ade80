// Moves contacts between their pairs and their blocks.
#pragma once

#include "kernels/pair_flags.hpp"
#include "solver/wide/block_lanes.hpp"

namespace fulcrum::detail {

template <class Width> class ContactPacking : public BlockLanes<Width, ContactBlock> {
    using Base = BlockLanes<Width, ContactBlock>;
    using Base::at, Base::put, Base::read, Base::write;
    using Base::block, Base::input, Base::lane;
    using Vector = typename Base::Vector;
    using Point = typename Base::Point;
    using Axis = ContactBlock::Axis;

public:
    using W = Wide<Width>;

    ContactPacking(ContactBlock& of, std::size_t first, const KernelInput& given)
        : Base{of, first, given} {}

    template <void (ContactPacking::*work)()>
    static void fetch(const BlockHeader& header, const KernelInput& input) {
        for (std::size_t i = 0; i < blockLanes; ++i) {
            __builtin_prefetch(&input.pairs[header.ids[i]].impulses, 1);
            if constexpr (work == &ContactPacking::pack) {
                __builtin_prefetch(&input.pairs[header.ids[i]].armsA);
            }
        }
    }

    void pack() {
        put(block.sinking, this->loadMasses());
        const auto [normal, gaps] = read(input.pairs, &Pair::normal);
        const auto status = read(input.pairs, &Pair::approach);
        const auto [pushes, rubs] = read(input.pairs, &Pair::impulses);
        const auto two = PairFlags<Width>(status).pointCount() == 2;
        put(block.normalX, normal.x);
        put(block.normalY, normal.y);
        put(block.friction, status.first.y);
        const auto surface = read(input.pairs, &Pair::surface);
        put(block.surfaceSpeed, surface.second.y);
        // A missing point is a copy of the first, with no mass.
        const Vector secondGap = two ? gaps.y : gaps.x;
        put(block.gaps[0], gaps.x);
        put(block.gaps[1], secondGap);
        put(block.startGaps[0], gaps.x);
        put(block.startGaps[1], secondGap);
        put(block.points[0].impulse, pushes.x);
        put(block.points[1].impulse, two ? pushes.y : Vector{});
        put(block.tangent.impulse, rubs.x);
        put(block.totals[0], Vector{});
        put(block.totals[1], Vector{});
        put(block.tangentTotal, Vector{});
        packLevers(normal, two);
        if (block.header.bouncy != 0) {
            put(block.slidingFriction, surface.first.x);
            put(block.restitution, surface.second.x);
            write(input.pairs, &Pair::totals, {Point{}, Point{}});
        }
        if (block.header.special != 0) {
            for (std::size_t i = lane; i < lane + W::lanes; ++i) {
                block.rollingFriction[i] = input.pairs[block.header.ids[i]].rollingFriction;
            }
            put(block.rollingImpulse, at(block.rollingFriction) > Vector{} ? rubs.y : Vector{});
            put(block.rollingTotal, Vector{});
        }
    }

    /// The news is of touches that begin or end, and of hits.
    void unpack() {
        const bool rolls = block.header.special != 0;
        write(input.pairs, &Pair::impulses,
              {{at(block.points[0].impulse), at(block.points[1].impulse)},
               {at(block.tangent.impulse), rolls ? at(block.rollingImpulse) : Vector{}}});
        typename W::Group totals{
            {at(block.totals[0]), at(block.totals[1])},
            {at(block.tangentTotal), rolls ? at(block.rollingTotal) : Vector{}}};
        if (block.header.bouncy != 0) {
            const auto bounces = read(input.pairs, &Pair::totals);
            totals = {totals.first + bounces.first, totals.second + bounces.second};
        }
        write(input.pairs, &Pair::totals, totals);
        write(input.pairs, &Pair::normal,
              {{at(block.normalX), at(block.normalY)}, {at(block.gaps[0]), at(block.gaps[1])}});

        const auto status = read(input.pairs, &Pair::approach);
        const PairFlags<Width> flags(status);
        const Vector gap = W::min(at(block.gaps[0]), at(block.gaps[1]));
        const auto loaded = totals.first.x + totals.first.y > Vector{};
        const auto near = gap < (flags.touching() ? W::all(partingGap) : W::all(touchingGap));
        const auto hits = loaded & (status.first.x >= input.hitSpeed) & (status.first.x > 0);
        this->report(((loaded | near) ^ flags.touching()) | (hits ^ flags.justHit()),
                     block.header.used);
        this->report(gap < -at(block.sinking), block.header.used, &BlockHeader::sunk);
        const Vector startGap = W::min(at(block.startGaps[0]), at(block.startGaps[1]));
        this->report(gap > (1 - risingRate * input.timeStep) * startGap, block.header.used,
                     &BlockHeader::rising);
    }

private:
    [[nodiscard]] Vector coupling(const Axis& p, const Axis& q) const {
        const InverseMasses& inverse = block.inverse;
        return at(inverse.massA) + at(inverse.massB) +
               at(inverse.inertiaA) * at(p.leverA) * at(q.leverA) +
               at(inverse.inertiaB) * at(p.leverB) * at(q.leverB);
    }

    void packLevers(Point normal, typename W::Mask two) const {
        const auto side = [&](const typename W::Group& arms, Lanes Axis::* lever) {
            const Point second = choose(two, arms.second, arms.first);
            put(block.points[0].*lever, cross(arms.first, normal));
            put(block.points[1].*lever, cross(second, normal));
            put(block.tangent.*lever, 0.5F * dot(arms.first + second, normal));
        };
        side(read(input.pairs, &Pair::armsA), &Axis::leverA);
        side(read(input.pairs, &Pair::armsB), &Axis::leverB);
        const auto& [p, q] = block.points;
        put(block.masses[0], 1 / coupling(p, p));
        put(block.masses[1], two ? 1 / coupling(q, q) : Vector{});
        put(block.coupling, coupling(p, q));
        put(block.tangentMass, 1 / coupling(block.tangent, block.tangent));
    }
};

} // namespace fulcrum::detail
