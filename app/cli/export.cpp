#include "cli/commands.hpp"
#include "host/document/exporting.hpp"

#include <fmt/core.h>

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

/// Those of the original, which a copy remembers.
host::ImportChoices choicesFor(const host::Session& copy, const ExportCommandOptions& options) {
    const std::optional<host::Level>& level = copy.document.source().level;
    return level && options.scene.choices == host::ImportChoices{} ? level->choices
                                                                   : options.scene.choices;
}

void exportToSource(const host::Session& session, const ExportCommandOptions& options) {
    host::Session original;
    if (!options.since.empty()) {
        original.open(options.since.string(), choicesFor(session, options));
    }
    const host::Source& source = (options.since.empty() ? session : original).document.source();
    if (!source.level) {
        throw Error(
            fmt::format("{}: --to source needs a Godot, Tiled, GDevelop or R.U.B.E. file, as the "
                        "scene or after --since",
                        options.since.empty() ? options.scene.scene : options.since.string()));
    }
    const host::Level& level = *source.level;
    const host::WriteBack plan = host::planWriteBack(level, session.document.start().world());
    if (options.inPlace && !options.output.empty() &&
        !platform::sameFile(options.output, level.file)) {
        throw Error("--in-place writes the level's own file, so -o cannot name another");
    }
    if (options.inPlace) {
        host::writeBack(level, plan);
    } else if (options.output.empty()) {
        const std::string text =
            platform::isTerminal(stdout) ? text::printableLines(plan.after.text) : plan.after.text;
        std::fwrite(text.data(), 1, text.size(), stdout);
    } else {
        original.document.checkOutput(options.output);
        session.document.writeOutput(options.output, plan.after.text);
    }
    for (const std::string& note : plan.after.notes) {
        platform::printMessage("note: " + note);
    }
}

std::string changesTable(const host::Session& session, const ExportCommandOptions& options) {
    if (options.since.empty()) {
        return changesText(host::changesSinceOpening(session.document),
                           host::formatOf(session.document.source()));
    }
    host::Session original;
    original.open(options.since.string(), choicesFor(session, options));
    original.document.checkOutput(options.output);
    const SceneFormat format = host::formatOf(original.document.source());
    return changesText(
        changesBetween(original.player.world(), session.document.start().world(), format), format);
}

} // namespace

int exportTo(const ExportCommandOptions& options) {
    const bool changes = options.target == "changes";
    const bool toSource = options.target == "source";
    std::optional<ExportTarget> target;
    if (!changes && !toSource) {
        inOption(options.scene.scene, "--to", options.target,
                 [&] { target = exportTargetNamed(options.target); });
    }
    if (target ? !options.since.empty() : !options.only.empty()) {
        throw Error(target ? "--since needs --to changes or --to source"
                           : "--only does not go with --to " + options.target);
    }
    if (options.inPlace && !toSource) {
        throw Error("--in-place needs --to source");
    }
    SceneOptions scene = options.scene;
    if (!options.since.empty()) {
        scene.choices = {}; // they are the original's
    }
    host::Session session;
    openScene(session, scene);
    simulate(session, Duration{});
    if (toSource) {
        exportToSource(session, options);
        return 0;
    }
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
