#include "ui/dialogs/dialogs.hpp"
#include "ui/fields/row.hpp"
#include "ui/panels/panels.hpp"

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

struct SceneListState {
    std::vector<std::filesystem::path> examples =
        platform::filesIn(platform::assetsFolder(), ".json");
    std::string search{};
    std::uint64_t listedScene = 0; ///< the document's openCount when the list last scrolled to it
};

std::string exampleTitle(const std::filesystem::path& file) {
    std::string title = labelOf(file.stem().string());
    std::ranges::replace(title, '-', ' ');
    return title;
}

std::vector<std::filesystem::path> matchingExamples(std::vector<std::filesystem::path> found,
                                                    std::string_view search) {
    std::ranges::sort(found);
    std::erase_if(found, [&](const std::filesystem::path& file) {
        return !matches(exampleTitle(file), search) && !matches(file.stem().string(), search) &&
               !matches("Examples", search);
    });
    return found;
}

/// The list scrolls to a scene once, when it is opened.
void revealIfNew(const Context& context, SceneListState& state) {
    const std::uint64_t openCount = context.document.openCount();
    if (std::exchange(state.listedScene, openCount) != openCount) {
        revealItem();
    }
}

void exampleRows(Context& context, SceneListState& state,
                 const std::vector<std::filesystem::path>& files) {
    const WithId scope("examples");
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (i == 0) {
            groupTitle("Built with the mouse");
        }
        const WithId id(i);
        const bool current = files[i] == context.document.source().key;
        if (listRow({.text = exampleTitle(files[i]), .selected = current})) {
            requestScene(context, files[i].string());
        }
        landmark("example " + files[i].stem().string());
        if (current) {
            revealIfNew(context, state);
        }
    }
}

void drawSceneList(Context& context, SceneListState& state) {
    host::Session& session = context.session;
    if (context.focusSearch) {
        focusNextItem();
    }
    const bool entered = searchBox("scenes", state.search, "Search scenes");
    landmark("search");
    const auto found = groupedScenes(session.catalogue.scenes(), state.search);
    const auto examples = matchingExamples(state.examples, state.search);
    if (entered && !(found.empty() && examples.empty())) {
        requestScene(context, found.empty() ? examples.front().string() : found.front()->name);
        state.search.clear();
    }
    actionButton(context, "new", std::string(icon::add) + "  New scene",
                 {.size = {ImGui::GetContentRegionAvail().x, 0}});
    scrolling("list", [&] {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        exampleRows(context, state, examples);
        for (std::size_t i = 0; i < found.size(); ++i) {
            const host::SceneEntry& scene = *found[i];
            if (i == 0 || scene.group != found[i - 1]->group) {
                groupTitle(scene.group);
            }
            const WithId id(i);
            const bool current = scene.name == session.document.source().key;
            if (listRow({.text = scene.title, .selected = current})) {
                requestScene(context, scene.name);
            }
            landmark("scene " + scene.name);
            tooltip(scene.title, scene.hint);
            if (current) {
                revealIfNew(context, state);
            }
        }
        if (examples.empty() && found.empty()) {
            paragraph(state.search.empty() ? "No scenes were found." : "No scene matches.",
                      theme().dim);
        }
        ImGui::PopStyleVar();
    });
}

} // namespace

Panel sceneList() { return withState(drawSceneList); }

} // namespace fulcrum::ui
