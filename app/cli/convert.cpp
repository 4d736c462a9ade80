#include "cli/commands.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

void convertInPlace(const host::Session& session, const ConvertOptions& options) {
    const std::filesystem::path& file = session.document.source().file;
    if (!session.document.source().loaded || !session.document.source().run.empty()) {
        throw Error(fmt::format("{}: --in-place needs a scene file, or a file to import",
                                options.scene.scene));
    }
    if (!options.output.empty() && !platform::sameFile(options.output, file)) {
        throw Error("--in-place writes the scene's own file, so -o cannot name another");
    }
    const host::SceneText saved =
        host::simulationText(session.document.source(), session.document.start());
    const std::filesystem::path backup = host::keepBackup(file);
    writeFileAtomically(file, saved.text);
    if (saved.rewritten) {
        printNotices({{host::Notice::Level::Warning,
                       "the comments and unknown keys are only in " + backup.string()}});
    }
}

} // namespace

int convert(const ConvertOptions& options) {
    if (options.output.empty() && !options.inPlace) {
        throw Error("--output is required, or else --in-place (see --help)");
    }
    host::Session session;
    openScene(session, options.scene);
    simulate(session, Duration{});
    if (options.inPlace) {
        convertInPlace(session, options);
    } else {
        session.document.saveMoment(options.output, session.player.simulation());
        printNotices(session.takeNotices());
    }
    return 0;
}

} // namespace fulcrum::cli
