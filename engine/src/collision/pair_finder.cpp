#include "collision/pair_finder.hpp"

#include "collision/burial.hpp"
#include "collision/pairs.hpp"

namespace fulcrum::detail {
namespace {

using Keys = std::vector<std::uint64_t>;

[[gnu::always_inline]] inline void offer(const State& state, std::uint32_t id,
                                         std::uint32_t otherId, Keys& found) {
    const Part& part = state.parts[id];
    const Part& other = state.parts[otherId];
    const std::uint64_t key = PairSet::key(id, otherId);
    if (other.body != part.body && filtersMeet(part, other) && !state.pairSet.contains(key) &&
        mayPair(state, part, other)) {
        found.push_back(key);
    }
}

/// Its bounds hold the whole of its flight.
Sweep sweepOf(const State& state, std::uint32_t id) {
    const Vec2 travel = state.def.timeStep * state.bodies[state.parts[id].body].velocity;
    const Vec2 ahead{std::max(travel.x, 0.0), std::max(travel.y, 0.0)};
    const Bounds& bounds = state.grid.bounds(id);
    return Sweep::of({bounds.min + (ahead - travel), bounds.max - ahead}, travel);
}

} // namespace

void PairFinder::findProjectiles(const State& state) {
    projectiles_.items.clear();
    state.grid.each(Grid::Flying, [&](std::uint32_t id) {
        if (state.parts[id].meetsNothing()) {
            return;
        }
        const Sweep sweep = sweepOf(state, id);
        projectiles_.items.push_back({sweep, id});
        const auto pass = [&](std::uint32_t other) {
            if (meet(sweep, Sweep::of(state.grid.bounds(other), {}))) {
                offer(state, id, other, keys_);
            }
        };
        state.grid.search(state.grid.bounds(id), pass, Grid::Slow);
    });
    for (const std::uint64_t key : projectiles_.meetings()) {
        offer(state, partsOf(key)[0], partsOf(key)[1], keys_);
    }
}

void PairFinder::update(State& state, ThreadPool& pool) {
    constexpr std::size_t grain = 64;
    const std::span<const Grid::Move> moves = state.grid.moves();
    const std::size_t blocks = (moves.size() + grain - 1) / grain;
    tasks_.resize(std::max(tasks_.size(), blocks));
    pool.forEach(moves.size(), grain, [&](std::size_t i) {
        const auto ahead = [&](std::size_t by) {
            return moves[std::min(i + by, moves.size() - 1)].id;
        };
        __builtin_prefetch(&state.parts[ahead(6)]);
        state.grid.prefetchItem(ahead(6));
        state.grid.prefetchBlock(ahead(3));
        const Grid::Move& move = moves[i];
        Task& task = tasks_[i / grain];
        if (state.parts[move.id].meetsNothing() || state.grid.kindOf(move.id) == Grid::Flying) {
            return;
        }
        const Body& body = state.bodies[state.parts[move.id].body];
        if (move.past.empty() && body.emerging && state.grid.kindOf(move.id) == Grid::Loose &&
            isBuried(state, move.id, task.partners)) {
            task.buried.push_back(move.id);
            for (const std::uint32_t other : task.partners) {
                offer(state, move.id, other, task.keys);
            }
        } else {
            state.grid.searchNew(
                move, [&](std::uint32_t other) { offer(state, move.id, other, task.keys); });
        }
    });
    keys_.clear();
    buried_.clear();
    for (Task& task : std::span(tasks_).first(blocks)) {
        keys_.insert(keys_.end(), task.keys.begin(), task.keys.end());
        buried_.insert(buried_.end(), task.buried.begin(), task.buried.end());
        task.keys.clear();
        task.buried.clear();
    }
    findProjectiles(state);
    if (!buried_.empty()) {
        std::ranges::sort(keys_);
        keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
    }
    const auto remember = [&] {
        for (const std::uint64_t key : keys_) {
            state.pairSet.insert(key);
        }
        state.grid.settle();
        for (const std::uint32_t id : buried_) {
            state.grid.forgetPast(id);
        }
    };
    pool.both([&] { createPairs(state, keys_); }, remember);
    for (const std::uint32_t id : buried_) {
        state.bodies[state.parts[id].body].buried = true;
    }
}

} // namespace fulcrum::detail
