// The runs of tests/engine/world/hashes.txt, which every system must end alike, bit for bit.
#pragma once

#include <fulcrum/world.hpp>

#include <string>
#include <vector>

namespace fulcrum::workloads {
struct Workload;
}

namespace fulcrum::acceptance {

inline constexpr const char* pinnedFile = FULCRUM_SOURCE_DIR "/tests/engine/world/hashes.txt";

struct PinnedRun {
    std::string source{}; ///< a set of acceptance cases, or "workload"
    std::string name{};
    double seconds = 0;
    std::uint64_t hash = 0;

    /// As it is after that time. A case's live edits are made too.
    [[nodiscard]] World worldAfter(double time, Execution execution = {}) const;
};

/// Throws Error unless the whole file can be read.
std::vector<PinnedRun> pinnedRuns();
/// `world.hash`.
std::uint64_t hashOf(const World& world);
World worldOf(const workloads::Workload& workload);

} // namespace fulcrum::acceptance
