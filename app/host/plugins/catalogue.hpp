#pragma once

#include "host/plugins/notice.hpp"
#include "host/plugins/plugin_library.hpp"
#include "platform/file_watch.hpp"

#include <map>
#include <vector>

namespace fulcrum::host {

struct SceneEntry {
    std::string name{};
    std::string title{};
    std::string group{};
    std::string hint{};
    int order = 0;
    SharedPlugin plugin{};
};

/// The scene plugins in some folders. Of two with one name, the earlier folder's is taken.
class Catalogue {
public:
    explicit Catalogue(std::vector<std::filesystem::path> folders = defaultFolders());

    /// Those in FULCRUM_SCENES, separated by colons, then the program's own.
    static std::vector<std::filesystem::path> defaultFolders();

    /// In the order of Next and Prev. The first call loads every plugin.
    const std::vector<SceneEntry>& scenes();
    /// Loads that plugin alone. Null if there is none; throws Error if it is there but unusable.
    SharedPlugin find(std::string_view name);
    [[nodiscard]] std::vector<std::string> names() const;

    /// Takes in plugins that were added, rebuilt or removed. One that no longer loads keeps its
    /// last good code. Returns the names of those that have new code.
    std::vector<std::string> poll();

    Notices notices; ///< what has gone wrong in loading

private:
    struct Slot {
        std::filesystem::path file{};
        platform::FileWatch watch{};
        SharedPlugin plugin{};
        std::string failure{};
    };

    void scan(bool news);
    static bool load(Slot& slot);
    void list();

    std::vector<std::filesystem::path> folders_;
    std::map<std::string, Slot, std::less<>> slots_;
    std::vector<SceneEntry> scenes_;
    bool listed_ = false;
};

} // namespace fulcrum::host
