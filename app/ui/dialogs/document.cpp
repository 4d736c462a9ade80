#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

void noteRecent(Context& context) {
    const host::Source& source = context.document.source();
    std::vector<std::string>& recent = context.settings.recent;
    if (!source.file.empty()) {
        std::erase(recent, source.key);
        recent.insert(recent.begin(), source.key);
        recent.resize(std::min(recent.size(), mostRecentFiles));
    }
}

void noteView(Context& context, bool chosen) {
    const render::Camera& camera = context.view.camera;
    Bounds view;
    view.include(camera.toWorld(context.view.room.min));
    view.include(camera.toWorld(context.view.room.max));
    context.editor.keepView(context.plots.all(), context.view.followed(), view, chosen);
}

void openOnThisView(Context& context) {
    context.editor.edit("View", [&] { noteView(context, true); });
    context.inform("The scene opens on this view, and Home returns to it.");
}

void askWhereToSave(Context& context, const std::function<void()>& then = {});
void askToReplace(Context& context, const std::function<void()>& then);

void saveSceneTo(Context& context, const std::filesystem::path& file,
                 const std::function<void()>& then,
                 host::IfChanged ifChanged = host::IfChanged::Refuse) {
    noteView(context, false);
    try {
        context.document.saveAs(file, ifChanged);
    } catch (const host::ChangedOnDisk&) {
        askToReplace(context, then);
        return;
    }
    noteRecent(context);
    context.inform("Saved " + platform::shortPath(file));
    if (then) {
        context.defer(then);
    }
}

void askToReplace(Context& context, const std::function<void()>& then) {
    const auto content = [&context, then] {
        paragraph("Another program has changed the file since it was opened or saved here. "
                  "Replacing it loses those changes.",
                  theme().text);
        const auto answer = context.dialogs.buttons({"Replace", "Cancel", "Save as…"});
        if (answer == 0) {
            context.defer([&context, then] {
                saveSceneTo(context, context.document.source().home, then,
                            host::IfChanged::Replace);
            });
        } else if (answer == 2) {
            context.defer([&context, then] { askWhereToSave(context, then); });
        }
        return answer.has_value();
    };
    context.dialogs.close("file");
    context.dialogs.show({.name = "replace",
                          .title = context.document.source().name + " has changed on disk",
                          .content = content});
}

void askWhereToSave(Context& context, const std::function<void()>& then) {
    const host::Source& source = context.document.source();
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
    const std::filesystem::path home = context.document.source().home;
    if (home.empty() || home.parent_path() == platform::assetsFolder()) {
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
    chooseFile(context,
               {.title = "Open a scene, or a level from Godot, Tiled, GDevelop or R.U.B.E.",
                .alsoListed = {".tscn", ".godot", ".tmx", ".tmj"},
                .chosen = [&context](const std::filesystem::path& file) {
                    leaveScene(context, [&context, file] { context.session.open(file.string()); });
                }});
}

void askAboutChangeOnDisk(Context& context) {
    const auto content = [&context] {
        paragraph("Another program has changed the file, and you have edits that are not saved.",
                  theme().text);
        if (const auto answer = context.dialogs.buttons({"Reload it", "Keep mine"})) {
            context.defer([&context, answer] { context.session.resolveChangeOnDisk(answer == 0); });
        }
        return !context.document.changedOnDisk();
    };
    context.dialogs.show({.name = "changed",
                          .title = context.document.source().name + " has changed on disk",
                          .modal = false,
                          .content = content});
}

void askAboutSetAside(Context& context, const std::function<void()>& leave) {
    const auto content = [&context, leave] {
        paragraph("They were never saved, and are lost if you go on.", theme().text);
        const auto answer = context.dialogs.buttons({"Don't save", "Cancel", "Bring back"});
        if (answer == 0) {
            context.defer(leave);
        } else if (answer == 2) {
            context.defer([&context] { context.editor.bringBack(); });
        }
        return answer.has_value();
    };
    context.dialogs.show({.name = "unsaved",
                          .title = "Bring back the changes that Reset took away?",
                          .content = content});
}

void askForHint(Context& context) {
    askForText(context, "The scene's hint", "One line on what it shows, and what to try",
               context.session.hint(), [&context](const std::string& hint) {
                   context.editor.editSetup("Hint", [&](host::Setup& setup) { setup.hint = hint; });
               });
}

void recentMenu(Context& context) {
    for (const std::filesystem::path file : context.settings.recent) {
        if (menuRow(file.filename().string(), file.parent_path().filename().string())) {
            requestScene(context, file.string());
            if (std::error_code unread; !std::filesystem::exists(file, unread)) {
                context.defer(
                    [&context, file] { std::erase(context.settings.recent, file.string()); });
            }
        }
        tooltip(platform::shortPath(file));
    }
    if (!context.settings.recent.empty()) {
        menuRule();
    }
}

} // namespace

