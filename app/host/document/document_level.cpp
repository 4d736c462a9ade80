// A scene follows the level that it came from.
#include "host/document/document.hpp"

#include <fmt/core.h>

namespace fulcrum::host {

void Document::watchLevel(bool news) {
    levelWatches_.clear();
    if (source_.level && source_.level->scene) {
        for (const std::filesystem::path& file : source_.level->files()) {
            levelWatches_.emplace_back(file, news);
        }
    }
}

bool Document::levelTouched() {
    return std::ranges::count_if(levelWatches_, &platform::FileWatch::changed) > 0 &&
           source_.level->changedOnDisk();
}

Document::Reload Document::resolveChangeOfLevel(Catalogue& catalogue, bool reloads) {
    levelChanged_ = false;
    return reloads ? reloadLevel(catalogue, false) : Reload::None;
}

/// The scene becomes the new level with all that has been done to the old one, and keeps its home.
/// If that work is `precious` and would not all be kept, the user is asked instead.
Document::Reload Document::reloadLevel(Catalogue& catalogue, bool precious) {
    const Level level = *source_.level;
    Edits edits = level.changes;
    std::ranges::copy_if(edits_, std::back_inserter(edits), changesWorld);
    edits.emplace_back(NamedCommand{SetSetup{setupText(start(), start().setup())}});
    try {
        Source fresh = openSource(catalogue, level.file.string(), level.choices);
        if (precious && !(level.retraceable && setAside_.empty() && allFit(fresh, edits))) {
            levelChanged_ = true;
            return Reload::None;
        }
        fresh.lostText = source_.lostText ||
                         (source_.typedText &&
                          *source_.typedText != sceneText(opened(), source_.loaded->sections));
        fresh.file = fresh.home = source_.home;
        fresh.homeDigest = source_.homeDigest;
        fresh.key = source_.key;
        fresh.title = fresh.name = source_.name;
        fresh.tuningKey.clear();
        build(std::move(fresh), std::move(edits));
    } catch (const Error& failure) {
        notices.fail(failure.what());
        return Reload::None;
    }
    builtFrom_ = RunSource{level.file.string(), level.choices};
    savedEdits_ = edits_;
    setAside_.clear();
    markUnsaved();
    watchLevel();
    notices.inform(
        fmt::format("Reloaded {}, with your changes on top", level.file.filename().string()));
    return Reload::Replaced;
}

} // namespace fulcrum::host
