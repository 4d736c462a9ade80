// What the user can ask for, in the order of the page of keys.
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/testbed.hpp"
#include "ui/tools/edit_actions.hpp"
#include "ui/tools/tools.hpp"

namespace fulcrum::ui {
namespace {

constexpr std::array<Shortcut, 2> shiftAnd(int key) { return {{{key, false, true}, {}}}; }

void seekBy(Context& context, double seconds) {
    context.scrub = {context.player.timeline().stepAt(context.world().time() + seconds)};
}

void togglePause(Context& context) {
    // A time scale of 0 is a pause too, and Play must end it.
    if (context.world().def().timeScale == 0) {
        context.editor.assign("world.timeScale=1");
        context.player.setPaused(false);
    } else {
        context.player.setPaused(!context.player.paused());
    }
}

void zoomBy(Context& context, double factor) {
    context.view.zoomAt(context.view.room.centre(), factor);
}

void askForShot(Context& context, bool withPanels) {
    context.requests.screenshot =
        withPanels ? Requests::Shot::WithPanels : Requests::Shot::WorldOnly;
}

/// Each press gives up one thing: the page, the gesture, the tool, and then the selection.
void dismiss(Context& context) {
    if (std::exchange(context.showShortcuts, false) ||
        activeTool(context).press(context, Tool::Key::Cancel)) {
        return;
    }
    const bool selects = context.tool == "hand" || context.tool == "select";
    if (selects && (!context.selected.empty() || context.mark)) {
        context.select(WholeWorld{});
    } else {
        context.tool = "hand";
    }
}

void showPlotsOf(Context& context, std::initializer_list<const char*> paths) {
    for (const char* text : paths) {
        if (const Path path = context.simulation().path(text); !context.plots.shows(path)) {
            context.plots.toggle(context.player, path);
        }
    }
    context.dock = "plots";
}

void exportPlots(Context& context) {
    context.plots.finish(context.player);
    context.saveCapture("csv", context.plots.csv(context.comparison.finish(context)));
}

void askToSaveRun(Context& context) {
    chooseFile(context, {.title = "Save the run up to now",
                         .verb = "Save",
                         .extension = ".run",
                         .saves = true,
                         .suggested = context.captureStem() + ".run",
                         .chosen = [&context](const std::filesystem::path& file) {
                             context.document.saveRun(file, context.player);
                             context.inform("Saved " + platform::shortPath(file));
                         }});
}

void askToOpenRun(Context& context) {
    chooseFile(context, {.title = "Open a run",
                         .extension = ".run",
                         .chosen = [&context](const std::filesystem::path& file) {
                             leaveScene(context,
                                        [&context, file] { context.session.openRun(file); });
                         }});
}

// clang-format off
std::vector<Action> basicActions() { return {
    {"next", "Next scene", "] or Page Down", keys(SDL_SCANCODE_RIGHTBRACKET, SDL_SCANCODE_PAGEDOWN),
     [](Context& c) { leaveScene(c, [&c] { c.session.next(); }); }},
    {"previous", "Previous scene", "[ or Page Up",
     keys(SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_PAGEUP),
     [](Context& c) { leaveScene(c, [&c] { c.session.previous(); }); }},
    {"search", "Search the scenes", "Ctrl+F", withControl(SDL_SCANCODE_F),
     [](Context& c) { c.focusSearch = c.settings.panels = true; }},
    {"pause", "Pause or play", "Space", keys(SDL_SCANCODE_SPACE), togglePause},
    {"step", "Take one step", "Period", keys(SDL_SCANCODE_PERIOD), [](Context& c) { c.step(); }, true},
    {"restart", "Restart, keeping the tuned values", "R", keys(SDL_SCANCODE_R),
     [](Context& c) { c.editor.restart(); }},
    {"reset", "Reset to the scene's defaults", "Ctrl+R", withControl(SDL_SCANCODE_R),
     [](Context& c) { c.editor.reset(); }},
    {"frame", "Frame everything", "F", keys(SDL_SCANCODE_F),
     [](Context& c) { c.view.frameAll(c.player); }},
    {"home", "Go back to the scene's own view", "Home", keys(SDL_SCANCODE_HOME),
     [](Context& c) { c.view.frameScene(c.session); }},
    {"zoom in", "Zoom in", "=", keys(SDL_SCANCODE_EQUALS, SDL_SCANCODE_KP_PLUS),
     [](Context& c) { zoomBy(c, 1.25); }, true},
    {"zoom out", "Zoom out", "-", keys(SDL_SCANCODE_MINUS, SDL_SCANCODE_KP_MINUS),
     [](Context& c) { zoomBy(c, 0.8); }, true},
    {"deselect", "Cancel, or select nothing", "Esc", keys(SDL_SCANCODE_ESCAPE), dismiss},
    {"screenshot", "Save a screenshot", "F12", keys(SDL_SCANCODE_F12),
     [](Context& c) { askForShot(c, c.settings.capturePanels); }},
    {"bare screenshot", "Save a screenshot without the panels", "Shift+F12",
     {{{SDL_SCANCODE_F12, false, true}, {}}}, [](Context& c) { askForShot(c, false); }},
    {"panels", "Hide or show the side panels", "H", keys(SDL_SCANCODE_H),
     [](Context& c) { c.settings.panels = !c.settings.panels; }},
    {"full screen", "Full screen", "F11", keys(SDL_SCANCODE_F11),
     [](Context& c) { c.requests.fullScreen = true; }},
    {"shortcuts", "Keys and mouse", "F1", keys(SDL_SCANCODE_F1),
     [](Context& c) { c.showShortcuts = !c.showShortcuts; }},
    {"quit", "Quit", "Ctrl+Q", withControl(SDL_SCANCODE_Q),
     [](Context& c) { c.requests.quit = true; }},
}; }
// clang-format on

// clang-format off
std::vector<Action> runActions() { return {
    {"profile", "Show or hide the profile", "F3", keys(SDL_SCANCODE_F3),
     [](Context& c) { c.showProfile = !c.showProfile; }},
    {"step back", "Go back one step", "Comma", keys(SDL_SCANCODE_COMMA),
     [](Context& c) { c.player.stepBack(); }, true},
    {"second back", "Go back a second", "Shift+Comma", shiftAnd(SDL_SCANCODE_COMMA),
     [](Context& c) { seekBy(c, -1); }, true},
    {"second forward", "Go forward a second", "Shift+Period", shiftAnd(SDL_SCANCODE_PERIOD),
     [](Context& c) { seekBy(c, 1); }, true},
    {"rewind", "Go to the run's start", "Shift+Home", shiftAnd(SDL_SCANCODE_HOME),
     [](Context& c) { c.player.seek(0); }},
    {"latest", "Go to the run's end", "End", keys(SDL_SCANCODE_END),
     [](Context& c) { c.scrub = {c.player.timeline().lastStep()}; }},
    {"stop at break", "Stop when a joint breaks", "Ctrl+B", withControl(SDL_SCANCODE_B),
     [](Context& c) { c.player.setPausesOnBreak(!c.player.pausesOnBreak()); }},
    {"pin run", "Pin this run to compare, or unpin", "Ctrl+P", withControl(SDL_SCANCODE_P),
     [](Context& c) { c.comparison.toggle(c); }},
    {"save run", "Save the run…", "", {}, askToSaveRun},
    {"open run", "Open a run…", "", {}, askToOpenRun},
    {"preview", "Show or hide the preview trails", "T", keys(SDL_SCANCODE_T),
     [](Context& c) { c.settings.preview = !c.settings.preview; }},
}; }
// clang-format on

// clang-format off
std::vector<Action> instrumentActions() { return {
    {"plot energy", "Plot the energy", "", {},
     [](Context& c) { showPlotsOf(c, {"world.energy"}); }},
    {"plot momentum", "Plot the momentum", "", {},
     [](Context& c) { showPlotsOf(c, {"world.momentum.x", "world.momentum.y"}); }},
    {"plot angular momentum", "Plot the angular momentum", "", {},
     [](Context& c) { showPlotsOf(c, {"world.angularMomentum"}); }},
    {"export plots", "Export the plots as CSV", "", {}, exportPlots, false,
     [](const Context& c) { return !c.plots.series().empty(); }},
    {"clear peaks", "Clear the peak loads", "", {}, [](Context& c) { c.player.clearPeaks(); }},
    {"tool ruler", "Ruler tool", "M", keys(SDL_SCANCODE_M), [](Context& c) { c.tool = "ruler"; }},
    {"tool protractor", "Protractor tool", "Shift+M", shiftAnd(SDL_SCANCODE_M),
     [](Context& c) { c.tool = "protractor"; }},
    {"record", "Record a clip, or stop", "F9", keys(SDL_SCANCODE_F9),
     [](Context& c) { c.recording = !c.recording; }},
    {"palette", "Find a command", "Ctrl+K", withControl(SDL_SCANCODE_K),
     [](Context& c) { c.requests.palette = ""; }},
}; }
// clang-format on

std::vector<Action> toolActions() {
    std::vector<Action> all;
    for (int place = 0; const ToolEntry& tool : tools()) {
        const bool joint = tool.family == ToolEntry::Family::Joint;
        const bool keyed = ++place <= 9 && tool.family == ToolEntry::Family::Single;
        if (std::ranges::count(instrumentActions(), "tool " + tool.name, &Action::name) == 0) {
            all.push_back({"tool " + tool.name, tool.label + (joint ? " joint tool" : " tool"),
                           keyed ? std::to_string(place) : "",
                           keys(keyed ? SDL_SCANCODE_1 + place - 1 : 0),
                           [&tool](Context& context) { context.tool = tool.name; }});
        }
    }
    return all;
}

std::vector<Action> dockActions() {
    std::vector<Action> all;
    for (const DockPage& page : dockPages()) {
        all.emplace_back(page.action).run = [name = page.action.name](Context& context) {
            context.dock = context.dock == name ? "" : name;
        };
    }
    return all;
}

} // namespace

std::vector<Action> allActions() {
    std::vector<Action> all;
    for (const auto table :
         {basicActions, editActions, arrangeActions, toolActions, documentActions, exportActions,
          runActions, dockActions, instrumentActions}) {
        std::ranges::move(table(), std::back_inserter(all));
    }
    return all;
}

} // namespace fulcrum::ui
