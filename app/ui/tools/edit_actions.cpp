#include "ui/tools/edit_actions.hpp"

#include "host/sketch/arrange.hpp"
#include "ui/tools/aim.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

bool anySelected(const Context& context) { return !context.selected.empty(); }

bool bodySelected(const Context& context) {
    return anySelected(context) && std::holds_alternative<BodyId>(context.selected.front());
}

void copySelection(Context& context) {
    ImGui::SetClipboardText(context.editor.copyText(selectedThings(context)).c_str());
}

void deleteSelection(Context& context) {
    if (const std::optional<std::size_t> index = std::exchange(context.mark, {})) {
        context.editor.editMarkup("Delete", [&](host::Markup& all) {
            all.marks.erase(all.marks.begin() + static_cast<std::ptrdiff_t>(*index));
        });
    } else if (unlockedThings(context) != selectedThings(context)) {
        throw Error("A selected body is locked. Unlock it first.");
    } else {
        context.editor.remove(selectedThings(context));
    }
}

void pasteAtPointer(Context& context) {
    const char* text = ImGui::GetClipboardText();
    if (text == nullptr || *text == '\0') {
        throw Error("The clipboard is empty. Copy some bodies first.");
    }
    const Vec2 place =
        context.menuPlace.value_or(context.cursor.value_or(context.view.camera.centre));
    selectThings(context, context.editor.paste(text, sketch::rounded(place, gridStep(context))));
}

/// The copy stands clear of the original, a whole number of grid steps to its right.
void duplicateSelection(Context& context) {
    const Compound things = selectedThings(context);
    const double step = gridStep(context);
    const double width = sketch::boundsOf(context.world(), {things.bodies}).size().x;
    selectThings(context, context.editor.duplicate(
                              things, {.shift = {sketch::rounded(width + step, step), 0}}));
}

void selectJoints(Context& context) {
    std::vector<JointId> joints = context.selectedJoints();
    for (const BodyId body : context.selectedBodies()) {
        const std::vector<JointId> own = context.world().jointsOf(body);
        joints.insert(joints.end(), own.begin(), own.end());
    }
    if (joints.empty()) {
        throw Error("The selected bodies have no joints.");
    }
    selectThings(context, {{}, joints});
}

} // namespace

// clang-format off
std::vector<Action> editActions() { return {
    {"undo", "Undo", "Ctrl+Z", withControl(SDL_SCANCODE_Z),
     [](Context& c) { if (!activeTool(c).press(c, Tool::Key::Cancel)) { c.history.undo(); } }, true},
    {"redo", "Redo", "Ctrl+Y", {{{SDL_SCANCODE_Y, true}, {SDL_SCANCODE_Z, true, true}}},
     [](Context& c) { c.history.redo(); }, true,
     [](const Context& c) { return !c.history.redoLabel().empty(); }},
    {"cut", "Cut", "Ctrl+X", withControl(SDL_SCANCODE_X),
     [](Context& c) { copySelection(c); deleteSelection(c); }, false, bodySelected},
    {"copy", "Copy", "Ctrl+C", withControl(SDL_SCANCODE_C), copySelection, false, bodySelected},
    {"paste", "Paste", "Ctrl+V", withControl(SDL_SCANCODE_V), pasteAtPointer},
    {"duplicate", "Duplicate", "Ctrl+D", withControl(SDL_SCANCODE_D), duplicateSelection, false,
     bodySelected},
    {"delete", "Delete", "Del", keys(SDL_SCANCODE_DELETE, SDL_SCANCODE_BACKSPACE), deleteSelection,
     false, [](const Context& c) { return anySelected(c) || c.mark; }},
    {"rename", "Rename", "F2", keys(SDL_SCANCODE_F2),
     [](Context& c) { c.focusName = c.settings.panels = true; c.showWorld = false; },
     false, [](const Context& c) { return c.selected.size() == 1; }},
    {"select all", "Select everything", "Ctrl+A", withControl(SDL_SCANCODE_A),
     [](Context& c) { selectThings(c, {c.world().bodies(), c.world().joints()}); }},
    {"select joints", "Select their joints", "Ctrl+J", withControl(SDL_SCANCODE_J), selectJoints,
     false, bodySelected},
    {"snap", "Snap or do not snap", "G", keys(SDL_SCANCODE_G), [](Context& c) { c.snapping.on = !c.snapping.on; }},
}; }
// clang-format on

void editMenuAt(Context& context, std::optional<Vec2> clicked) {
    constexpr const char* id = "edit here";
    std::optional<Vec2>& place = context.menuPlace;
    if (clicked) {
        const Selection thing = thingAt(context, *clicked);
        if (!std::holds_alternative<WholeWorld>(thing) && !context.isSelected(thing)) {
            context.select(thing);
        }
        place = clicked;
        ImGui::OpenPopup(id);
    } else if (!ImGui::IsPopupOpen(id)) {
        place.reset();
    }
    popupMenu(id, dp(500), [&] { editMenu(context); });
}

namespace {

void arrangeRows(Context& context) {
    const WithId id("arrange");
    const host::Arrangement& arranged = context.markup().arrangement;
    const auto anyIn = [&](const std::vector<BodyId>& list) {
        return std::ranges::any_of(list, [&](BodyId body) { return context.isSelected(body); });
    };
    for (const char* name : {"mirror", "merge", "group", "ungroup"}) {
        actionRow(context, name);
    }
    actionRow(context, "lock", anyIn(arranged.locked) ? "Unlock" : "Lock");
    actionRow(context, "hide", anyIn(arranged.hidden) ? "Show" : "Hide");
    for (const std::string_view name :
         {"to front", "to back", "no collisions", "collisions", "hold pose", "hold pose rigidly",
          "body image", "backdrop"}) {
        if (name == "no collisions" || name == "body image") {
            menuRule();
        }
        actionRow(context, name);
    }
}

void editRows(Context& context) {
    const std::string undo = context.history.undoLabel();
    const std::string redo = context.history.redoLabel();
    if (menuRow(undo.empty() ? "Undo" : "Undo: " + undo, "Ctrl+Z", !undo.empty())) {
        request(context, actionNamed(context, "undo"));
    }
    landmark("menu undo");
    actionRow(context, "redo", redo.empty() ? "Redo" : "Redo: " + redo);
    menuRule();
    for (const char* name : {"cut", "copy", "copy as", "paste", "duplicate", "delete", "rename"}) {
        actionRow(context, name);
    }
    menuRule();
    for (const char* name : {"select all", "select joints", "frame selection"}) {
        actionRow(context, name);
    }
}

} // namespace

void editMenu(Context& context) {
    if (ImGui::BeginTable("columns", 2,
                          ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        editRows(context);
        ImGui::TableNextColumn();
        arrangeRows(context);
        ImGui::EndTable();
    }
}

} // namespace fulcrum::ui
