#include "solver/wide_contacts.hpp"

namespace fulcrum::detail {
namespace {

constexpr std::size_t blocksPerTask = 16;

/// `turn` is the spring's angular frequency times the substep.
ContactSoftness contactSoftness(double turn, double h) {
    constexpr double dampingRatio = 10;
    const double resistance = turn * (2 * dampingRatio + turn);
    return {static_cast<float>(turn * turn / (resistance * h)),
            static_cast<float>(resistance / (1 + resistance))};
}

void packSide(ContactBlock::Side& side, std::uint32_t& writes, std::size_t lane, const Body& body) {
    side.slots[lane] = body.slot;
    side.invMass[lane] = static_cast<float>(body.invMass);
    side.invInertia[lane] = static_cast<float>(body.invInertia);
    writes |= (body.dynamic() ? 1U : 0U) << lane;
}

void packAxis(ContactBlock& block, ContactBlock::Axis& axis, std::size_t lane, Short2 direction,
              const Pair::Point& at) {
    const float leverA = at.armA.x * direction.y - at.armA.y * direction.x;
    const float leverB = at.armB.x * direction.y - at.armB.y * direction.x;
    axis.leverA[lane] = leverA;
    axis.leverB[lane] = leverB;
    axis.mass[lane] = 1 / (block.a.invMass[lane] + block.b.invMass[lane] +
                           block.a.invInertia[lane] * leverA * leverA +
                           block.b.invInertia[lane] * leverB * leverB);
    axis.impulse[lane] = at.impulse;
}

void packPair(const State& state, const Pair& pair, ContactBlock& block, std::size_t lane) {
    packSide(block.a, block.writesA, lane, state.bodies[pair.bodies[0]]);
    packSide(block.b, block.writesB, lane, state.bodies[pair.bodies[1]]);
    block.normalX[lane] = pair.normal.x;
    block.normalY[lane] = pair.normal.y;
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        packAxis(block, block.points[i], lane, pair.normal, pair.points[i]);
        block.gaps[i][lane] = pair.points[i].separation;
        block.startGaps[i][lane] = pair.points[i].separation;
    }
    const auto& [p, q] = block.points;
    block.coupling[lane] = block.a.invMass[lane] + block.b.invMass[lane] +
                           block.a.invInertia[lane] * p.leverA[lane] * q.leverA[lane] +
                           block.b.invInertia[lane] * p.leverB[lane] * q.leverB[lane];
    packAxis(block, block.tangent, lane, {-pair.normal.y, pair.normal.x},
             {.armA = Short2::of(pair.frictionArm(0)),
              .armB = Short2::of(pair.frictionArm(1)),
              .impulse = pair.frictionImpulse});
    block.friction[lane] = pair.grip;
    block.surfaceSpeed[lane] = pair.surfaceSpeed;
    if (pair.rollingFriction > 0) {
        block.rolls = true;
        block.rollingFriction[lane] = pair.rollingFriction;
        block.rollingImpulse[lane] = pair.rollingImpulse;
    }
}

// Totals are added to, since a bounce has put its own impulse there.
void unpackPair(const ContactBlock& block, std::size_t lane, Pair& pair) {
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        pair.points[i].impulse = block.points[i].impulse[lane];
        pair.points[i].total += block.points[i].total[lane];
    }
    pair.endGap = std::min(block.gaps[0][lane], block.gaps[pair.pointCount - 1U][lane]);
    pair.frictionImpulse = block.tangent.impulse[lane];
    pair.frictionTotal += block.tangent.total[lane];
    pair.rollingImpulse = block.rolls ? block.rollingImpulse[lane] : 0;
    pair.rollingTotal = block.rolls ? block.rollingTotal[lane] : 0;
}

} // namespace

void WideContacts::colour(const State& state, std::span<const std::uint32_t> pairs) {
    usedColours_.assign(state.awake.size(), 0);
    colours_.resize(pairs.size());
    std::array<std::size_t, colourCount + 1> counts{};
    // Contacts with the ground take later colours than a body's others, and so have the last word.
    for (const bool grounded : {false, true}) {
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const Body& a = state.bodies[state.pairs[pairs[i]].bodies[0]];
            if (a.dynamic() == grounded) {
                continue;
            }
            std::uint32_t& ofB = usedColours_[state.bodies[state.pairs[pairs[i]].bodies[1]].slot];
            std::uint32_t& ofA = grounded ? ofB : usedColours_[a.slot];
            const auto free = static_cast<std::size_t>(grounded ? 32 - std::countl_zero(ofB)
                                                                : std::countr_one(ofA | ofB));
            const std::size_t chosen = std::min(free, colourCount);
            ofA |= 1U << chosen;
            ofB |= 1U << chosen;
            colours_[i] = static_cast<std::uint8_t>(chosen);
            ++counts[chosen];
        }
    }
    std::array<std::size_t, colourCount + 1> next{};
    for (std::size_t c = 0; c <= colourCount; ++c) {
        next[c] = firstBlocks_[c] * blockLanes;
        firstBlocks_[c + 1] =
            firstBlocks_[c] +
            (c < colourCount ? (counts[c] + blockLanes - 1) / blockLanes : counts[c]);
    }
    blocks_.resize(firstBlocks_.back());
    lanes_.assign(blocks_.size() * blockLanes, none);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        lanes_[next[colours_[i]]] = pairs[i];
        next[colours_[i]] += colours_[i] < colourCount ? 1 : blockLanes;
    }
}

void WideContacts::prepare(const State& state, Motions& motions, ThreadPool& pool) {
    // Eight substeps to a period is as stiff as a stack can be solved; twice that on the ground.
    const double h = state.substep();
    input_ = {.velocities = motions.velocities.data(),
              .shifts = motions.shifts.data(),
              .invSubstep = static_cast<float>(1 / h),
              .maxPushOut = 3,
              .betweenBodies = contactSoftness(pi / 4, h),
              .againstGround = contactSoftness(pi / 2, h)};
    pool.forEach(blocks_.size(), blocksPerTask, [&](std::size_t index) {
        ContactBlock& block = blocks_[index];
        block = {};
        for (std::size_t lane = 0; lane < blockLanes; ++lane) {
            if (const std::uint32_t id = lanes_[index * blockLanes + lane]; id != none) {
                packPair(state, state.pairs[id], block, lane);
            }
        }
    });
}

void WideContacts::run(Kernels::Pass pass, ThreadPool& pool) {
    for (std::size_t c = 0; c <= colourCount; ++c) {
        const std::size_t count = firstBlocks_[c + 1] - firstBlocks_[c];
        if (count > 0) {
            const std::size_t grain = c < colourCount ? 2 * blocksPerTask : count;
            pool.forBlocks(count, grain, [&](std::size_t begin, std::size_t end) {
                pass(&blocks_[firstBlocks_[c] + begin], end - begin, input_);
            });
        }
    }
}

void WideContacts::store(State& state, ThreadPool& pool) const {
    pool.forEach(lanes_.size(), blocksPerTask * blockLanes, [&](std::size_t i) {
        if (lanes_[i] != none) {
            unpackPair(blocks_[i / blockLanes], i % blockLanes, state.pairs[lanes_[i]]);
        }
    });
}

} // namespace fulcrum::detail
