// The joints, by their present and their peak load.
#include "text/csv.hpp"
#include "text/numbers.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

enum class LoadColumn : std::uint8_t { Name, Now, Peak, Time, Bound, Share };

struct LoadHeading {
    const char* label;
    const char* help;
    float width; ///< a share of the table's
};

constexpr std::array<LoadHeading, 6> loadHeadings{{
    {"Joint", "Click a row to select its joint.", 0.25F},
    {"Now", "Its force in this step, or the torque of a joint that only turns.", 0.14F},
    {"Peak", "The greatest from the start, or from Clear peaks, up to now.", 0.14F},
    {"At", "The time of the peak.", 0.12F},
    {"Breaks at", "Its Max force, if it breaks under force.", 0.16F},
    {"Used", "The peak, as a share of the load that breaks it.", 0.19F},
}};

struct LoadRow {
    host::JointLoad now{};
    host::Peak peak{};

    [[nodiscard]] double number(LoadColumn column) const {
        const bool bounded = std::isfinite(now.breaksAt);
        const double share = peak.load > 0 ? peak.load / now.breaksAt : 0;
        return std::array{0.0,
                          now.size,
                          peak.load,
                          peak.time,
                          bounded ? now.breaksAt : -1,
                          bounded ? share : -1}[static_cast<std::size_t>(column)];
    }
};

struct LoadTableState {
    LoadColumn column = LoadColumn::Peak;
    bool descending = true;
    std::vector<JointId> order{};
    double greatestPeak = 0;
    double sortedAt = -infinity;
    std::tuple<host::Timeline::Version, std::uint64_t> sortedFor{};
};

LoadRow loadRowOf(const Context& context, JointId joint) {
    return {host::loadOf(context.world(), joint), context.player.timeline().peaks().of(joint)};
}

/// "pin-2" comes before "pin-10".
std::string nameForSorting(std::string name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    return name.insert(digits, 12 - std::min<std::size_t>(name.size() - digits, 12), '0');
}

/// While time passes it is done only now and then, so that rows can be read and clicked.
void sortLoads(const Context& context, LoadTableState& state) {
    const std::tuple now{context.player.timeline().version(), context.world().stepCount()};
    const double pause = context.player.paused() && state.order.size() < 2000 ? 0 : 0.4;
    const bool asked = std::isinf(state.sortedAt);
    if (!asked && (now == state.sortedFor || ImGui::GetTime() - state.sortedAt < pause)) {
        return;
    }
    state.sortedFor = now;
    state.sortedAt = ImGui::GetTime();
    state.greatestPeak = 0;
    std::vector<std::tuple<double, std::string, JointId>> keys;
    for (const JointId joint : context.view.figures.joints()) {
        if (context.world().contains(joint) && joint != context.simulation().grabJoint()) {
            const LoadRow row = loadRowOf(context, joint);
            const bool byName = state.column == LoadColumn::Name;
            const double number = row.number(state.column);
            keys.emplace_back(std::isnan(number) ? 0 : number,
                              byName ? nameForSorting(displayName(context.world(), joint)) : "",
                              joint);
            state.greatestPeak = std::max(state.greatestPeak, row.peak.load);
        }
    }
    std::ranges::sort(
        keys, [&](const auto& a, const auto& b) { return state.descending ? b < a : a < b; });
    state.order.clear();
    for (const auto& key : keys) {
        state.order.push_back(std::get<JointId>(key));
    }
}

std::string loadsCsv(const Context& context, std::span<const JointId> joints) {
    const World& world = context.world();
    std::string table =
        text::csvLine({"joint", "unit", "load", "peak", "time of peak", "breaks at", "broken"});
    for (const JointId joint : joints) {
        if (world.contains(joint)) {
            const auto [now, peak] = loadRowOf(context, joint);
            table += text::csvLine({displayName(world, joint), now.torque ? "N m" : "N", now.size,
                                    peak.load, peak.time,
                                    std::isinf(now.breaksAt) ? std::nan("") : now.breaksAt,
                                    world.state(joint).broken ? 1.0 : 0.0});
        }
    }
    return table;
}

void loadTableButtons(Context& context, LoadTableState& state) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x - dp(200), dp(24)};
    {
        const WithFont font(theme().bold);
        fitText(ImGui::GetCursorScreenPos(), size, "Joint loads", theme().text);
    }
    ImGui::SetCursorPosX(ImGui::GetWindowWidth() - dp(200));
    if (button("clear", "Clear peaks", {{dp(86), dp(24)}})) {
        context.defer([&context, &state] {
            context.player.clearPeaks();
            state.sortedAt = -infinity;
        });
    }
    landmark("clear peaks");
    tooltip("Clear peaks", "They count again from now.");
    ImGui::SameLine(0, dp(4));
    if (button("export", fmt::format("{}  Export CSV", icon::save), {{dp(100), dp(24)}})) {
        context.defer(
            [&context, &state] { context.saveCapture("csv", loadsCsv(context, state.order)); });
    }
    landmark("export");
}

