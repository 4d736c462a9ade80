#include "cli/commands.hpp"
#include "host/document/exporting.hpp"

namespace fulcrum::cli {
namespace {

std::optional<Compound> thingsNamed(const World& world, const ExportCommandOptions& options) {
    Compound chosen;
    for (const std::string& name : options.only) {
        inOption(options.scene.scene, "--only", name, [&] {
            const Subject subject = parsePath(world, name + ".name").subject;
            if (const auto* body = std::get_if<BodyId>(&subject)) {
                chosen.bodies.push_back(*body);
            } else if (const auto* joint = std::get_if<JointId>(&subject)) {
                chosen.joints.push_back(*joint);
            } else {
                throw Error("it is not a body or a joint");
            }
        });
    }
    return options.only.empty() ? std::nullopt : std::optional(chosen);
}

std::string changesTable(const host::Session& session, const ExportCommandOptions& options) {
    if (options.since.empty()) {
        return changesText(host::changesSinceOpening(session.document),
                           host::formatOf(session.document.source()));
    }
    host::Session original;
    original.open(options.since.string(), options.scene.layout);
    original.document.checkOutput(options.output);
    const SceneFormat format = host::formatOf(original.document.source());
    return changesText(
        changesBetween(original.player.world(), session.document.start().world(), format), format);
}

} // namespace

int exportTo(const ExportCommandOptions& options) {
    const bool changes = options.target == "changes";
    std::optional<ExportTarget> target;
    if (!changes) {
        inOption(options.scene.scene, "--to", options.target,
                 [&] { target = exportTargetNamed(options.target); });
    }
    if (changes ? !options.only.empty() : !options.since.empty()) {
        throw Error(changes ? "--only does not go with --to changes"
                            : "--since needs --to changes");
    }
    SceneOptions scene = options.scene;
    if (!options.since.empty()) {
        scene.layout.clear(); // it is the original's
    }
    host::Session session;
    openScene(session, scene);
    simulate(session, Duration{});
    const Exported exported =
        changes
            ? Exported{changesTable(session, options)}
            : host::exportSession(session, *target, thingsNamed(session.player.world(), options),
                                  options.output.parent_path());
    if (options.output.empty()) {
        std::fputs(text::printableLines(exported.text).c_str(), stdout);
    } else {
        session.document.writeOutput(options.output, exported.text, host::outputKindOf(target));
    }
    const bool inView = options.output.empty() && platform::isTerminal(stdout);
    if (!inView || target == ExportTarget::Rube) { // an imported file goes back without them
        for (const std::string& note : exported.notes) {
            platform::printMessage("note: " + note);
        }
    }
    return 0;
}

} // namespace fulcrum::cli
