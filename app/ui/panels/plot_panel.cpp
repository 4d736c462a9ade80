#include "host/analysis/measure.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/chart.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

constexpr double notPlotted = std::numeric_limits<double>::quiet_NaN();

/// Two times.
struct Stretch {
    double from = 0;
    double to = 0;
};

struct PlotState {
    std::size_t span = 1; ///< of those that the header offers
    double left = 0;
    std::optional<Stretch> marked{}; ///< to be measured, in place of all that is in view
    bool marking = false;
};

/// What all the charts share in one frame.
struct PlotFrame {
    double cursor = 0;
    bool pointed = false;
    std::optional<Stretch> marked{};
};

/// One run's curve, in the units that are shown.
struct Curve {
    std::vector<Vec2> points{};

    [[nodiscard]] std::size_t placeOf(double time) const {
        const auto later = std::ranges::lower_bound(points, time, {}, &Vec2::x);
        const bool earlier =
            later == points.end() ||
            (later != points.begin() && time - std::prev(later)->x < later->x - time);
        return static_cast<std::size_t>(later - points.begin()) - (earlier ? 1 : 0);
    }
    [[nodiscard]] bool covers(double time) const {
        return !points.empty() && time > points.front().x - 1e-6 && time < points.back().x + 1e-6;
    }
};

Curve curveOf(const host::Traces& traces, std::size_t index, const Bounds& data, double factor) {
    const std::deque<double>& times = traces.times();
    Curve curve;
    const auto first = std::ranges::lower_bound(times, data.min.x - 1e-6) - times.begin();
    for (auto i = static_cast<std::size_t>(first); i < times.size(); ++i) {
        if (times[i] > data.max.x + 1e-6) {
            break;
        }
        if (const double value = traces.values(index)[i]; std::isfinite(value)) {
            curve.points.push_back({times[i], factor * value});
        }
    }
    return curve;
}

struct PlotFigure {
    std::string_view name{};
    double value = 0;
    std::string unit{};
};

/// In the order that they are given room.
std::array<PlotFigure, 5> figuresOf(const Curve& curve, const PlotFrame& frame,
                                    const std::string& unit) {
    std::vector<host::Sample> trace;
    for (const Vec2 point : curve.points) {
        if (!frame.marked || (point.x >= frame.marked->from && point.x <= frame.marked->to)) {
            trace.push_back({point.x, point.y});
        }
    }
    double value = notPlotted;
    double slope = notPlotted;
    if (curve.covers(frame.cursor)) {
        const std::size_t at = curve.placeOf(frame.cursor);
        // Over the step that led here, as the inspector's acceleration is.
        const std::size_t end = std::min(std::max<std::size_t>(at, 1), curve.points.size() - 1);
        const Vec2 rise = curve.points[end] - curve.points[std::max<std::size_t>(end, 1) - 1];
        value = curve.points[at].y;
        slope = rise.x > 0 ? rise.y / rise.x : notPlotted;
    }
    const host::Summary summary = host::summaryOf(trace);
    return {{{"", value, unit},
             {"period", summary.period, "s"},
             {"overshoot", std::round(1000 * summary.overshoot) / 10, "%"},
             {"peak", summary.peak.value, unit},
             {"slope", frame.marked ? host::findMeasure("slope").of(trace) : slope,
              host::findMeasure("slope").unitFor(unit)}}};
}

/// A line for each run, over the chart.
void plotCaption(Context& context, const Plots::Series& series, Colour colour, const Bounds& room,
                 std::span<const std::array<PlotFigure, 5>> runs) {
    const ImVec2 corner = toIm(room.min);
    const float line = dp(15);
    const float nameWidth =
        std::clamp(textSize(series.name).x, dp(44), std::max(dp(44), 0.28F * toIm(room.size()).x));
    fitText(corner, {nameWidth, line}, series.name, colour);
    if (runs.size() > 1) {
        fitText(shifted(corner, 0, line), {nameWidth, line}, "pinned", pinnedColour());
    }
    float left = nameWidth + dp(10);
    for (std::size_t i = 0; i < runs.front().size(); ++i) {
        const std::string_view name = runs.front()[i].name;
        const float label = name.empty() ? 0 : textSize(name).x + dp(4);
        float width = 0;
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const PlotFigure& figure = runs[run][i];
            if (!std::isnan(figure.value)) {
                // The widest usual number sets it, so that the columns hold still.
                width = std::max(
                    {width, textSize(quantityText(figure.value, figure.unit)).x,
                     textSize(quantityText(i == 1 || i == 2 ? 88.8 : -8.888, figure.unit)).x});
                context.readout(fmt::format("{}{}{}{}", run > 0 ? "pinned " : "", series.name,
                                            name.empty() ? "" : " ", name),
                                figure.value);
            }
        }
        if (width == 0 || left + label + width > room.size().x) {
            continue;
        }
        fitText(shifted(corner, left, 0), {label, line}, name, theme().dim);
        for (std::size_t run = 0; run < runs.size(); ++run) {
            fitText(shifted(corner, left + label, static_cast<float>(run) * line), {width, line},
                    quantityText(runs[run][i].value, runs[run][i].unit),
                    run == 0 ? theme().text : pinnedColour());
        }
        left += label + width + dp(10);
    }
}

