#include "host/plugins/catalogue.hpp"

#include "platform/files.hpp"

#include <algorithm>
#include <utility>

namespace fulcrum::host {

Catalogue::Catalogue(std::vector<std::filesystem::path> folders) : folders_(std::move(folders)) {
    scan(false);
}

std::vector<std::filesystem::path> Catalogue::defaultFolders() {
    std::vector<std::filesystem::path> folders = platform::foldersIn("FULCRUM_SCENES");
    if (const std::filesystem::path root = platform::installedAt(); !root.empty()) {
        folders.push_back(root / "lib/fulcrum/scenes");
    }
    return folders;
}

const std::vector<SceneEntry>& Catalogue::scenes() {
    if (!listed_) {
        for (auto& [name, slot] : slots_) {
            if (!slot.plugin && !load(slot)) {
                notices.fail(slot.failure);
            }
        }
        list();
    }
    return scenes_;
}

SharedPlugin Catalogue::find(std::string_view name) {
    const auto found = slots_.find(name);
    if (found == slots_.end()) {
        return {};
    }
    Slot& slot = found->second;
    if (!slot.plugin && !load(slot)) {
        throw Error(slot.failure);
    }
    return slot.plugin;
}

std::vector<std::string> Catalogue::names() const {
    std::vector<std::string> names;
    names.reserve(slots_.size());
    for (const auto& [name, slot] : slots_) {
        names.push_back(name);
    }
    return names;
}

std::vector<std::string> Catalogue::poll() {
    scan(true);
    std::vector<std::string> renewed;
    std::vector<std::string> gone;
    for (auto& [name, slot] : slots_) {
        if (!slot.watch.changed()) {
            continue;
        }
        if (std::error_code ignored; !std::filesystem::exists(slot.file, ignored)) {
            gone.push_back(name);
        } else if (load(slot)) {
            renewed.push_back(name);
        } else {
            notices.fail(slot.failure);
        }
    }
    for (const std::string& name : gone) {
        slots_.erase(name);
    }
    if (listed_ && !(renewed.empty() && gone.empty())) {
        list();
    }
    return renewed;
}

void Catalogue::scan(bool news) {
    for (const auto& folder : folders_) {
        for (const auto& file : platform::filesIn(folder, platform::libraryExtension)) {
            if (!slots_.contains(file.stem().string())) {
                slots_[file.stem().string()] = {.file = file,
                                                .watch = platform::FileWatch(file, news)};
            }
        }
    }
}

bool Catalogue::load(Slot& slot) {
    try {
        slot.plugin = std::make_shared<const PluginLibrary>(slot.file);
        return true;
    } catch (const Error& failure) {
        slot.failure = failure.what();
        return false;
    }
}

void Catalogue::list() {
    scenes_.clear();
    for (const auto& [name, slot] : slots_) {
        if (slot.plugin) {
            const sdk::Info& info = slot.plugin->hooks().info;
            scenes_.push_back({name, std::string(info.title.empty() ? name : info.title),
                               std::string(info.group), std::string(info.hint), info.order,
                               slot.plugin});
        }
    }
    std::ranges::stable_sort(scenes_, {}, &SceneEntry::order);
    listed_ = true;
}

} // namespace fulcrum::host
