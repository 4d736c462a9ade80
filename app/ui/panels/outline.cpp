#include "host/sketch/arrange.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/edit_actions.hpp"
#include "ui/tools/marks.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

/// The rows, which are found again only when the scene's structure or the search changes.
struct OutlineRows {
    std::string search{};
    std::uint64_t openCount = 0;
    Selection listed{}; ///< that the list last scrolled to
    std::tuple<std::uint64_t, std::uint64_t, std::string> madeFor{};
    std::vector<Selection> things{};
    Selection anchor{}; ///< the last one clicked, where a range starts
};

std::string nameOfThing(const World& world, const Selection& thing) {
    const BodyId* body = std::get_if<BodyId>(&thing);
    return body != nullptr ? displayName(world, *body)
                           : displayName(world, std::get<JointId>(thing));
}

std::vector<Selection> outlined(const Context& context, std::string_view search) {
    const World& world = context.world();
    std::vector<Selection> things;
    const auto list = [&](auto id) {
        const bool exact = !search.empty() && world.name(id) == search;
        things.emplace(exact ? things.begin() : things.end(), id);
    };
    for (const BodyState& body : context.view.figures.states()) {
        if (matches(world.name(body.id), search)) {
            list(body.id);
        }
    }
    for (const JointId joint : context.view.figures.joints()) {
        if (joint != context.simulation().grabJoint() &&
            (matches(world.name(joint), search) ||
             matches(kindName(world.def(joint).kind), search))) {
            list(joint);
        }
    }
    return things;
}

void bringIntoView(Context& context, const Selection& thing) {
    const BodyId* body = std::get_if<BodyId>(&thing);
    const Vec2 place = body != nullptr ? sketch::boundsOf(context.world(), {{*body}}).centre()
                                       : context.world().state(std::get<JointId>(thing)).anchorB;
    View& view = context.view;
    if (const Vec2 screen = view.camera.toScreen(place); !view.room.overlaps({screen, screen})) {
        view.pan(view.room.centre() - screen);
    }
}

/// Ctrl adds or takes away one row, and Shift selects from the last one clicked.
void clickRow(Context& context, OutlineRows& rows, std::vector<Selection>::const_iterator row) {
    const auto anchor = std::ranges::find(std::as_const(rows.things), rows.anchor);
    if (ImGui::GetIO().KeyShift && anchor != rows.things.end()) {
        context.selectAll({std::min(anchor, row), std::max(anchor, row) + 1});
        context.selection = *row;
        return;
    }
    rows.anchor = *row;
    if (ImGui::GetIO().KeyCtrl) {
        context.toggleSelected(*row);
    } else {
        context.select(*row);
    }
}

bool outlineRow(const Context& context, BodyId body, bool selected) {
    constexpr std::array<std::string_view, 3> types{"", "static", "kinematic"};
    const render::Figures& figures = context.view.figures;
    const host::Arrangement& arranged = context.markup().arrangement;
    const char* symbol = arranged.hides(body)   ? icon::hidden
                         : arranged.locks(body) ? icon::lock
                                                : icon::body;
    return listRow({displayName(context.world(), body),
                    types[static_cast<std::size_t>(figures[body].type)], selected, symbol,
                    figures.colourOf(body, theme().world)});
}

void markRows(Context& context, std::string_view search) {
    std::vector<std::pair<std::size_t, std::string>> found;
    for (std::size_t i = 0; i < context.markup().marks.size(); ++i) {
        if (const auto mark = markAt(context, i);
            mark && matches(markName(context, *mark), search)) {
            found.emplace_back(i, markName(context, *mark));
        }
    }
    const WithId id("marks");
    visibleRows(found.size(), listRowHeight(), [&](std::size_t row) {
        const auto& [index, name] = found[row];
        const bool image = context.markup().marks[index].kind == host::Mark::Kind::Image;
        if (listRow(
                {name, "", context.mark == index, image ? icon::image : icon::mark, theme().dim})) {
            context.selectMark(index);
        }
        landmark("mark " + name);
    });
}

bool outlineRow(const Context& context, JointId joint, bool selected) {
    const JointDef& def = context.world().def(joint);
    const JointState state = context.world().state(joint);
    const bool telling = def.name.empty() || def.name.starts_with(kindName(def.kind));
    ListEntry entry{.detail = telling ? "" : kindName(def.kind),
                    .selected = selected,
                    .icon = def.active ? icon::joint : icon::broken,
                    .iconColour = theme().dim};
    if (state.broken || state.conflicting) {
        entry.detail = state.broken ? "broken" : "conflict";
        entry.icon = state.broken ? icon::broken : icon::warning;
        entry.iconColour = theme().error;
    }
    const std::string name = displayName(context.world(), joint);
    entry.text = name;
    return listRow(entry);
}

void outlineRows(Context& context, OutlineRows& rows) {
    bool menu = false;
    visibleRows(rows.things.size(), listRowHeight(), [&](std::size_t row) {
        const auto place = rows.things.cbegin() + static_cast<std::ptrdiff_t>(row);
        const Selection& thing = *place;
        const bool selected = context.isSelected(thing);
        const BodyId* body = std::get_if<BodyId>(&thing);
        const bool clicked = body != nullptr
                                 ? outlineRow(context, *body, selected)
                                 : outlineRow(context, std::get<JointId>(thing), selected);
        const bool asked = ImGui::IsItemHovered() && ImGui::IsMouseReleased(1);
        if (clicked || (asked && !selected)) {
            clickRow(context, rows, place);
        }
        if (clicked && context.doubleClick) {
            bringIntoView(context, thing);
        }
        menu = menu || asked;
        landmark("thing " + nameOfThing(context.world(), thing));
        if (ImGui::IsItemHovered()) {
            context.hovered = thing;
        }
    });
    if (menu) {
        ImGui::OpenPopup("thing menu");
    }
    popupMenu("thing menu", dp(500), [&] { editMenu(context); });
}

void drawOutline(Context& context, OutlineRows& rows) {
    if (const std::uint64_t now = context.document.openCount();
        std::exchange(rows.openCount, now) != now) {
        rows.search.clear();
    }
    const bool entered = searchBox("things", rows.search, "Bodies and joints");
    landmark("search things");
    tooltip("Search", "By name, or by a joint's kind. Enter selects all that are found.");
    const std::tuple key{context.player.worldCount(), context.world().revision(), rows.search};
    if (std::exchange(rows.madeFor, key) != key) {
        rows.things = outlined(context, rows.search);
    }
    const std::vector<Selection>& things = rows.things;
    if (entered && !rows.search.empty()) {
        context.selectAll(things);
    }
    scrolling("list", [&] {
        const bool moved = std::exchange(rows.listed, context.selection) != context.selection;
        if (const auto place = moved ? std::ranges::find(things, context.selection) : things.end();
            place != things.end()) {
            const float top = static_cast<float>(place - things.begin()) * listRowHeight();
            const float least = top + listRowHeight() - ImGui::GetWindowHeight();
            ImGui::SetScrollY(std::max(least, std::min(ImGui::GetScrollY(), top)));
        }
        outlineRows(context, rows);
        markRows(context, rows.search);
    });
}

} // namespace

Panel outline() { return withState(drawOutline); }

} // namespace fulcrum::ui
