// `run` and `replay`, which print the same trace.
#include "cli/commands.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

/// In a saved run it may be of something that is added on the way.
Path pathToTrace(host::Session& session, const std::string& text) {
    try {
        return session.player.simulation().numberPath(text);
    } catch (const Error&) {
        session.player.seek(session.player.timeline().lastStep());
        Path path = session.player.simulation().numberPath(text);
        session.player.seek(0);
        return path;
    }
}

void printTrace(host::Session& session, const RunOptions& options, const Duration& duration) {
    const host::Simulation& simulation = session.player.simulation();
    text::CsvRow header{"time"};
    std::vector<Path> paths;
    for (const std::string& text : options.trace) {
        inOption(options.scene.scene, "--trace", text,
                 [&] { paths.push_back(pathToTrace(session, text)); });
        header.emplace_back(text);
    }

    const auto printRow = [&] {
        text::CsvRow row{simulation.world().time()};
        for (const Path& path : paths) {
            row.emplace_back(simulation.sample(path));
        }
        printCsv(row);
    };
    printCsv(header);
    printRow();
    simulate(session, duration, printRow);
}

} // namespace

int run(const RunOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    session.document.checkOutput(options.saveRun);
    printTrace(session, options, options.duration);
    if (!options.saveRun.empty()) {
        session.document.saveRun(options.saveRun, session.player);
    }
    return 0;
}

int replay(const RunOptions& options) {
    host::Session session;
    session.player.setExecution({.threads = options.scene.threads});
    const std::uint64_t hash = session.openRun(options.scene.scene);
    const std::uint64_t steps = session.player.timeline().lastStep();
    session.player.seek(0);
    printTrace(session, options, {.steps = steps});
    // Commands may follow the last step.
    session.player.seek(steps);
    if (session.player.world().hash() != hash) {
        throw Stopped(fmt::format("{}: the run ends with the hash {}, and not {} as it was saved; "
                                  "the scene or the engine has changed",
                                  options.scene.scene, session.player.world().hash(), hash));
    }
    return 0;
}

} // namespace fulcrum::cli
