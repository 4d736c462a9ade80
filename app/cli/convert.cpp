#include "cli/commands.hpp"

namespace fulcrum::cli {

int convert(const ConvertOptions& options) {
    if (options.output.file.empty() && !options.output.inPlace) {
        throw Error("--output is required, or else --in-place (see --help)");
    }
    host::Session session;
    openScene(session, options.scene);
    simulate(session, Duration{});
    options.output.save(session);
    return 0;
}

} // namespace fulcrum::cli
