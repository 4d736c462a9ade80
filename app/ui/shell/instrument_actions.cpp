#include "ui/context/comparison.hpp"
#include "ui/dialogs/document.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/instruments/instruments.hpp"
#include "ui/shell/recorder.hpp"

#include <SDL_scancode.h>

namespace fulcrum::ui {
namespace {

constexpr std::array<Shortcut, 2> shiftAnd(int key) { return {{{key, false, true}, {}}}; }

void seekBy(Context& context, double seconds) {
    scrubTo(context, context.session.timeline().stepAt(context.world().time() + seconds));
}

void togglePage(Context& context, Dock::Page page) {
    Dock& dock = context.state<Dock>();
    dock.page = dock.page == page ? Dock::Page::None : page;
}

void showPlotsOf(Context& context, std::initializer_list<const char*> paths) {
    for (const char* text : paths) {
        if (const Path path = context.session.simulation().path(text); !context.plots.shows(path)) {
            context.plots.toggle(context.session, path);
        }
    }
    context.state<Dock>().page = Dock::Page::Plots;
}

void exportPlots(Context& context) {
    context.plots.finish(context.session);
    saveCapture(context, "csv", context.plots.csv(context.state<Comparison>().finish(context)));
}

void askToSaveRun(Context& context) {
    chooseFile(context, {.title = "Save the run up to now",
                         .verb = "Save",
                         .extension = ".run",
                         .saves = true,
                         .suggested = captureStem(context) + ".run",
                         .chosen = [&context](const std::filesystem::path& file) {
                             context.session.saveRun(file);
                             context.notify(host::Notice::Level::Info, "Saved " + shortPath(file));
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
constexpr auto allInstrumentActions = std::to_array<Action>({
    {"step back", "Go back one step", "Comma", keys(SDL_SCANCODE_COMMA),
     [](Context& c) { c.session.stepBack(); }, true},
    {"second back", "Go back a second", "Shift+Comma", shiftAnd(SDL_SCANCODE_COMMA),
     [](Context& c) { seekBy(c, -1); }, true},
    {"second forward", "Go forward a second", "Shift+Period", shiftAnd(SDL_SCANCODE_PERIOD),
     [](Context& c) { seekBy(c, 1); }, true},
    {"rewind", "Go to the run's start", "Shift+Home", shiftAnd(SDL_SCANCODE_HOME),
     [](Context& c) { c.session.seek(0); }},
    {"latest", "Go to the run's end", "End", keys(SDL_SCANCODE_END),
     [](Context& c) { scrubTo(c, c.session.timeline().lastStep()); }},
    {"stop at break", "Stop when a joint breaks", "Ctrl+B", withControl(SDL_SCANCODE_B),
     [](Context& c) { c.session.setPausesOnBreak(!c.session.pausesOnBreak()); }},
    {"pin run", "Pin this run to compare, or unpin", "Ctrl+P", withControl(SDL_SCANCODE_P),
     [](Context& c) { c.state<Comparison>().toggle(c); }},
    {"save run", "Save the run…", "", {}, askToSaveRun},
    {"open run", "Open a run…", "", {}, askToOpenRun},
    {"preview", "Show or hide the preview trails", "T", keys(SDL_SCANCODE_T),
     [](Context& c) { c.settings.preview = !c.settings.preview; }},
    {"plots", "Plots", "F6", keys(SDL_SCANCODE_F6),
     [](Context& c) { togglePage(c, Dock::Page::Plots); }},
    {"joint table", "Table of joint loads", "F7", keys(SDL_SCANCODE_F7),
     [](Context& c) { togglePage(c, Dock::Page::Joints); }},
    {"sweep", "Sweep a value", "F8", keys(SDL_SCANCODE_F8),
     [](Context& c) { togglePage(c, Dock::Page::Sweep); }},
    {"plot energy", "Plot the energy", "", {},
     [](Context& c) { showPlotsOf(c, {"world.energy"}); }},
    {"plot momentum", "Plot the momentum", "", {},
     [](Context& c) { showPlotsOf(c, {"world.momentum.x", "world.momentum.y"}); }},
    {"plot angular momentum", "Plot the angular momentum", "", {},
     [](Context& c) { showPlotsOf(c, {"world.angularMomentum"}); }},
    {"export plots", "Export the plots as CSV", "", {}, exportPlots, false,
     [](const Context& c) { return !c.plots.series().empty(); }},
    {"clear peaks", "Clear the peak loads", "", {}, [](Context& c) { c.session.clearPeaks(); }},
    {"tool ruler", "Ruler tool", "M", keys(SDL_SCANCODE_M), [](Context& c) { c.tool = "ruler"; }},
    {"tool protractor", "Protractor tool", "Shift+M", shiftAnd(SDL_SCANCODE_M),
     [](Context& c) { c.tool = "protractor"; }},
    {"record", "Record a clip, or stop", "F9", keys(SDL_SCANCODE_F9),
     [](Context& c) { c.state<Recorder>().toggle(); }},
    {"palette", "Find a command", "Ctrl+K", withControl(SDL_SCANCODE_K),
     [](Context& c) { openPalette(c); }},
});
// clang-format on

} // namespace

std::span<const Action> instrumentActions() { return allInstrumentActions; }

} // namespace fulcrum::ui
