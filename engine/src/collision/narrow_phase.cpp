#include "collision/narrow_phase.hpp"

#include "base/prefetch.hpp"
#include "collision/pairs.hpp"
#include "collision/scalar_meeting.hpp"
#include "state/awake.hpp"

#include <cstring>
#include <utility>

namespace fulcrum::detail {
namespace {

bool haveParted(const State& state, const Pair& pair) {
    return !state.grid.bounds(pair.parts[0]).overlaps(state.grid.bounds(pair.parts[1]));
}

/// Returns whether the pair needs a new look.
bool spendLeeway(const Movement* movements, LivePair& entry) {
    using Four = float __attribute__((vector_size(16)));
    using Bits = std::uint32_t __attribute__((vector_size(16)));
    const auto load = [](const void* place) {
        Four four;
        std::memcpy(&four, place, sizeof four);
        return four;
    };
    const Movement& a = movements[entry.bodies[0]];
    const Movement& b = movements[entry.bodies[1]];
    const auto apart =
        std::bit_cast<Four>(std::bit_cast<Bits>(load(&a.made) - load(&b.made)) & 0x7FFFFFFFU);
    // What has been made, and what is coming.
    const Four spent = __builtin_shufflevector(apart, apart, 0, 2, 0, 2) +
                       __builtin_shufflevector(apart, apart, 1, 3, 1, 3) +
                       (load(&a.turnMade) + load(&b.turnMade));
    // It also wears a little by itself, so that rounding cannot build up.
    entry.leeway -= spent[0] + 1e-5F;
    return !(entry.leeway > spent[1]);
}

/// Whether B could be squeezed through A by a move too short to count as fast.
bool isDeep(const State& state, const Pair& pair) {
    return pair.pointCount > 0 && !state.bodies[pair.bodies[0]].dynamic() &&
           pair.leastSeparation() < -0.25 * state.hulls[pair.hulls[1]].thickness;
}

} // namespace

void NarrowPhase::update(State& state, const Kernels& kernels, ThreadPool& pool) {
    const KernelInput input{.bodies = state.bodies.data(),
                            .hulls = state.hulls.data(),
                            .pairs = state.pairs.data(),
                            .timeStep = static_cast<float>(state.def.timeStep),
                            .hitSpeed = static_cast<float>(state.def.hitSpeed),
                            .pace = static_cast<float>(paceOf(state.def))};
    stamping_ = std::ranges::count(changed_, PairChange::Points, &Changed::change) == 0;
    stamps_.resize(state.pairs.size());
    // Waking adds pairs to the end of the list, and they get their turn too.
    for (std::size_t first = 0; first < state.livePairs.size();) {
        const std::size_t count = state.livePairs.size() - first;
        const std::size_t batches = (count + batchSize - 1) / batchSize;
        batches_.resize(std::max(batches_.size(), batches));
        pool.forBlocks(count, batchSize, [&](std::size_t begin, std::size_t end) {
            Batch& batch = batches_[begin / batchSize];
            meet(state, std::span(state.livePairs).subspan(first + begin, end - begin), kernels,
                 input, batch);
            decide(state, batch);
        });
        actOnAll(state, std::span(batches_).first(batches));
        first += count;
    }
}

void NarrowPhase::reachOut(State& state, std::uint32_t body, double distance) {
    state.eachPair(body, [&](std::uint32_t id) {
        Pair& pair = state.pairs[id];
        if (pair.pointCount == 0 && !pair.sensing && state.bodies[pair.bodies[0]].dynamic() &&
            meetWithin(state, pair, distance) == PairChange::Points) {
            std::erase(parted_, id);
            std::erase(ended_, id);
            actOn(state, id, PairChange::Points);
        }
    });
}

void NarrowPhase::meet(const State& state, std::span<LivePair> live, const Kernels& kernels,
                       const KernelInput& input, Batch& batch) {
    // These lists are built without a branch, which would be unpredictable.
    std::array<std::uint32_t, batchSize> ids;
    std::array<LivePair*, batchSize> entries;
    const Movement* movements = state.movements.data();
    const LivePair* last = &state.livePairs.back();
    std::size_t due = 0;
    for (LivePair& entry : live) {
        fetchLine(&entry + std::min<std::ptrdiff_t>(32, last - &entry));
        ids[due] = entry.id;
        entries[due] = &entry;
        due += spendLeeway(movements, entry) ? 1 : 0;
    }
    for (std::size_t i = 0; stamping_ && i < due; ++i) {
        stamps_[ids[i]] = state.stamp();
    }
    std::array<PairChange, batchSize> changes;
    std::array<float, batchSize> leeways;
    std::size_t count = 0;
    for (const Kernels::PairPass pass : {kernels.meet, kernels.meetAhead}) {
        pass(ids.data(), due, changes.data(), leeways.data(), input);
        const std::size_t done = std::exchange(due, 0);
        for (std::size_t i = 0; i < done; ++i) {
            const auto later = static_cast<std::size_t>(changes[i] == PairChange::Ahead);
            entries[i]->leeway = leeways[i];
            entries[due] = entries[i];
            batch.ids[count] = ids[due] = ids[i];
            batch.changes[count] = changes[i];
            count += static_cast<std::size_t>(changes[i] != PairChange::None) - later;
            due += later;
        }
    }
    batch.count = count;
}

void NarrowPhase::decide(State& state, Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        fetchLine(&state.pairs[batch.ids[i]].parts);
    }
    for (std::size_t i = 0; i < batch.count; ++i) {
        for (const std::uint32_t part : state.pairs[batch.ids[i]].parts) {
            fetchLine(&state.grid.bounds(part));
        }
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < batch.count; ++i) {
        Pair& pair = state.pairs[batch.ids[i]];
        PairChange change = batch.changes[i];
        if (change == PairChange::Undecided) {
            change = updatePair(state, pair);
            if (!isDeep(state, pair)) {
                state.livePairs[pair.liveSlot].leeway = leewayOf(state, pair);
            } else if (change == PairChange::None) {
                change = PairChange::Deep;
            }
        }
        if (change == PairChange::Apart) {
            change = haveParted(state, pair) ? PairChange::Parted : PairChange::None;
        }
        batch.ids[kept] = batch.ids[i];
        batch.changes[kept] = change;
        kept += change != PairChange::None ? 1 : 0;
    }
    batch.count = kept;
}

