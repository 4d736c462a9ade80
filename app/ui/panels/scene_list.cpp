#include "host/places.hpp"
#include "ui/document.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/row.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

/// The scenes that match, with each group together, in the order that the groups first appear.
std::vector<const host::SceneEntry*> groupedScenes(const std::vector<host::SceneEntry>& scenes,
                                                   std::string_view search) {
    std::vector<const host::SceneEntry*> found;
    for (const host::SceneEntry& scene : scenes) {
        if (matches(scene.title, search) || matches(scene.name, search) ||
            matches(scene.group, search)) {
            found.push_back(&scene);
        }
    }
    std::ranges::stable_sort(found, {}, [&](const host::SceneEntry* scene) {
        return std::ranges::find(scenes, scene->group, &host::SceneEntry::group);
    });
    return found;
}

void groupTitle(std::string_view group) {
    const WithFont font(theme().small);
    const ImVec2 size{ImGui::GetContentRegionAvail().x, dp(24)};
    fitText(shifted(ImGui::GetCursorScreenPos(), 0, dp(2)), size, group.empty() ? "Other" : group,
            theme().dim);
    ImGui::Dummy(size);
}

/// The scene files that ship with the program.
struct ExampleFiles {
    std::vector<std::filesystem::path> all;

    ExampleFiles() {
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(host::assetsFolder(), failure), end;
             !failure && entry != end; entry.increment(failure)) {
            if (entry->path().extension() == ".json") {
                all.push_back(entry->path());
            }
        }
        std::ranges::sort(all);
    }
};

/// False if none matches.
bool exampleRows(Context& context, std::string_view search) {
    const WithId scope("examples");
    std::size_t count = 0;
    for (const std::filesystem::path& file : context.state<ExampleFiles>().all) {
        const std::string name = file.stem().string();
        if (!matches(name, search) && !matches("Examples", search)) {
            continue;
        }
        if (count == 0) {
            groupTitle("Examples, built with the mouse");
        }
        const WithId id(count++);
        if (listRow({.text = labelOf(name), .selected = file == context.session.source().key})) {
            requestScene(context, file);
        }
        landmark("example " + name);
    }
    return count > 0;
}

} // namespace

void sceneList(Context& context, PanelState& state) {
    host::Session& session = context.session;
    const auto open = [&](const host::SceneEntry& scene) { requestScene(context, scene.name); };
    if (context.focusSearch) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered = searchBox("scenes", state.sceneSearch, "Search scenes");
    landmark("search");
    const auto found = groupedScenes(session.catalogue().scenes(), state.sceneSearch);
    if (entered && !found.empty()) {
        open(*found.front());
        state.sceneSearch.clear();
    }
    actionButton(context, "new", std::string(icon::add) + "  New scene",
                 {.size = {ImGui::GetContentRegionAvail().x, 0}});
    scrolling("list", [&] {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        for (std::size_t i = 0; i < found.size(); ++i) {
            const host::SceneEntry& scene = *found[i];
            if (i == 0 || scene.group != found[i - 1]->group) {
                groupTitle(scene.group);
            }
            const WithId id(i);
            const bool current = scene.name == session.source().key;
            if (listRow({.text = scene.title, .selected = current})) {
                open(scene);
            }
            landmark("scene " + scene.name);
            tooltip(scene.title, scene.hint);
            if (current &&
                std::exchange(state.listedScene, session.openCount()) != session.openCount()) {
                revealItem();
            }
        }
        if (!exampleRows(context, state.sceneSearch) && found.empty()) {
            paragraph(state.sceneSearch.empty() ? "No scenes were found." : "No scene matches.",
                      theme().dim);
        }
        ImGui::PopStyleVar();
    });
}

} // namespace fulcrum::ui
