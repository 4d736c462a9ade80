// Built for each system, to show that the engine gives the same bits there.
#include "pinned.hpp"
#include "workloads/workload.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>

#include <chrono>

namespace fulcrum::acceptance {
namespace {

/// Prints what differs.
bool agrees(const PinnedRun& run, std::uint64_t hash, std::uint64_t wanted) {
    if (hash != wanted) {
        fmt::print("{} ends with {}, and not {}\n", run.name, hash, wanted);
    }
    return hash == wanted;
}

bool checkHashes() {
    const std::vector<PinnedRun> runs = pinnedRuns();
    const auto same = std::ranges::count_if(runs, [](const PinnedRun& run) {
        return agrees(run, hashOf(run.worldAfter(run.seconds, {.threads = 2})), run.hash);
    });
    fmt::print("{} of {} runs end with their pinned hashes\n", same, runs.size());
    return same == std::ssize(runs);
}

/// The hash after some more steps.
std::uint64_t futureOf(World world) {
    for (int step = 0; step < 45; ++step) {
        world.step();
    }
    return hashOf(world);
}

/// Each file is a line with the hash that is to come, and then the snapshot of a run halfway.
void writeSnapshots(const std::filesystem::path& folder) {
    const std::vector<PinnedRun> runs = pinnedRuns();
    for (const PinnedRun& run : runs) {
        World world = run.worldAfter(run.seconds / 2);
        const std::vector<std::byte> bytes = world.snapshot();
        std::string content = fmt::format("{}\n", futureOf(std::move(world)));
        content.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        writeFileAtomically(folder / run.name, content);
    }
    fmt::print("wrote {} snapshots\n", runs.size());
}

bool resumeSnapshots(const std::filesystem::path& folder) {
    const std::vector<PinnedRun> runs = pinnedRuns();
    const auto same = std::ranges::count_if(runs, [&](const PinnedRun& run) {
        const std::string content = readFile(folder / run.name);
        const auto bytes = std::as_bytes(std::span(content).subspan(content.find('\n') + 1));
        return agrees(run, futureOf(World::fromSnapshot(bytes)), std::stoull(content));
    });
    fmt::print("{} of {} snapshots from {} go on alike\n", same, runs.size(),
               folder.filename().string());
    return same == std::ssize(runs);
}

/// The least of three tries, on one thread and four lanes.
void timeSteps() {
    using namespace workloads;
    const std::vector<Entry> scenes{{"large_pyramid", [] { return largePyramid(0.25); }},
                                    {"joint_grid", [] { return jointGrid(0.25); }},
                                    {"tumbler", [] { return tumbler(0.5); }},
                                    {"mixed_shapes", [] { return mixedShapes(0.25); }},
                                    {"short_chains", [] { return shortChains(0.25); }}};
    constexpr int steps = 120;
    fmt::print("milliseconds a step\n");
    for (const auto& [name, make] : scenes) {
        double least = infinity;
        for (int round = 0; round < 3; ++round) {
            World world = worldOf(make());
            world.setExecution({.threads = 1, .width = VectorWidth::Four});
            for (int step = 0; step < steps; ++step) {
                world.step();
            }
            const auto began = std::chrono::steady_clock::now();
            for (int step = 0; step < steps; ++step) {
                world.step();
            }
            const std::chrono::duration<double, std::milli> took =
                std::chrono::steady_clock::now() - began;
            least = std::min(least, took.count() / steps);
        }
        fmt::print("  {:16}{:8.3f}\n", name, least);
    }
}

int runCheck(const std::vector<std::string>& words) {
    if (words == std::vector<std::string>{"hashes"}) {
        return checkHashes() ? 0 : 1;
    }
    if (words == std::vector<std::string>{"bench"}) {
        timeSteps();
        return 0;
    }
    if (words.size() == 2 && words[0] == "write") {
        writeSnapshots(words[1]);
        return 0;
    }
    if (words.size() == 2 && words[0] == "resume") {
        return resumeSnapshots(words[1]) ? 0 : 1;
    }
    throw Error("usage: port_check hashes | write FOLDER | resume FOLDER | bench");
}

} // namespace
} // namespace fulcrum::acceptance

int main(int argc, char** argv) {
    try {
        return fulcrum::acceptance::runCheck({argv + 1, argv + argc});
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "port_check: %s\n", failure.what());
        return 2;
    }
}