void NarrowPhase::actOnAll(State& state, std::span<const Batch> batches) {
    changed_.clear();
    for (const Batch& batch : batches) {
        for (std::size_t i = 0; i < batch.count; ++i) {
            if (batch.changes[i] == PairChange::Parted) {
                parted_.push_back(batch.ids[i]);
            } else {
                changed_.push_back({batch.ids[i], batch.changes[i]});
            }
        }
    }
    const auto fetchAround = [&](Changed changed) {
        const Pair& pair = state.pairs[changed.id];
        fetchLine(&state.bodies[pair.bodies[0]].slot);
        fetchLine(&state.bodies[pair.bodies[1]].slot);
        fetchLine(&state.livePairs[pair.liveSlot]);
    };
    eachFetched<Changed>(
        changed_, [&](Changed changed) { state.pairs[changed.id].prefetch(); }, fetchAround,
        [&](Changed changed) { actOn(state, changed.id, changed.change); });
}

void NarrowPhase::actOn(State& state, std::uint32_t id, PairChange change) {
    Pair& pair = state.pairs[id];
    if (pair.route != Route::Wide && isDeep(state, pair)) {
        state.bodies[pair.bodies[1]].pressed = true;
    }
    if (change == PairChange::Sensed) {
        setTouching(state, pair, !pair.touching);
    } else if (change != PairChange::Deep) {
        relistPair(state, id);
    }
    if (pair.pointCount > 0 || pair.fluid) {
        for (const std::uint32_t body : pair.bodies) {
            if (!state.bodies[body].awake()) {
                wakeBody(state, body);
            }
        }
    } else if (!pair.sensing && pair.touching) {
        endTouch(id);
    }
}

void NarrowPhase::finish(State& state) {
    const auto fetchShapes = [&](std::uint32_t id) {
        for (std::size_t side = 0; side < 2; ++side) {
            fetchLine(&state.parts[state.pairs[id].parts[side]]);
            fetchLine(&state.bodies[state.pairs[id].bodies[side]].generation);
        }
    };
    eachFetched<std::uint32_t>(
        ended_, [&](std::uint32_t id) { state.pairs[id].prefetch(); }, fetchShapes,
        [&](std::uint32_t id) { setTouching(state, state.pairs[id], false); });
    destroyPairs(state, parted_);
    ended_.clear();
    parted_.clear();
}

} // namespace fulcrum::detail
