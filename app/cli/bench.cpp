#include "cli/commands.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>

namespace fulcrum::cli {

int bench(const BenchOptions& options) {
    constexpr std::array<std::pair<const char*, double Profile::*>, 7> stages{{
        {"broadPhase", &Profile::broadPhase},
        {"narrowPhase", &Profile::narrowPhase},
        {"prepare", &Profile::prepare},
        {"solve", &Profile::solve},
        {"finish", &Profile::finish},
        {"continuous", &Profile::continuous},
        {"sleep", &Profile::sleep},
    }};
    using Clock = std::chrono::steady_clock;

    host::Session session;
    openScene(session, options.scene);
    const World& world = session.player.world();
    if (options.duration.over(world)) {
        throw Error("bench needs at least one step to measure");
    }

    std::vector<double> times;
    Profile sum;
    auto began = Clock::now();
    simulate(session, options.duration, [&] {
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
        sum.total += times.back();
        const Profile& step = world.profile();
        for (const auto& [name, stage] : stages) {
            sum.*stage += step.*stage;
        }
        sum.threads = std::max(sum.threads, step.threads);
        began = Clock::now();
    });

    const auto steps = static_cast<double>(times.size());
    std::ranges::sort(times);
    const WorldCounts counts = world.counts();
    nlohmann::ordered_json report{
        {"scene", session.document.source().name},
        {"steps", times.size()},
        {"msPerStep", sum.total / steps},
        {"msMedian", times[times.size() / 2]},
        {"msMax", times.back()},
        {"stages", nlohmann::ordered_json::object()},
        {"threads", sum.threads},
        {"lanes", world.profile().lanes},
        {"bodies", counts.bodies},
        {"awake", counts.awake},
        {"joints", counts.joints},
        {"contacts", counts.contacts},
        {"hash", world.hash()},
    };
    for (const auto& [name, stage] : stages) {
        report["stages"][name] = sum.*stage / steps;
    }
    fmt::print("{}\n", text::printable(
                           report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
    return 0;
}

} // namespace fulcrum::cli
