#include "ui/panels/plot_chart.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

struct PlotState {
    std::size_t span = 1; ///< of those that the header offers
    double left = 0;
    std::optional<Stretch> marked{}; ///< to be measured, in place of all that is in view
    bool marking = false;
};

void plotHeader(Context& context, PlotState& state) {
    const bool narrow = ImGui::GetWindowWidth() < dp(420);
    segments("span", state.span, std::array<std::string_view, 4>{"2 s", "10 s", "1 min", "All"},
             dp(narrow ? 152 : 184));
    ImGui::SameLine();
    menuButton("add plot", fmt::format("{}  Add", icon::add), {dp(56), dp(24)}, dp(250), [&] {
        const WithFont font(theme().regular);
        actionRow(context, "plot energy", "Energy");
        actionRow(context, "plot momentum", "Momentum");
        actionRow(context, "plot angular momentum", "Angular momentum");
        menuRule();
        if (menuRow("Any path…")) {
            context.requests.palette = "plot ";
        }
    });
    const float width = dp(narrow ? 56 : 100);
    ImGui::SameLine(ImGui::GetWindowWidth() - width - dp(10));
    const std::string label = fmt::format("{}  {}CSV", icon::save, narrow ? "" : "Export ");
    if (button("export", label, {{width, dp(24)}})) {
        request(context, actionNamed(context, "export plots"));
    }
    landmark("export");
    tooltip("Export CSV", "Every step of the run, in SI, to the captures folder.");
}

/// The times in view. They move only as far as they must to hold the present.
Stretch timesInView(const Context& context, PlotState& state) {
    const host::Timeline& timeline = context.player.timeline();
    const double first = timeline.timeAt(context.plots.traces().firstStep());
    const double last = timeline.lastTime();
    const double span = std::array{2.0, 10.0, 60.0, std::max(last - first, 1.0)}[state.span];
    const double now = context.world().time();
    state.left = std::max(std::min(std::clamp(state.left, now - span, now), last - span), first);
    return {state.left, state.left + span};
}

/// A drag scrubs, and with Shift it marks a stretch to measure.
PlotFrame usePlotPointer(Context& context, PlotState& state, const Chart& chart) {
    const host::Timeline& timeline = context.player.timeline();
    ImGui::SetCursorScreenPos(toIm(chart.screen.min));
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
#endif
    ImGui::InvisibleButton("charts", toIm(chart.screen.size() - Vec2{dp(18), 0}));
#if IMGUI_VERSION_NUM < 18970
    ImGui::SetItemAllowOverlap();
#endif
    landmark("charts");
    // A plot against another value has no time to point at.
    const std::vector<host::Plot>& plots = context.plots.all();
    const double down =
        (ImGui::IsItemActive() ? ImGui::GetIO().MouseClickedPos[0] : ImGui::GetIO().MousePos).y -
        chart.screen.min.y;
    const auto count = static_cast<double>(plots.size());
    if (plots[static_cast<std::size_t>(
                  std::clamp(count * down / chart.screen.size().y, 0.0, count - 1))]
            .against) {
        return {.cursor = context.world().time()};
    }
    const double time = std::clamp(chart.xAt(ImGui::GetIO().MousePos.x), 0.0, timeline.lastTime());
    if (ImGui::IsItemActivated()) {
        state.marking = ImGui::GetIO().KeyShift;
        state.marked = state.marking ? std::optional(Stretch{time, time}) : std::nullopt;
    }
    if (ImGui::IsItemActive() && state.marking) {
        state.marked->to = time;
    } else if (ImGui::IsItemActive()) {
        context.scrub = {timeline.stepAt(time)};
    }
    PlotFrame frame{.cursor = context.world().time()};
    if (state.marked && state.marked->from != state.marked->to) {
        frame.marked = {std::min(state.marked->from, state.marked->to),
                        std::max(state.marked->from, state.marked->to)};
    }
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        frame.cursor = timeline.timeAt(timeline.stepAt(time));
        frame.pointed = true;
        showTooltip(fmt::format("{:.3f} s", frame.cursor),
                    lingering() ? "Drag to go there. Shift-drag to measure a stretch." : "");
    }
    return frame;
}

void drawPlots(Context& context, PlotState& state) {
    const WithFont font(theme().small);
    plotHeader(context, state);
    const std::vector<host::Plot>& plots = context.plots.all();
    const std::size_t count = plots.size();
    if (count == 0) {
        state.marked.reset();
        const WithFont larger(theme().regular);
        paragraph(fmt::format("Point at the name of any number in the inspector, and click {}. Its "
                              "plot shows the whole run so far.",
                              icon::plot),
                  theme().dim);
        return;
    }
    const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
    const Vec2 room = fromIm(ImGui::GetContentRegionAvail()) - Vec2{0, dp(9)};
    const Stretch times = timesInView(context, state);
    Chart chart{.screen = {corner + Vec2{Chart::margin(), 0}, corner + room},
                .data = {{times.from, 0}, {times.to, 1}}};
    const double pitch = std::floor(chart.screen.size().y / static_cast<double>(count));
    if (chart.screen.size().x < dp(40) || pitch < dp(26)) {
        return;
    }
    const PlotFrame frame = usePlotPointer(context, state, chart);
    for (std::size_t i = 0; i < count; ++i) {
        const bool last = i + 1 == count;
        const bool footed = last || plots[i].against || plots[i + 1].against;
        chart.screen.max.y = chart.screen.min.y + pitch - dp(footed && !last ? 18 : 4);
        drawPlot(context, i, chart, frame, footed);
        chart.screen.min.y += pitch;
    }
}

double plotsHeight(const Context& context, double room) {
    const auto plots = static_cast<double>(std::max<std::size_t>(context.plots.all().size(), 1));
    return std::min(dp(110) + dp(80) * plots, (0.28 + 0.07 * plots) * room);
}

} // namespace

DockPage plotPage() {
    return {{"plots", "Plots", "F6", keys(SDL_SCANCODE_F6)},
            icon::plot,
            "Plots",
            68,
            [] { return withState(drawPlots); },
            plotsHeight};
}

} // namespace fulcrum::ui
