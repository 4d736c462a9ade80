#include "cli/commands.hpp"
#include "cli/csv.hpp"

namespace fulcrum::cli {

int run(const RunOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    const host::Simulation& simulation = session.simulation();

    std::vector<std::string> header{"time"};
    std::vector<Path> paths;
    for (const std::string& text : options.trace) {
        inOption(options.scene.scene, "--trace", text,
                 [&] { paths.push_back(simulation.numberPath(text)); });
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
    simulate(session, options.duration, printRow);
    return 0;
}

} // namespace fulcrum::cli
