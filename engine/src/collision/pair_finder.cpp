#include "collision/pair_finder.hpp"

#include "base/prefetch.hpp"
#include "collision/burial.hpp"
#include "collision/pairs.hpp"

namespace fulcrum::detail {
namespace {

using Keys = std::vector<std::uint64_t>;

/// Notes two parts that may be a new pair. That is looked up later, when it has been fetched.
[[gnu::always_inline]] inline void offer(const State& state, std::uint32_t id,
                                         std::uint32_t otherId, Keys& found) {
    found.push_back(PairSet::key(id, otherId));
    state.pairSet.prefetch(found.back());
    fetchLine(&state.parts[otherId]);
}

void keepNewPairs(const State& state, Keys& keys) {
    std::erase_if(keys, [&](std::uint64_t key) {
        const Part& a = state.parts[partsOf(key)[0]];
        const Part& b = state.parts[partsOf(key)[1]];
        return a.body == b.body || !filtersMeet(a, b) || state.pairSet.contains(key) ||
               !mayPair(state, a, b);
    });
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
                offer(state, id, other, passing_);
            }
        };
        state.grid.search(state.grid.bounds(id), pass, Grid::Slow);
    });
    std::ranges::copy(projectiles_.meetings(), std::back_inserter(passing_));
    keepNewPairs(state, passing_);
    keys_.insert(keys_.end(), passing_.begin(), passing_.end());
    passing_.clear();
}

inline void PairFinder::searchAround(const State& state, const Kernels& kernels,
                                     const Grid::Move& move, Task& task) {
    const Part& part = state.parts[move.id];
    const Grid::Kinds kind = state.grid.kindOf(move.id);
    if (part.meetsNothing() || kind == Grid::Flying) {
        return;
    }
    const auto meets = [&](std::uint32_t other) { offer(state, move.id, other, task.keys); };
    if (move.past.empty() && kind == Grid::Loose && state.bodies[part.body].emerging &&
        isBuried(state, move.id, task.partners)) {
        task.buried.push_back(move.id);
        std::ranges::for_each(task.partners, meets);
    } else {
        kernels.searchNew(state.grid, move, Finds::of(meets));
    }
}

void PairFinder::update(State& state, const Kernels& kernels, ThreadPool& pool) {
    constexpr std::size_t grain = 64;
    const std::span<const Grid::Move> moves = state.grid.moves();
    const std::size_t blocks = (moves.size() + grain - 1) / grain;
    tasks_.resize(std::max(tasks_.size(), blocks));
    pool.forBlocks(moves.size(), grain, [&](std::size_t begin, std::size_t end) {
        Task& task = tasks_[begin / grain];
        for (std::size_t i = begin; i < end; ++i) {
            const auto ahead = [&](std::size_t by) {
                return moves[std::min(i + by, moves.size() - 1)].id;
            };
            fetchLine(&state.parts[ahead(6)]);
            state.grid.prefetchItem(ahead(6));
            state.grid.prefetchBlock(ahead(3));
            searchAround(state, kernels, moves[i], task);
        }
        keepNewPairs(state, task.keys);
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
