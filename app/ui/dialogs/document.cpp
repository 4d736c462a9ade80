#include "ui/dialogs/document.hpp"

#include "platform/places.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/dialogs/import_report.hpp"
#include "ui/fields/setup_dialogs.hpp"
#include "ui/widgets/dialog.hpp"
#include "ui/widgets/menu.hpp"

#include <SDL_scancode.h>
#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

struct DocumentWatch {
    std::uint64_t openCount = 0;
};

void noteRecent(Context& context) {
    const host::Source& source = context.session.source();
    std::vector<std::string>& recent = context.settings.recent;
    if (!source.file.empty()) {
        std::erase(recent, source.key);
        recent.insert(recent.begin(), source.key);
        recent.resize(std::min(recent.size(), mostRecentFiles));
    }
}

void noteView(Context& context, bool chosen) {
    std::vector<Path> plots;
    for (const auto& series : context.plots.series()) {
        plots.push_back(series.path);
    }
    const render::Camera& camera = context.view.camera;
    Bounds view;
    view.include(camera.toWorld(context.view.room.min));
    view.include(camera.toWorld(context.view.room.max));
    context.session.keepView(plots, context.view.followed(), view, chosen);
}

void openOnThisView(Context& context) {
    context.session.edit("View", [&] { noteView(context, true); });
    context.notify(host::Notice::Level::Info,
                   "The scene opens on this view, and Home returns to it.");
}

void askWhereToSave(Context& context, const std::function<void()>& then = {});
void askToReplace(Context& context, const std::function<void()>& then);

void saveSceneTo(Context& context, const std::filesystem::path& file,
                 const std::function<void()>& then,
                 host::IfChanged ifChanged = host::IfChanged::Refuse) {
    noteView(context, false);
    try {
        context.session.saveAs(file, ifChanged);
    } catch (const host::ChangedOnDisk&) {
        askToReplace(context, then);
        return;
    }
    noteRecent(context);
    context.notify(host::Notice::Level::Info, "Saved " + shortPath(file));
    if (then) {
        context.defer(then);
    }
}

void askToReplace(Context& context, const std::function<void()>& then) {
    const auto content = [&context, then] {
        paragraph("Another program has changed the file since it was opened or saved here. "
                  "Replacing it loses those changes.",
                  theme().text);
        const auto answer = dialogButtons(context, {"Replace", "Cancel", "Save as…"});
        if (answer == 0) {
            context.defer([&context, then] {
                saveSceneTo(context, context.session.source().home, then, host::IfChanged::Replace);
            });
        } else if (answer == 2) {
            context.defer([&context, then] { askWhereToSave(context, then); });
        }
        return answer.has_value();
    };
    closeDialog(context, "file");
    showDialog(context, {.name = "replace",
                         .title = context.session.source().name + " has changed on disk",
                         .content = content});
}

void askWhereToSave(Context& context, const std::function<void()>& then) {
    const host::Source& source = context.session.source();
    const std::string name =
        source.name + (source.imported() && source.home.empty() ? "-fulcrum.json" : ".json");
    const std::filesystem::path beside = source.home.empty() ? source.key : source.home.string();
    chooseFile(context, {.title = "Save the scene",
                         .verb = "Save",
                         .saves = true,
                         .suggested = beside.parent_path() / name,
                         .chosen = [&context, then](const std::filesystem::path& file) {
                             saveSceneTo(context, file, then);
                         }});
}

/// An example that ships with the program is saved as a copy.
void saveDocument(Context& context, const std::function<void()>& then = {}) {
    const std::filesystem::path home = context.session.source().home;
    if (home.empty() || home.parent_path() == host::assetsFolder()) {
        askWhereToSave(context, then);
        return;
    }
    try {
        saveSceneTo(context, home, then);
    } catch (const Error& failure) {
        throw Error(fmt::format("{}. Your work is still here: try Save as.", failure.what()));
    }
}

void askWhatToOpen(Context& context) {
    chooseFile(context, {.title = "Open a scene, a GDevelop project or a R.U.B.E. export",
                         .chosen = [&context](const std::filesystem::path& file) {
                             leaveScene(context, [&context, file] { context.session.open(file); });
                         }});
}

void askAboutChangeOnDisk(Context& context) {
    const auto content = [&context] {
        paragraph("Another program has changed the file, and you have edits that are not saved.",
                  theme().text);
        if (const auto answer = dialogButtons(context, {"Reload it", "Keep mine"})) {
            context.defer([&context, answer] { context.session.resolveChangeOnDisk(answer == 0); });
        }
        return !context.session.changedOnDisk();
    };
    showDialog(context, {.name = "changed",
                         .title = context.session.source().name + " has changed on disk",
                         .modal = false,
                         .content = content});
}

