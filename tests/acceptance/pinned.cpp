#include "pinned.hpp"

#include "case.hpp"
#include "workloads/workload.hpp"

#include <fulcrum/property.hpp>

#include <fstream>

namespace fulcrum::acceptance {
namespace {

template <class Item> Item itemNamed(const std::vector<Item>& all, const std::string& name) {
    const auto found = std::ranges::find(all, name, &Item::name);
    if (found == all.end()) {
        throw Error("nothing to run is named " + name);
    }
    return *found;
}

} // namespace

World worldOf(const workloads::Workload& workload) {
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

std::uint64_t hashOf(const World& world) {
    return static_cast<std::uint64_t>(readNumber(world, parsePath(world, "world.hash")));
}

World PinnedRun::worldAfter(double time, Execution execution) const {
    Case run;
    World world;
    if (source == "workload") {
        std::vector<workloads::Entry> all = workloads::everydaySuite(1);
        all.push_back({"heap", [] { return workloads::mixedShapes(0.1); }});
        all.push_back({"mesh", [] { return workloads::jointGrid(0.1); }});
        world = worldOf(itemNamed(all, name).make());
    } else {
        run = itemNamed(casesOf(source), name);
        world = run.world();
    }
    world.setExecution(execution);
    run.seconds = time;
    run.expectations.clear();
    const auto step = [&] {
        world.step();
        return world.time();
    };
    traceWith(run, {.read = {},
                    .assign = [&](const std::string& edit) { assign(world, edit); },
                    .step = step});
    return world;
}

std::vector<PinnedRun> pinnedRuns() {
    std::ifstream table(pinnedFile);
    std::vector<PinnedRun> runs;
    for (PinnedRun run; table >> run.source >> run.name >> run.seconds >> run.hash;) {
        runs.push_back(run);
    }
    if (runs.empty() || !table.eof()) {
        throw Error(std::string(pinnedFile) + " cannot be read to its end");
    }
    return runs;
}

} // namespace fulcrum::acceptance
