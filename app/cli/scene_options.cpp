#include "cli/scene_options.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

struct TimedEdit {
    std::string text{};
    double time = 0;
    std::string assignment{};
};

TimedEdit parseTimedEdit(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos || text.find('=') < colon) {
        throw Error("it is not of the form SECONDS:PATH=VALUE");
    }
    return {text, parseTime(text.substr(0, colon)), text.substr(colon + 1)};
}

/// Tries the edits on a copy, so that a bad one is refused before any output.
void rehearse(const host::Session& session, const std::string& scene,
              std::vector<TimedEdit> edits) {
    const double timeStep = session.player.world().def().timeStep;
    std::ranges::stable_sort(edits, {}, [&](const TimedEdit& edit) {
        return std::ceil((edit.time - host::timeTolerance) / timeStep);
    });
    host::Simulation trial = session.player.simulation();
    for (const TimedEdit& edit : edits) {
        inOption(scene, "--at", edit.text,
                 [&] { trial.apply(trial.parseAssignment(edit.assignment)); });
    }
}

} // namespace

void inOption(std::string_view scene, std::string_view option, std::string_view value,
              const std::function<void()>& action) {
    text::within(fmt::format("{}: {} {}", scene, option, value), action);
}

std::vector<Setting> settingsOf(const SceneOptions& options) {
    std::vector<Setting> settings;
    settings.reserve(options.set.size());
    for (const std::string& assignment : options.set) {
        settings.push_back({"--set", assignment});
    }
    return settings;
}

void applySettings(host::Session& session, std::string_view scene, std::vector<Setting> settings) {
    if (const auto code = session.document.source().code) {
        std::ranges::stable_partition(settings, [&](const Setting& each) {
            const auto* parameter =
                code->find(each.assignment.substr(0, each.assignment.find('=')));
            return parameter != nullptr && parameter->rebuild;
        });
    }
    for (const Setting& each : settings) {
        inOption(scene, each.option, each.assignment,
                 [&] { session.editor.assign(each.assignment); });
    }
}

double parseTime(std::string_view text) {
    const double time = parseQuantity(text, "s");
    if (!(time >= 0) || !std::isfinite(time)) {
        throw Error(fmt::format("the time must be finite, and 0 or more, not {}", time));
    }
    return time;
}

void Destination::check(const host::Session& session) const {
    const host::Source& source = session.document.source();
    if (!inPlace) {
        session.document.checkOutput(file);
    } else if (!source.loaded || !source.run.empty()) {
        throw Error(
            fmt::format("{}: --in-place needs a scene file, or a file to import", source.name));
    } else if (!file.empty() && !platform::sameFile(file, source.file)) {
        throw Error("--in-place writes the scene's own file, so -o cannot name another");
    }
}

void Destination::save(host::Session& session) const {
    check(session);
    if (inPlace) {
        session.document.saveInPlace(session.player.simulation());
    } else if (!file.empty()) {
        session.document.saveMoment(file, session.player.simulation());
    }
    printNotices(session.takeNotices());
}

void openScene(host::Session& session, const SceneOptions& options) {
    session.player.setExecution({.threads = options.threads});
    session.open(options.scene, options.choices);
    applySettings(session, options.scene, settingsOf(options));
    std::vector<TimedEdit> edits;
    for (const std::string& text : options.at) {
        inOption(options.scene, "--at", text, [&] {
            const TimedEdit& edit = edits.emplace_back(parseTimedEdit(text));
            session.player.schedule(edit.time, edit.assignment);
        });
    }
    if (!edits.empty()) {
        rehearse(session, options.scene, std::move(edits));
    }
}

void simulate(host::Session& session, const Duration& duration,
              const std::function<void()>& afterEachStep) {
    session.player.setSnapshotBudget(0);
    printNotices(session.takeNotices());
    const std::vector<std::string> early = session.player.world().warnings();
    for (const std::string& warning : early) {
        platform::printMessage("warning: " + warning);
    }
    while (!duration.over(session.player.world())) {
        session.player.stepOrThrow();
        printNotices(session.takeNotices());
        if (afterEachStep) {
            afterEachStep();
        }
    }
    for (const std::string& warning : session.player.world().warnings()) {
        if (std::ranges::find(early, warning) == early.end()) {
            platform::printMessage("warning: " + warning);
        }
    }
}

void printNotices(const std::vector<host::Notice>& notices) {
    for (const host::Notice& notice : notices) {
        if (notice.level != host::Notice::Level::Info) {
            platform::printMessage("warning: " + notice.text);
        }
    }
}

} // namespace fulcrum::cli