void askAboutSetAside(Context& context, const std::function<void()>& leave) {
    const auto content = [&context, leave] {
        paragraph("They were never saved, and are lost if you go on.", theme().text);
        const auto answer = dialogButtons(context, {"Don't save", "Cancel", "Bring back"});
        if (answer == 0) {
            context.defer(leave);
        } else if (answer == 2) {
            context.defer([&context] { context.session.bringBack(); });
        }
        return answer.has_value();
    };
    showDialog(context, {.name = "unsaved",
                         .title = "Bring back the changes that Reset took away?",
                         .content = content});
}

void greetScene(Context& context) {
    noteRecent(context);
    for (const Path& path : context.session.setup().plots) {
        if (context.session.simulation().exists(path) && !context.plots.shows(path)) {
            context.plots.toggle(context.session, path);
        }
    }
    if (context.session.source().imported()) {
        showImportReport(context);
    }
}

// clang-format off
constexpr auto fileActions = std::to_array<Action>({
    {"new", "New scene", "Ctrl+N", withControl(SDL_SCANCODE_N),
     [](Context& c) { leaveScene(c, [&c] { c.session.create(); }); }},
    {"open", "Open…", "Ctrl+O", withControl(SDL_SCANCODE_O), askWhatToOpen},
    {"save", "Save", "Ctrl+S", withControl(SDL_SCANCODE_S), [](Context& c) { saveDocument(c); }},
    {"save as", "Save as…", "Ctrl+Shift+S", withControl(SDL_SCANCODE_S, true),
     [](Context& c) { askWhereToSave(c); }},
    {"start here", "Make this moment the start", {}, {},
     [](Context& c) { c.session.startFromHere(); }, false,
     [](const Context& c) { return c.world().stepCount() > 0; }},
    {"keep view", "Make this view the scene's own", {}, {}, openOnThisView},
    {"hint", "Write the scene's hint…", {}, {}, askForHint},
    {"import report", "Import report", {}, {}, showImportReport, false,
     [](const Context& c) { return c.session.source().imported(); }},
});
// clang-format on

} // namespace

std::span<const Action> documentActions() { return fileActions; }

void documentMenu(Context& context) {
    for (const char* name : {"new", "open", "save", "save as"}) {
        actionRow(context, name);
    }
    menuRule();
    actionRow(context, "start here");
    actionRow(context, "keep view");
    actionRow(context, "hint");
    if (context.session.source().imported()) {
        actionRow(context, "import report");
    }
    menuRule();
}

void recentMenu(Context& context) {
    for (const std::filesystem::path file : context.settings.recent) {
        if (menuRow(file.filename().string(), file.parent_path().filename().string())) {
            requestScene(context, file);
            if (std::error_code unread; !std::filesystem::exists(file, unread)) {
                context.defer(
                    [&context, file] { std::erase(context.settings.recent, file.string()); });
            }
        }
        tooltip(shortPath(file));
    }
    if (!context.settings.recent.empty()) {
        menuRule();
    }
}

void leaveScene(Context& context, const std::function<void()>& leave) {
    if (!context.session.unsaved()) {
        context.session.setAside().empty() ? leave() : askAboutSetAside(context, leave);
        return;
    }
    const auto content = [&context, leave] {
        paragraph(context.session.setAside().empty()
                      ? "They are lost if you do not."
                      : "They are lost if you do not, and so are those that Reset took away.",
                  theme().text);
        const auto answer = dialogButtons(context, {"Don't save", "Cancel", "Save"});
        if (answer == 0) {
            context.defer(leave);
        } else if (answer == 2) {
            context.defer([&context, leave] {
                saveDocument(context, [&context, leave] { leaveScene(context, leave); });
            });
        }
        return answer.has_value();
    };
    showDialog(context,
               {.name = "unsaved",
                .title = fmt::format("Save the changes to \"{}\"?", context.session.source().name),
                .content = content});
}

void requestScene(Context& context, const std::string& scene, const std::string& layout) {
    context.defer([&context, scene, layout] {
        leaveScene(context, [&context, scene, layout] { context.session.open(scene, layout); });
    });
}

void watchDocument(Context& context) {
    const std::uint64_t openCount = context.session.openCount();
    if (std::exchange(context.state<DocumentWatch>().openCount, openCount) != openCount) {
        closeDialog(context, "import");
        greetScene(context);
    }
    if (!context.session.changedOnDisk()) {
        closeDialog(context, "changed");
    } else if (topDialog(context) != "changed") {
        askAboutChangeOnDisk(context);
    }
}

} // namespace fulcrum::ui
