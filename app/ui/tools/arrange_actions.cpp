#include "host/sketch/arrange.hpp"
#include "host/sketch/bars.hpp"
#include "host/sketch/remodel.hpp"
#include "ui/tools/edit_actions.hpp"
#include "ui/tools/marks.hpp"

namespace fulcrum::ui {
namespace {

using BodyList = std::vector<BodyId> host::Arrangement::*;

template <std::size_t Count> bool hasBodies(const Context& context) {
    return context.selected.size() >= Count &&
           std::holds_alternative<BodyId>(context.selected[Count - 1]);
}

bool anyIn(const Context& context, const std::vector<BodyId>& list) {
    return std::ranges::any_of(list, [&](BodyId body) { return context.isSelected(body); });
}

/// Takes the selected bodies out of a list.
void leave(const Context& context, std::vector<BodyId>& list) {
    std::erase_if(list, [&](BodyId body) { return context.isSelected(body); });
}

void arrange(Context& context, const char* label,
             const std::function<void(host::Arrangement&)>& change) {
    context.editor.editMarkup(label, [&](host::Markup& markup) { change(markup.arrangement); });
}

/// Puts the selected bodies in a list, or takes them out if any is there.
void toggleIn(Context& context, BodyList list, const char* adding, const char* removing) {
    const bool there = anyIn(context, context.markup().arrangement.*list);
    arrange(context, there ? removing : adding, [&](host::Arrangement& arranged) {
        leave(context, arranged.*list);
        if (!there) {
            std::ranges::copy(context.selectedBodies(), std::back_inserter(arranged.*list));
        }
    });
}

void regroup(Context& context, bool together) {
    arrange(context, together ? "Group" : "Ungroup", [&](host::Arrangement& arranged) {
        for (std::vector<BodyId>& group : arranged.groups) {
            leave(context, group);
        }
        std::erase_if(arranged.groups, [](const auto& group) { return group.size() < 2; });
        if (together) {
            arranged.groups.push_back(context.selectedBodies());
        }
    });
}

void restack(Context& context, bool toFront) {
    arrange(context, toFront ? "Bring to the front" : "Send to the back",
            [&](host::Arrangement& arranged) {
                leave(context, arranged.front);
                leave(context, arranged.back);
                const std::vector<BodyId> bodies = context.selectedBodies();
                std::vector<BodyId>& list = toFront ? arranged.front : arranged.back;
                list.insert(toFront ? list.end() : list.begin(), bodies.begin(), bodies.end());
            });
}

void frameSelection(Context& context) {
    Bounds bounds = sketch::boundsOf(context.world(), selectedThings(context));
    if (const auto mark = context.mark ? markAt(context, *context.mark) : std::nullopt) {
        const std::vector<Vec2> handles = handlesOf(context, *mark);
        std::ranges::for_each(handles, [&](Vec2 handle) { bounds.include(handle); });
        if (mark->kind == host::Mark::Kind::Image) {
            bounds.include(2 * handles[0] - handles[1]);
        }
    }
    if (bounds.size() == Vec2{}) { // a point is brought to the middle
        context.view.pan(context.view.room.centre() - context.view.camera.toScreen(bounds.min));
    } else if (!bounds.empty()) {
        context.view.show(bounds.padded(0.15 * length(bounds.size())));
    }
}

/// Runs a change as an entry of its own to undo.
void once(Context& context, const std::function<void()>& change) {
    context.history.endEdit();
    change();
    context.history.endEdit();
}

std::vector<BodyId> bodiesToChange(const Context& context) {
    if (anyIn(context, context.markup().arrangement.locked)) {
        throw Error("A selected body is locked. Unlock it first.");
    }
    return context.selectedBodies();
}

/// The heaviest keeps its name.
void mergeSelection(Context& context) {
    std::vector<BodyId> bodies = bodiesToChange(context);
    std::iter_swap(bodies.begin(), std::ranges::max_element(bodies, {}, [&](BodyId body) {
                       return context.world().state(body).mass;
                   }));
    once(context, [&] { sketch::merge(context.editor, bodies); });
    context.select(bodies.front());
}

void holdSelection(Context& context, sketch::Holding holding) {
    once(context, [&] {
        const std::size_t count =
            sketch::holdPose(context.editor, selectedThings(context), holding);
        context.inform(
            fmt::format("The pose is held by {} in {}.",
                        holding == sketch::Holding::Springs ? "springs" : "motors",
                        text::counted(static_cast<std::ptrdiff_t>(count), "pivot", "pivots")));
    });
}

} // namespace

// clang-format off
std::vector<Action> arrangeActions() {
    using host::Arrangement;
    const auto any = [](const Context& c) { return !c.selected.empty(); };
    return {
    {"frame selection", "Frame the selection", "Shift+F", {{{SDL_SCANCODE_F, false, true}, {}}},
     frameSelection, false, [](const Context& c) { return !c.selected.empty() || c.mark; }},
    {"mirror", "Mirror", "Ctrl+M", withControl(SDL_SCANCODE_M),
     [](Context& c) { once(c, [&] { sketch::mirror(c.editor, bodiesToChange(c)); }); },
     false, hasBodies<1>},
    {"merge", "Merge into one body", "", {}, mergeSelection, false, hasBodies<2>},
    {"group", "Group", "Ctrl+G", withControl(SDL_SCANCODE_G),
     [](Context& c) { regroup(c, true); }, false, hasBodies<2>},
    {"ungroup", "Ungroup", "Ctrl+Shift+G", withControl(SDL_SCANCODE_G, true),
     [](Context& c) { regroup(c, false); }, false, [](const Context& c) {
         return std::ranges::any_of(c.markup().arrangement.groups,
                                    [&](const auto& group) { return anyIn(c, group); }); }},
    {"lock", "Lock or unlock", "Ctrl+L", withControl(SDL_SCANCODE_L),
     [](Context& c) { toggleIn(c, &Arrangement::locked, "Lock", "Unlock"); }, false, hasBodies<1>},
    {"hide", "Hide or show", "Ctrl+H", withControl(SDL_SCANCODE_H),
     [](Context& c) { toggleIn(c, &Arrangement::hidden, "Hide", "Show"); }, false, hasBodies<1>},
    {"to front", "Bring to the front", "", {},
     [](Context& c) { restack(c, true); }, false, hasBodies<1>},
    {"to back", "Send to the back", "", {},
     [](Context& c) { restack(c, false); }, false, hasBodies<1>},
    {"no collisions", "These do not collide", "", {},
     [](Context& c) { once(c, [&] { sketch::keepFromColliding(c.editor, c.selectedBodies()); }); },
     false, hasBodies<2>},
    {"collisions", "These collide again", "", {},
     [](Context& c) { once(c, [&] { sketch::letCollide(c.editor, c.selectedBodies()); }); },
     false, hasBodies<1>},
    {"hold pose", "Hold this pose", "", {},
     [](Context& c) { holdSelection(c, sketch::Holding::Springs); }, false, any},
    {"hold pose rigidly", "Hold this pose with motors", "", {},
     [](Context& c) { holdSelection(c, sketch::Holding::Motors); }, false, any},
    {"body image", "Put an image on it…", "", {},
     [](Context& c) { askForImage(c, c.selectedBodies().front()); }, false, hasBodies<1>},
    {"backdrop", "Add an image to trace over…", "", {},
     [](Context& c) { askForImage(c, ground); }},
}; }
// clang-format on

} // namespace fulcrum::ui
