#include "host/document/tuning.hpp"

#include <algorithm>
#include <set>

namespace fulcrum::host {
namespace {

/// Among changes of one class, the last of each path is all that counts.
enum class ChangeClass : std::uint8_t { Value, Drag, Repeat, Once };

ChangeClass classOf(const Tuned& tuned) {
    const std::string& path = tuned.path;
    if (path.starts_with("move:") || path.starts_with("shapes:")) {
        return ChangeClass::Drag;
    }
    // What these set depends on the values before them: a stiffness, on the masses.
    if (path.starts_with("world.scale") || path.starts_with("setup:") ||
        path.ends_with(".stiffness")) {
        return ChangeClass::Repeat;
    }
    // These alter what the paths before them mean or allow, so nothing is moved across one.
    const bool bars = tuned.isEdit() || path.ends_with(".name") || path.ends_with(".kind") ||
                      path.ends_with(".bodyA") || path.ends_with(".bodyB");
    return bars ? ChangeClass::Once : ChangeClass::Value;
}

} // namespace

void rememberAll(Tuning& tuning, const Tuning& changes) {
    if (changes.empty()) {
        return;
    }
    const ChangeClass first = classOf(changes.front());
    const auto differs = [&](const Tuned& tuned) {
        return classOf(tuned) != first ||
               (first == ChangeClass::Repeat && tuned.path != changes.front().path);
    };
    if (first != ChangeClass::Once && std::ranges::none_of(changes, differs)) {
        std::set<std::string_view> paths;
        for (const Tuned& change : changes) {
            paths.insert(change.path);
        }
        const auto alike = std::find_if(tuning.rbegin(), tuning.rend(), differs).base();
        tuning.erase(std::remove_if(alike, tuning.end(),
                                    [&](const Tuned& old) { return paths.contains(old.path); }),
                     tuning.end());
    }
    tuning.insert(tuning.end(), changes.begin(), changes.end());
}

void remember(Tuning& tuning, Tuned tuned) { rememberAll(tuning, {std::move(tuned)}); }

Tunings mergedTunings(Tunings before, Tunings mine, Tunings theirs) {
    for (const auto& [scene, tuning] : before) {
        mine.try_emplace(scene);
    }
    for (const auto& [scene, now] : mine) {
        const Tuning& old = before[scene];
        Tuning& merged = theirs[scene];
        if (merged == old) {
            merged = now;
            continue;
        }
        std::erase_if(merged, [&](const Tuned& tuned) {
            return std::ranges::count(old, tuned) > 0 && std::ranges::count(now, tuned) == 0;
        });
        for (const Tuned& tuned : now) {
            if (std::ranges::count(old, tuned) == 0) {
                remember(merged, tuned);
            }
        }
    }
    std::erase_if(theirs, [](const auto& entry) { return entry.second.empty(); });
    return theirs;
}

} // namespace fulcrum::host
