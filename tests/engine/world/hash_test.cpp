// Every system must give these results, bit for bit. Only a commit that means to change results
// changes hashes.txt, and FULCRUM_UPDATE_HASHES=1 then writes it again.
#include "pinned.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <fstream>

namespace fulcrum {

TEST_CASE("Varied scenes end with their recorded hashes", "[world][hash]") {
    std::string present;
    for (const acceptance::PinnedRun& run : acceptance::pinnedRuns()) {
        const std::uint64_t hash = acceptance::hashOf(run.worldAfter(run.seconds));
        const std::string line =
            fmt::format("{:9}{:28}{:<4}{}\n", run.source, run.name, run.seconds, hash);
        present += line;
        CAPTURE(line);
        CHECK(hash == run.hash);
    }
    if (std::getenv("FULCRUM_UPDATE_HASHES") != nullptr) {
        std::ofstream(acceptance::pinnedFile) << present;
    }
}

} // namespace fulcrum
