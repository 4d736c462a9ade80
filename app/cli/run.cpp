// `run` and `replay`, which print the same trace.
#include "cli/commands.hpp"
#include "cli/csv.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

/// In a saved run it may be of something that is added on the way.
Path pathToTrace(host::Session& session, const std::string& text) {
    try {
        return session.simulation().numberPath(text);
    } catch (const Error&) {
        session.seek(session.timeline().lastStep());
        Path path = session.simulation().numberPath(text);
        session.seek(0);
        return path;
    }
}

void printTrace(host::Session& session, const RunOptions& options, const Duration& duration) {
    const host::Simulation& simulation = session.simulation();
    std::vector<std::string> header{"time"};
    std::vector<Path> paths;
    for (const std::string& text : options.trace) {
        inOption(options.scene.scene, "--trace", text,
                 [&] { paths.push_back(pathToTrace(session, text)); });
        header.push_back(text);
    }

    std::vector<double> row;
    const auto printRow = [&] {
        row.assign(1, simulation.world().time());
        for (const Path& path : paths) {
            row.push_back(simulation.sample(path));
        }
        printCsvRow(row);
    };
    printCsvHeader(header);
    printRow();
    simulate(session, duration, printRow);
}

} // namespace

int run(const RunOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    session.checkOutput(options.saveRun);
    printTrace(session, options, options.duration);
    if (!options.saveRun.empty()) {
        session.saveRun(options.saveRun);
    }
    return 0;
}

int replay(const RunOptions& options) {
    host::Session session;
    session.setExecution({.threads = options.scene.threads});
    const std::uint64_t hash = session.openRun(options.scene.scene);
    const std::uint64_t steps = session.timeline().lastStep();
    session.seek(0);
    printTrace(session, options, {.steps = steps});
    // Commands may follow the last step.
    session.seek(steps);
    if (session.world().hash() != hash) {
        throw Stopped(fmt::format("{}: the run ends with the hash {}, and not {} as it was saved; "
                                  "the scene or the engine has changed",
                                  options.scene.scene, session.world().hash(), hash));
    }
    return 0;
}

} // namespace fulcrum::cli
