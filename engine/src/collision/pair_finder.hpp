// Finds the parts that have come near each other, at a cost that follows their number.
#pragma once

#include "base/thread_pool.hpp"
#include "collision/projectiles.hpp"
#include "kernels/kernels.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

class PairFinder {
public:
    /// Makes a pair for each new neighbour of the parts that have moved.
    void update(State& state, const Kernels& kernels, ThreadPool& pool);

private:
    struct alignas(64) Task {
        std::vector<std::uint64_t> keys{};
        std::vector<std::uint32_t> buried{};
        std::vector<std::uint32_t> partners{};
    };

    static void searchAround(const State& state, const Kernels& kernels, const Grid::Move& move,
                             Task& task);
    void findProjectiles(const State& state);

    std::vector<Task> tasks_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> passing_; // of projectiles
    std::vector<std::uint32_t> buried_;
    Projectiles projectiles_;
};

} // namespace fulcrum::detail