void drawCursors(const Context& context, const Chart& chart, const PlotFrame& frame) {
    if (frame.marked) {
        const auto edge = [&](double time, double y) {
            return chart.place({std::clamp(time, chart.data.min.x, chart.data.max.x), y});
        };
        ImGui::GetWindowDrawList()->AddRectFilled(edge(frame.marked->from, chart.data.max.y),
                                                  edge(frame.marked->to, chart.data.min.y),
                                                  packed(faded(theme().accent, 0.14)));
    }
    chart.drawUpright(context.world().time(), theme().accent);
    if (frame.pointed) {
        chart.drawUpright(frame.cursor, theme().dim);
    }
}

/// `chart` has the whole of the series' room.
void drawSeries(Context& context, std::size_t index, Chart chart, const PlotFrame& frame) {
    const Plots& plots = context.plots;
    const Plots::Series& series = plots.series()[index];
    const Display display = series.display(context.settings.units, context.world().def());
    std::vector<Curve> curves{curveOf(plots.traces(), index, chart.data, display.factor)};
    if (const host::Traces* pinned = context.comparison.traces(plots)) {
        curves.push_back(curveOf(*pinned, index, chart.data, display.factor));
    }
    Bounds extent;
    std::vector<std::array<PlotFigure, 5>> figures;
    for (const Curve& curve : curves) {
        std::ranges::for_each(curve.points, [&](Vec2 point) { extent.include(point); });
        figures.push_back(figuresOf(curve, frame, display.unit));
    }
    const Colour colour = theme().world.bodies[index];
    const std::size_t lines = chart.screen.size().y > dp(64) ? curves.size() : 1;
    const Bounds caption{chart.screen.min - Vec2{Chart::margin(), 0},
                         {chart.screen.max.x - dp(18), chart.screen.min.y}};
    plotCaption(context, series, colour, caption, std::span(figures).first(lines));
    chart.screen.min.y += dp(15) * static_cast<double>(lines) + dp(2);
    chart.fitY(extent);
    chart.drawAxes(display.unit, index + 1 == plots.series().size()
                                     ? std::optional<std::string_view>("s")
                                     : std::nullopt);
    drawCursors(context, chart, frame);
    if (curves.size() > 1) {
        chart.drawCurve(curves[1].points, faded(pinnedColour(), 0.7), 1);
    }
    if (const Curve& curve = curves[0]; !curve.points.empty()) {
        // What is yet to be played again is fainter.
        const std::size_t now = curve.placeOf(context.world().time());
        chart.drawCurve(std::span(curve.points).subspan(now),
                        mix(colour, theme().world.background, 0.4));
        chart.drawCurve(std::span(curve.points).first(now + 1), colour, 1.8F);
        if (curve.covers(frame.cursor)) {
            ImGui::GetWindowDrawList()->AddCircleFilled(
                chart.place(curve.points[curve.placeOf(frame.cursor)]), dp(3), packed(colour));
        }
    }
    ImGui::SetCursorScreenPos(toIm(caption.max));
    const WithId id(index);
    if (button("close", icon::close, {{dp(18), dp(15)}, true})) {
        context.defer([&context, path = series.path] {
            context.plots.toggle(context.player, path);
            if (context.plots.series().empty()) {
                context.dock.clear();
            }
        });
    }
    landmark("close " + series.name);
    tooltip("Stop plotting", series.name);
}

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
    ImGui::InvisibleButton("charts", toIm(chart.screen.size() - Vec2{dp(18), 0}));
    landmark("charts");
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
    const std::size_t count = context.plots.series().size();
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
        chart.screen.max.y = chart.screen.min.y + pitch - dp(4);
        drawSeries(context, i, chart, frame);
        chart.screen.min.y += pitch;
    }
}

double plotsHeight(const Context& context, double room) {
    const auto plots = static_cast<double>(std::max<std::size_t>(context.plots.series().size(), 1));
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
