// What every pass over blocks has in common.
#pragma once

#include "kernels/wide.hpp"

namespace fulcrum::detail {

/// One vector's worth of a block.
template <class Width, class BlockType> struct BlockLanes {
    using W = Wide<Width>;
    using Vector = typename W::Vector;
    using Point = typename W::Point;
    using Motions = typename W::Motions;
    using Block = BlockType;

    Block& block;
    std::size_t lane;
    const KernelInput& input;

    [[nodiscard]] Vector at(const Lanes& lanes) const { return W::load(lanes, lane); }
    void put(Lanes& lanes, Vector value) const { W::store(lanes, lane, value); }
    void add(Lanes& lanes, Vector value) const { put(lanes, at(lanes) + value); }
    [[nodiscard]] Point at(const HingeBlock::Vectors& v) const { return {at(v.x), at(v.y)}; }
    void put(HingeBlock::Vectors& v, Point value) const {
        put(v.x, value.x);
        put(v.y, value.y);
    }

    [[nodiscard]] Motions ofA(const Motion* bySlot) const {
        return W::gather(bySlot, &block.header.slotsA[lane]);
    }
    [[nodiscard]] Motions ofB(const Motion* bySlot) const {
        return W::gather(bySlot, &block.header.slotsB[lane]);
    }

    /// The group of 16 bytes that starts at a field of each lane's record.
    template <class Record, class Field>
    [[nodiscard]] typename W::Group read(const Record* records, Field Record::* field) const {
        return W::gather([&](std::size_t i) { return &(records[block.ids[lane + i]].*field); });
    }
    template <class Record, class Field>
    void write(Record* records, Field Record::* field, const typename W::Group& group) const {
        W::scatter([&](std::size_t i) { return &(records[block.ids[lane + i]].*field); },
                   block.header.used >> lane, group);
    }

    /// Returns the lesser of the two bodies' third figures.
    Vector loadMasses() const {
        const Motions a = ofA(input.masses);
        const Motions b = ofB(input.masses);
        put(block.inverse.massA, a.linear.x);
        put(block.inverse.inertiaA, a.linear.y);
        put(block.inverse.massB, b.linear.x);
        put(block.inverse.inertiaB, b.linear.y);
        return W::min(a.turn, b.turn);
    }

    void report(typename W::Mask news, LaneBits among,
                LaneBits BlockHeader::* bits = &BlockHeader::news) const {
        const std::uint32_t earlier = lane == 0 ? 0 : block.header.*bits;
        block.header.*bits = static_cast<LaneBits>((earlier | W::setIn(news) << lane) & among);
    }
};

/// The same, with its bodies' velocities in hand until finish().
template <class Width, class Block> struct MovingLanes : BlockLanes<Width, Block> {
    using Base = BlockLanes<Width, Block>;
    using Base::at, Base::block, Base::input, Base::lane;

    typename Base::Motions a = Base::ofA(input.velocities);
    typename Base::Motions b = Base::ofB(input.velocities);

    void applyLinear(typename Base::Point impulse) {
        a.linear = a.linear - at(block.inverse.massA) * impulse;
        b.linear = b.linear + at(block.inverse.massB) * impulse;
    }

    void applyAngular(typename Base::Vector onA, typename Base::Vector onB) {
        a.turn -= at(block.inverse.inertiaA) * onA;
        b.turn += at(block.inverse.inertiaB) * onB;
    }

    void finish() const {
        const BlockHeader& header = block.header;
        Base::W::scatter(input.velocities, &header.slotsA[lane], header.writesA >> lane, a);
        Base::W::scatter(input.velocities, &header.slotsB[lane], header.writesB >> lane, b);
    }
};

template <class Pass, void (Pass::*work)()>
[[gnu::flatten]] void eachVector(typename Pass::Block* blocks, std::size_t count,
                                 const KernelInput& shared) {
    const KernelInput input = shared; // which no store can then be thought to change
    for (std::size_t i = 0; i < count; ++i) {
        if constexpr (requires { Pass::template fetch<work>(blocks[i], input); }) {
            Pass::template fetch<work>(blocks[std::min(i + 2, count - 1)], input);
        }
        for (std::size_t lane = 0; lane < blockLanes; lane += Pass::W::lanes) {
            Pass pass(blocks[i], lane, input);
            (pass.*work)();
        }
    }
}

/// The same for blocks of one colour. A pass is one long chain, each link of which waits for the
/// last, so two vectors take its stages in turn and fill each other's waits.
template <class Pass, auto aim, auto solve, auto settle>
[[gnu::flatten]] void twoAtOnce(typename Pass::Block* blocks, std::size_t count,
                                const KernelInput& shared) {
    const KernelInput input = shared;
    constexpr bool halves = Pass::W::lanes < blockLanes;
    std::size_t i = 0;
    for (; i + (halves ? 0 : 1) < count; i += halves ? 1 : 2) {
        Pass first(blocks[i], 0, input);
        const auto firstAim = (first.*aim)();
        Pass second(blocks[halves ? i : i + 1], halves ? Pass::W::lanes : 0, input);
        const auto secondAim = (second.*aim)();
        const auto firstChange = (first.*solve)(firstAim);
        const auto secondChange = (second.*solve)(secondAim);
        (first.*settle)(firstChange);
        (second.*settle)(secondChange);
    }
    if (i < count) {
        Pass last(blocks[i], 0, input);
        (last.*settle)((last.*solve)((last.*aim)()));
    }
}

} // namespace fulcrum::detail
