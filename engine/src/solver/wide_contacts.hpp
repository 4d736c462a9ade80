// Colours contacts, packs them into blocks, and runs the kernels over them.
#pragma once

#include "solver/motions.hpp"
#include "solver/thread_pool.hpp"

namespace fulcrum::detail {

class WideContacts {
public:
    void colour(const State& state, std::span<const std::uint32_t> pairs);
    void prepare(const State& state, Motions& motions, ThreadPool& pool);
    void run(Kernels::Pass pass, ThreadPool& pool);
    void store(State& state, ThreadPool& pool) const;

private:
    /// Contacts that find no colour get a block each, and are solved in turn.
    static constexpr std::size_t colourCount = 24;

    std::vector<std::uint32_t> lanes_; // the pair in each lane of each block
    std::array<std::size_t, colourCount + 2> firstBlocks_{};
    std::vector<ContactBlock> blocks_;
    std::vector<std::uint32_t> usedColours_; // by slot
    std::vector<std::uint8_t> colours_;
    KernelInput input_{};
};

} // namespace fulcrum::detail
