// Moves contacts between their pairs and their blocks.
#pragma once

#include "base/prefetch.hpp"
#include "kernels/pair_flags.hpp"
#include "solver/wide/block_lanes.hpp"

namespace fulcrum::detail {

template <class Width> class ContactPacking : public BlockLanes<Width, ContactBlock> {
    using Base = BlockLanes<Width, ContactBlock>;
    using Base::at, Base::put, Base::read, Base::write;
    using Base::block, Base::input, Base::lane;
    using Vector = typename Base::Vector;
    using Point = typename Base::Point;
    using Levers = ContactBlock::Levers;

public:
    using W = Wide<Width>;

    ContactPacking(ContactBlock& of, std::size_t first, const KernelInput& given)
        : Base{of, first, given} {}

    template <void (ContactPacking::*work)()>
    static void fetch(const ContactBlock& next, const KernelInput& input) {
        for (std::size_t i = 0; i < blockLanes; ++i) {
            fetchLine(&input.pairs[next.ids[i]].impulses);
            if (work == &ContactPacking::pack && isRenewed(next.ids[i], input)) {
                fetchLine(&input.pairs[next.ids[i]].armsA);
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
        // A missing point is a copy of the first, with no mass.
        const Vector secondGap = two ? gaps.y : gaps.x;
        put(block.gaps[0], gaps.x);
        put(block.gaps[1], secondGap);
        put(block.startGaps[0], gaps.x);
        put(block.startGaps[1], secondGap);
        put(block.impulses[0], pushes.x);
        put(block.impulses[1], two ? pushes.y : Vector{});
        put(block.tangentImpulse, rubs.x);
        put(block.totals[0], Vector{});
        put(block.totals[1], Vector{});
        put(block.tangentTotal, Vector{});
        const auto renewed = [&](std::uint32_t id) { return isRenewed(id, input); };
        if (std::ranges::any_of(std::span(block.ids).subspan(lane, W::lanes), renewed)) {
            packLevers(normal, two);
        }
        if (block.header.bouncy != 0) {
            const auto surface = read(input.pairs, &Pair::surface);
            put(block.slidingFriction, surface.first.x);
            put(block.restitution, surface.second.x);
            write(input.pairs, &Pair::totals, {Point{}, Point{}});
        }
        if (block.header.special != 0) {
            for (std::size_t i = lane; i < lane + W::lanes; ++i) {
                block.rollingFriction[i] = input.pairs[block.ids[i]].rollingFriction;
            }
            put(block.rollingImpulse, at(block.rollingFriction) > Vector{} ? rubs.y : Vector{});
            put(block.rollingTotal, Vector{});
            put(block.surfaceSpeed, read(input.pairs, &Pair::surface).second.y);
        }
    }

    /// The news is of touches that begin or end, and of hits.
    void unpack() {
        const bool rolls = block.header.special != 0;
        write(input.pairs, &Pair::impulses,
              {{at(block.impulses[0]), at(block.impulses[1])},
               {at(block.tangentImpulse), rolls ? at(block.rollingImpulse) : Vector{}}});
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
        this->report(at(block.impulses[0]) + at(block.impulses[1]) > Vector{}, block.header.used,
                     &BlockHeader::bearing);
        const Vector startGap = W::min(at(block.startGaps[0]), at(block.startGaps[1]));
        this->report(gap > (1 - risingRate * input.timeStep) * startGap, block.header.used,
                     &BlockHeader::rising);
    }

private:
    /// If not, the block still has its levers and masses.
    static bool isRenewed(std::uint32_t id, const KernelInput& input) {
        return input.stamps == nullptr || input.stamps[id] == input.stamp;
    }

    [[nodiscard]] Vector coupling(const Levers& p, const Levers& q) const {
        const InverseMasses& inverse = block.inverse;
        return at(inverse.massA) + at(inverse.massB) + at(inverse.inertiaA) * at(p.a) * at(q.a) +
               at(inverse.inertiaB) * at(p.b) * at(q.b);
    }

    void packLevers(Point normal, typename W::Mask two) const {
        const auto side = [&](const typename W::Group& arms, Lanes Levers::* lever) {
            const Point second = choose(two, arms.second, arms.first);
            put(block.points[0].*lever, cross(arms.first, normal));
            put(block.points[1].*lever, cross(second, normal));
            put(block.tangent.*lever, 0.5F * dot(arms.first + second, normal));
        };
        side(read(input.pairs, &Pair::armsA), &Levers::a);
        side(read(input.pairs, &Pair::armsB), &Levers::b);
        const auto& [p, q] = block.points;
        put(block.masses[0], 1 / coupling(p, p));
        put(block.masses[1], two ? 1 / coupling(q, q) : Vector{});
        put(block.coupling, coupling(p, q));
        put(block.tangentMass, 1 / coupling(block.tangent, block.tangent));
    }
};

} // namespace fulcrum::detail
