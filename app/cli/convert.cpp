#include "cli/commands.hpp"

namespace fulcrum::cli {

int convert(const ConvertOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    simulate(session, Duration{});
    session.save(options.output);
    return 0;
}

} // namespace fulcrum::cli
