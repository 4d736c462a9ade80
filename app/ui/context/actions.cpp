#include "ui/context/actions.hpp"

#include "ui/dialogs/document.hpp"
#include "ui/shell/hooks.hpp"
#include "ui/tools/tool.hpp"

#include <SDL_scancode.h>

#include <utility>

namespace fulcrum::ui {
namespace {

void togglePause(Context& context) {
    // A time scale of 0 is a pause too, and Play must end it.
    if (context.world().def().timeScale == 0) {
        context.session.assign("world.timeScale=1");
        context.session.setPaused(false);
    } else {
        context.session.setPaused(!context.session.paused());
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
    if (selects && !context.selected.empty()) {
        context.select(WholeWorld{});
    } else {
        context.tool = "hand";
    }
}

// clang-format off
constexpr auto basicActions = std::to_array<Action>({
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
     [](Context& c) { c.session.restart(); }},
    {"reset", "Reset to the scene's defaults", "Ctrl+R", withControl(SDL_SCANCODE_R),
     [](Context& c) { c.session.reset(); }},
    {"frame", "Frame everything", "F", keys(SDL_SCANCODE_F),
     [](Context& c) { c.view.frameAll(c.session); }},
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
});
// clang-format on

} // namespace

std::span<const Action> actions() {
    static const std::vector<Action> all = [] {
        std::vector<Action> joined(basicActions.begin(), basicActions.end());
        for (const std::span<const Action> table : actionTables()) {
            joined.insert(joined.end(), table.begin(), table.end());
        }
        return joined;
    }();
    return all;
}

const Action& actionNamed(std::string_view name) {
    const auto found = std::ranges::find(actions(), name, &Action::name);
    if (found == actions().end()) {
        throw std::logic_error("there is no action named " + std::string(name));
    }
    return *found;
}

const Action* actionFor(const Shortcut& pressed) {
    // Scenes use Shift too, so it is passed over unless a shortcut asks for it.
    const Action* best = nullptr;
    for (const Action& action : actions()) {
        for (const Shortcut& key : action.shortcuts) {
            const bool fits = key.scancode != 0 && key.scancode == pressed.scancode &&
                              key.control == pressed.control && (pressed.shift || !key.shift);
            best = fits && (best == nullptr || key.shift) ? &action : best;
        }
    }
    return best;
}

void request(Context& context, const Action& action) {
    context.defer([&context, &action] {
        if (action.available == nullptr || action.available(context)) {
            action.run(context);
        }
    });
}

} // namespace fulcrum::ui
