#include "host/document/session.hpp"

namespace fulcrum::host {

void Session::open(const std::string& scene, const ImportChoices& choices) {
    if (scene.ends_with(".run") && choices == ImportChoices{}) {
        openRun(scene);
    } else {
        open(openSource(catalogue, scene, choices), std::nullopt);
    }
}

void Session::open(Source source, std::optional<Edits> edits) {
    std::vector<Path> given = source.loaded ? source.loaded->idle : std::vector<Path>{};
    document.open(std::move(source), std::move(edits));
    player.open(document.origin(), std::move(given));
    history.clear();
}

void Session::create() {
    open(Source{.name = "untitled", .title = "Untitled"}, Edits{});
    player.setPaused(true);
}

void Session::page(int direction) {
    const std::vector<SceneEntry> scenes = catalogue.scenes();
    const auto count = std::ssize(scenes);
    auto at = std::ranges::find(scenes, document.source().key, &SceneEntry::name) - scenes.begin();
    if (at == count && direction > 0) {
        at = -1;
    }
    for (std::ptrdiff_t tried = 0; tried < count; ++tried) {
        at = (at + direction + count) % count;
        if (document.notices.attempt([&] { open(scenes[static_cast<std::size_t>(at)].name); })) {
            return;
        }
    }
}

std::uint64_t Session::openRun(const std::filesystem::path& file) {
    SavedRun run = readRun(file);
    text::within(file.string() + ": scene", [&] {
        Source source{.name = file.stem().string(), .title = file.stem().string()};
        if (!run.sceneText.empty()) {
            source = sourceOfText(catalogue, run.sceneText, source.name);
        } else if (!run.scene.empty()) {
            const bool isPath = run.scene.find('/') != std::string::npos;
            const std::string scene =
                isPath ? (file.parent_path() / run.scene).string() : run.scene;
            if (!catalogue.find(scene) && platform::namesLibrary(scene)) {
                throw Error("a run cannot load a library by its path");
            }
            source = openSource(catalogue, scene, run.choices);
        }
        source.run = file;
        source.tuningKey.clear(); // the run's values must not take the place of the user's
        open(std::move(source), std::move(run.changes));
    });
    player.play(std::move(run.commands), run.steps, run.time);
    player.replayTo(0);
    if (run.finalChanges) {
        document.setEdits(std::move(*run.finalChanges));
        document.markClean();
        player.setSetup(document.start().setup());
    }
    return run.hash;
}

void Session::follow(Document::Reload reload) {
    if (reload != Document::Reload::None) {
        player.begin(document.origin());
    }
    if (reload == Document::Reload::Replaced) {
        history.clear();
    }
}

std::vector<Notice> Session::takeNotices() {
    std::vector<Notice> all = catalogue.notices.take();
    for (std::string& warning : player.takeIdleWarnings()) {
        all.push_back({Notice::Level::Warning, std::move(warning)});
    }
    std::ranges::move(document.notices.take(), std::back_inserter(all));
    std::ranges::move(player.notices.take(), std::back_inserter(all));
    return all;
}

} // namespace fulcrum::host