// clang-format off
std::vector<Action> documentActions() { return {
    {"new", "New scene", "Ctrl+N", withControl(SDL_SCANCODE_N),
     [](Context& c) { leaveScene(c, [&c] { c.session.create(); }); }},
    {"open", "Open…", "Ctrl+O", withControl(SDL_SCANCODE_O), askWhatToOpen},
    {"save", "Save", "Ctrl+S", withControl(SDL_SCANCODE_S), [](Context& c) { saveDocument(c); }},
    {"save as", "Save as…", "Ctrl+Shift+S", withControl(SDL_SCANCODE_S, true),
     [](Context& c) { askWhereToSave(c); }},
    {"start here", "Make this moment the start", {}, {},
     [](Context& c) { c.editor.startFromHere(); }, false,
     [](const Context& c) { return c.world().stepCount() > 0; }},
    {"keep view", "Make this view the scene's own", {}, {}, openOnThisView},
    {"hint", "Write the scene's hint…", {}, {}, askForHint},
    {"apply to game", "Apply to the game…", "Ctrl+Shift+A", withControl(SDL_SCANCODE_A, true), askToApplyToGame, false,
     [](const Context& c) { return c.document.source().level.has_value(); }},
    {"import report", "Import report", {}, {}, showImportReport, false,
     [](const Context& c) { return c.document.source().imported(); }},
}; }
// clang-format on

void fileMenu(Context& context) {
    for (const char* name : {"new", "open", "save", "save as"}) {
        actionRow(context, name);
    }
    menuRule();
    actionRow(context, "start here");
    actionRow(context, "keep view");
    actionRow(context, "hint");
    if (context.document.source().imported()) {
        actionRow(context, "import report");
    }
    if (context.document.source().level) {
        actionRow(context, "apply to game");
    }
    menuRule();
    recentMenu(context);
    for (const char* name : {"export", "changes", "open run", "save run"}) {
        actionRow(context, name);
    }
    menuRule();
    actionRow(context, "quit");
}

void leaveScene(Context& context, const std::function<void()>& leave) {
    if (!context.document.unsaved()) {
        context.document.setAside().empty() ? leave() : askAboutSetAside(context, leave);
        return;
    }
    const auto content = [&context, leave] {
        paragraph(context.document.setAside().empty()
                      ? "They are lost if you do not."
                      : "They are lost if you do not, and so are those that Reset took away.",
                  theme().text);
        const auto answer = context.dialogs.buttons({"Don't save", "Cancel", "Save"});
        if (answer == 0) {
            context.defer(leave);
        } else if (answer == 2) {
            context.defer([&context, leave] {
                saveDocument(context, [&context, leave] { leaveScene(context, leave); });
            });
        }
        return answer.has_value();
    };
    context.dialogs.show(
        {.name = "unsaved",
         .title = fmt::format("Save the changes to \"{}\"?", context.document.source().name),
         .content = content});
}

void requestScene(Context& context, const std::string& scene, const host::ImportChoices& choices) {
    context.defer([&context, scene, choices] {
        leaveScene(context, [&context, scene, choices] { context.session.open(scene, choices); });
    });
}

void greetScene(Context& context) {
    context.dialogs.close("import");
    noteRecent(context);
    context.plots.show(context.player, context.player.setup().plots);
    if (context.document.source().imported()) {
        showImportReport(context);
    }
}

void watchDocument(Context& context) {
    if (!context.document.changedOnDisk()) {
        context.dialogs.close("changed");
    } else if (context.dialogs.top() != "changed") {
        askAboutChangeOnDisk(context);
    }
    if (!context.document.levelChanged()) {
        context.dialogs.close("level changed");
    } else if (context.dialogs.top().empty()) {
        askAboutChangeOfLevel(context);
    }
}

} // namespace fulcrum::ui
