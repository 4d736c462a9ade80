// Every system must give these results, bit for bit. Only a commit that means to change results
// changes hashes.txt, and FULCRUM_UPDATE_HASHES=1 then writes it again.
#include "case.hpp"
#include "workloads/workload.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <fstream>

namespace fulcrum {
namespace {

World worldOfWorkload(const workloads::Workload& workload) {
    World world(workload.world);
    std::vector<BodyId> bodies;
    bodies.reserve(workload.start.bodies.size());
    for (const BodyDef& body : workload.start.bodies) {
        bodies.push_back(world.add(body));
    }
    for (const workloads::Link& link : workload.start.links) {
        world.add(jointOf(link, link.a ? bodies[*link.a] : ground, bodies[link.b]));
    }
    return world;
}

/// `source` is a set of acceptance cases, or "workload". A case's live edits are made too.
std::uint64_t hashAfter(const std::string& source, const std::string& name, double seconds) {
    using namespace acceptance;
    Case run;
    World world;
    if (source == "workload") {
        std::vector<workloads::Entry> all = workloads::everydaySuite(1);
        all.push_back({"heap", [] { return workloads::mixedShapes(0.1); }});
        all.push_back({"mesh", [] { return workloads::jointGrid(0.1); }});
        const auto found = std::ranges::find(all, name, &workloads::Entry::name);
        REQUIRE(found != all.end());
        world = worldOfWorkload(found->make());
    } else {
        const std::vector<Case> all = casesOf(source);
        const auto found = std::ranges::find(all, name, &Case::name);
        REQUIRE(found != all.end());
        run = *found;
        world = run.world();
    }
    run.seconds = seconds;
    run.expectations = {{.path = "world.hash"}};
    return static_cast<std::uint64_t>(traceIn(run, world).columns.at("world.hash").back());
}

} // namespace

TEST_CASE("Varied scenes end with their recorded hashes", "[world][hash]") {
    const char* const file = FULCRUM_SOURCE_DIR "/tests/engine/world/hashes.txt";
    std::ifstream table(file);
    std::string present;
    std::string source;
    std::string name;
    double seconds = 0;
    for (std::uint64_t recorded = 0; table >> source >> name >> seconds >> recorded;) {
        const std::uint64_t hash = hashAfter(source, name, seconds);
        const std::string line = fmt::format("{:9}{:28}{:<4}{}\n", source, name, seconds, hash);
        present += line;
        if (hash != recorded) {
            FAIL_CHECK("hashes.txt has " << recorded << ", and the result is now:\n" << line);
        }
    }
    REQUIRE(table.eof());
    REQUIRE_FALSE(present.empty());
    if (std::getenv("FULCRUM_UPDATE_HASHES") != nullptr) {
        std::ofstream(file) << present;
    }
}

} // namespace fulcrum
