#include "ui/shell/window.hpp"
#include "cli/commands.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

using Level = host::Notice::Level;

/// A file that cannot be read is put aside, not written over.
ui::Settings settingsOrDefaults(const std::filesystem::path& file,
                                std::vector<host::Notice>& notices) {
    try {
        return ui::loadSettings(file);
    } catch (const Error& error) {
        const std::string aside = file.string() + ".bad";
        std::error_code failure;
        std::filesystem::rename(file, aside, failure);
        notices.push_back(
            {Level::Warning,
             failure ? error.what() : fmt::format("{}. It is now {}.", error.what(), aside)});
        return {};
    }
}

/// The scene of the last sitting, or else the first that works.
void openLastScene(host::Session& session, const std::string& last,
                   std::vector<host::Notice>& notices) {
    try {
        if (!last.empty()) {
            session.open(last);
            return;
        }
    } catch (const Error& error) {
        notices.push_back({Level::Warning, error.what()});
    }
    session.next();
}

struct WindowParts {
    host::Session session{};
    std::optional<ui::Graphics> graphics{};
    std::optional<ui::Testbed> testbed{};
};

void openWindow(const WindowOptions& options) {
    std::vector<host::Notice> notices;
    const std::filesystem::path settingsPath = ui::settingsFile();
    const ui::Settings settings = settingsOrDefaults(settingsPath, notices);

    const auto parts = std::make_shared<WindowParts>();
    host::Session& session = parts->session;
    session.document.setTunings(settings.tunings);
    SceneOptions scene = options.scene;
    if (scene.scene.empty()) {
        session.player.setExecution({.threads = scene.threads});
        openLastScene(session, settings.scene, notices);
        scene.scene = scene.set.empty() && scene.at.empty() ? "" : session.document.source().key;
    }
    if (!scene.scene.empty()) {
        openScene(session, scene);
        session.document.markClean();
    }

    ui::Graphics& graphics = parts->graphics.emplace(ui::Graphics::Mode::Window, settings.window);
    ui::Testbed& testbed = parts->testbed.emplace(
        session, settings,
        std::filesystem::absolute(options.captures.empty() ? "captures" : options.captures));
    printNotices(notices);
    for (const host::Notice& notice : notices) {
        testbed.context().notify(notice.level, notice.text);
    }
    platform::leaveOwnConsole();
    ui::runWindow(graphics, testbed, settingsPath, parts);
}

} // namespace

int window(const WindowOptions& options) {
    try {
        openWindow(options);
    } catch (const std::exception& failure) {
        platform::showIfNoTerminal(failure.what());
        throw;
    }
    return 0;
}

} // namespace fulcrum::cli
