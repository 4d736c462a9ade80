// Keeps the points of pairs up to date: the wide kernel first, then scalar code for what it leaves,
// then, on one thread, whatever follows from a change.
#pragma once

#include "base/thread_pool.hpp"
#include "kernels/kernels.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

class NarrowPhase {
public:
    /// Does all live pairs, and wakes what is run into.
    void update(State& state, const Kernels& kernels, ThreadPool& pool);
    /// Gives points to all loose parts within `distance` of a body.
    void reachOut(State& state, std::uint32_t body, double distance);
    /// By pair: State::stamp() of the last step in which it may have been given new points. They
    /// are of use only while no contacts come or go, and are otherwise null.
    [[nodiscard]] const std::uint8_t* stamps() const {
        return stamping_ ? stamps_.data() : nullptr;
    }
    void endTouch(std::uint32_t pair) { ended_.push_back(pair); }
    /// Ends the touches that are over. This comes after the step's new touches, so that a wheel
    /// which rolls from one edge of a chain to the next never leaves the chain.
    void finish(State& state);

private:
    static constexpr std::size_t batchSize = 256;

    /// The pairs of one task that need more work.
    struct Batch {
        std::array<std::uint32_t, batchSize> ids{};
        std::array<PairChange, batchSize> changes{};
        std::size_t count = 0;
    };

    struct Changed {
        std::uint32_t id = 0;
        PairChange change = PairChange::None;
    };

    void meet(const State& state, std::span<LivePair> live, const Kernels& kernels,
              const KernelInput& input, Batch& batch);
    static void decide(State& state, Batch& batch);
    void actOnAll(State& state, std::span<const Batch> batches);
    void actOn(State& state, std::uint32_t id, PairChange change);

    std::vector<Batch> batches_;
    std::vector<std::uint8_t> stamps_;
    bool stamping_ = false;
    std::vector<Changed> changed_;
    std::vector<std::uint32_t> parted_;
    std::vector<std::uint32_t> ended_;
};

} // namespace fulcrum::detail
