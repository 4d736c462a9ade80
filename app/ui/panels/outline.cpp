#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

std::vector<Selection> outlined(const Context& context, std::string_view search) {
    const World& world = context.world();
    std::vector<Selection> things;
    for (const BodyState& body : context.view.figures.states()) {
        if (search.empty() || matches(world.name(body.id), search)) {
            things.emplace_back(body.id);
        }
    }
    for (const JointId joint : context.view.figures.joints()) {
        if (joint != context.session.simulation().grabJoint() &&
            (search.empty() || matches(world.name(joint), search) ||
             matches(kindName(world.def(joint).kind), search))) {
            things.emplace_back(joint);
        }
    }
    return things;
}

bool outlineRow(const Context& context, BodyId body, bool selected) {
    constexpr std::array<std::string_view, 3> types{"", "static", "kinematic"};
    const render::Figures& figures = context.view.figures;
    return listRow({displayName(context.world(), body),
                    types[static_cast<std::size_t>(figures[body].type)], selected, icon::body,
                    figures.colourOf(body, theme().world)});
}

bool outlineRow(const Context& context, JointId joint, bool selected) {
    const JointDef& def = context.world().def(joint);
    const JointState state = context.world().state(joint);
    ListEntry entry{.detail = def.name.empty() ? "" : kindName(def.kind),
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

void outlineRows(Context& context, std::span<const Selection> things) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(things.size()), listRowHeight());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Selection& thing = things[static_cast<std::size_t>(row)];
            const WithId id(static_cast<std::size_t>(row));
            const bool selected = thing == context.selection;
            const BodyId* body = std::get_if<BodyId>(&thing);
            if (body != nullptr ? outlineRow(context, *body, selected)
                                : outlineRow(context, std::get<JointId>(thing), selected)) {
                context.select(thing);
            }
            landmark("thing " + (body != nullptr
                                     ? displayName(context.world(), *body)
                                     : displayName(context.world(), std::get<JointId>(thing))));
            if (ImGui::IsItemHovered()) {
                context.hovered = thing;
            }
        }
    }
}

} // namespace

void outline(Context& context, PanelState& state) {
    searchBox("things", state.outlineSearch, "Bodies and joints");
    landmark("search things");
    const std::vector<Selection> things = outlined(context, state.outlineSearch);
    scrolling("list", [&] {
        const auto place = std::ranges::find(things, context.selection);
        if (std::exchange(state.listedSelection, context.selection) != context.selection &&
            place != things.end()) {
            const float top = static_cast<float>(place - things.begin()) * listRowHeight();
            const float least = top + listRowHeight() - ImGui::GetWindowHeight();
            ImGui::SetScrollY(std::max(least, std::min(ImGui::GetScrollY(), top)));
        }
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        outlineRows(context, things);
        ImGui::PopStyleVar();
    });
}

} // namespace fulcrum::ui
