#include "host/plugins/catalogue.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <utility>

namespace fulcrum::host {

Catalogue::Catalogue(std::vector<std::filesystem::path> folders) : folders_(std::move(folders)) {
    scan(false);
}

std::vector<std::filesystem::path> Catalogue::defaultFolders() {
    std::vector<std::filesystem::path> folders;
    if (const char* listed = std::getenv("FULCRUM_SCENES")) {
        std::istringstream stream(listed);
        for (std::string folder; std::getline(stream, folder, ':');) {
            if (!folder.empty()) {
                folders.emplace_back(folder);
            }
        }
    }
    std::error_code failure;
    const auto program = std::filesystem::read_symlink("/proc/self/exe", failure);
    if (!failure) {
        folders.push_back(program.parent_path().parent_path() / "lib" / "fulcrum" / "scenes");
    }
    return folders;
}

const std::vector<SceneEntry>& Catalogue::scenes() {
    if (!listed_) {
        for (auto& [name, slot] : slots_) {
            if (!slot.plugin && !load(slot)) {
                notices_.push_back({Notice::Level::Error, slot.failure});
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
            notices_.push_back({Notice::Level::Error, slot.failure});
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

std::vector<Notice> Catalogue::takeNotices() { return std::exchange(notices_, {}); }

void Catalogue::scan(bool news) {
    for (const auto& folder : folders_) {
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(folder, failure), end;
             !failure && entry != end; entry.increment(failure)) {
            const std::filesystem::path& file = entry->path();
            if (file.extension() == ".so" && !slots_.contains(file.stem().string())) {
                slots_[file.stem().string()] = {.file = file, .watch = FileWatch(file, news)};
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