void loadTableHeadings(LoadTableState& state) {
    const float width = ImGui::GetContentRegionAvail().x;
    for (std::size_t i = 0; i < loadHeadings.size(); ++i) {
        const LoadHeading& heading = loadHeadings[i];
        const auto column = static_cast<LoadColumn>(i);
        const ImVec2 size{std::floor(heading.width * width), dp(18)};
        if (i > 0) {
            ImGui::SameLine(0, 0);
        }
        if (ImGui::InvisibleButton(heading.label, size)) {
            state.descending = state.column == column ? !state.descending : i > 0;
            state.column = column;
            state.sortedAt = -infinity;
        }
        landmark(fmt::format("sort {}", heading.label));
        tooltip(heading.label, heading.help);
        const bool on = state.column == column;
        fitText(shifted(ImGui::GetItemRectMin(), dp(6), 0), {size.x - dp(12), size.y},
                on ? fmt::format("{} {}", heading.label, state.descending ? "↓" : "↑")
                   : heading.label,
                on || ImGui::IsItemHovered() ? theme().accent : theme().dim, i == 0 ? 0 : 1);
    }
}

float loadRowHeight() { return dp(19); }

void loadTableRow(Context& context, JointId joint, double greatestPeak) {
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, dp(40)), loadRowHeight()};
    const bool pressed = ImGui::InvisibleButton("row", size);
    if (!context.world().contains(joint)) {
        return;
    }
    if (pressed) {
        context.select(joint);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImVec2 at = ImGui::GetItemRectMin();
    context.hovered = ImGui::IsItemHovered() ? joint : context.hovered;
    if (ImGui::IsItemHovered() || context.isSelected(joint)) {
        list.AddRectFilled(at, ImGui::GetItemRectMax(),
                           packed(faded(theme().accent, context.isSelected(joint) ? 0.16 : 0.08)));
    }
    const LoadRow row = loadRowOf(context, joint);
    const std::string name = displayName(context.world(), joint);
    const bool broken = context.world().state(joint).broken;
    const double share = row.number(LoadColumn::Share);
    const auto load = [&](double value) {
        return text::withPrefix(value < 1e-6 ? 0 : value, row.now.torque ? "N·m" : "N", 4);
    };
    const std::array<std::string, 6> cells{
        name,
        broken ? "broken" : load(row.now.size),
        load(row.peak.load),
        row.peak.load > 0 ? fmt::format("{:.2f} s", row.peak.time) : "–",
        share < 0 ? "–" : load(row.now.breaksAt),
        share < 0 ? "" : fmt::format("{:.0f} %", 100 * share)};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const float width = std::floor(loadHeadings[i].width * size.x);
        fitText(shifted(at, dp(6), 0), {width - dp(12), size.y}, cells[i],
                broken && i < 2 ? theme().error : theme().text, i == 0 ? 0 : 1);
        at.x += i + 1 < cells.size() ? width : 0;
    }
    // One that cannot break is measured against the greatest peak, in grey.
    const double filled = share < 0 ? row.peak.load / std::max(greatestPeak, 1e-9) : share;
    const float room = loadHeadings.back().width * size.x - dp(54);
    const auto bar = [&](double part, Colour colour) {
        list.AddRectFilled(shifted(at, dp(6), dp(7)),
                           shifted(at, dp(6) + room * static_cast<float>(part), dp(12)),
                           packed(colour), dp(2));
    };
    if (room > 0) {
        bar(1, theme().raised);
        bar(std::min(filled, 1.0), share < 0 ? theme().dim : theme().world.load(share));
    }
    landmark("load " + name);
    context.readout("load " + name, std::vector{row.now.size, row.peak.load, row.peak.time});
}

void drawLoadTable(Context& context, LoadTableState& state) {
    const WithFont font(theme().small);
    loadTableButtons(context, state);
    loadTableHeadings(state);
    sortLoads(context, state);
    if (state.order.empty()) {
        paragraph("This scene has no joints.", theme().dim);
        return;
    }
    scrolling("rows", [&] {
        visibleRows(state.order.size(), loadRowHeight(), [&](std::size_t row) {
            loadTableRow(context, state.order[row], state.greatestPeak);
        });
    });
}

} // namespace

DockPage loadPage() {
    return {{"joint table", "Table of joint loads", "F7", keys(SDL_SCANCODE_F7)},
            icon::table,
            "Joints",
            72,
            [] { return withState(drawLoadTable); }};
}

} // namespace fulcrum::ui
