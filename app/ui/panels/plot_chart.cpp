#include "ui/panels/plot_chart.hpp"

#include "host/analysis/measure.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

constexpr double notPlotted = std::numeric_limits<double>::quiet_NaN();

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

/// A name and its figures, for this run and for the pinned one.
struct PlotLine {
    const Plots::Series* series = nullptr;
    Colour colour{};
    std::string unit{};
    std::vector<Curve> runs{};
};

PlotLine lineOf(const Context& context, const Path& path, const Bounds& times) {
    const Plots& plots = context.plots;
    const std::size_t index = plots.indexOf(path);
    const Plots::Series& series = plots.series()[index];
    const Display display = series.display(context.settings.units, context.world().def());
    PlotLine line{&series,
                  theme().world.bodies[index % theme().world.bodies.size()],
                  display.unit,
                  {curveOf(plots.traces(), index, times, display.factor)}};
    if (const host::Traces* pinned = context.comparison.traces(plots)) {
        line.runs.push_back(curveOf(*pinned, index, times, display.factor));
    }
    return line;
}

/// A curve's points with another's values in place of their times, as far as both have them.
std::vector<Vec2> pointsAgainst(const Curve& curve, const Curve& along) {
    std::vector<Vec2> points;
    for (const Vec2 point : curve.points) {
        if (along.covers(point.x)) {
            points.push_back({along.points[along.placeOf(point.x)].y, point.y});
        }
    }
    return points;
}

/// Round bounds for some values, but for the ends that the user has set.
std::pair<double, double> axisFor(const Context& context, const PlotLine& line, Bounds values,
                                  const host::AxisRange& range) {
    const double factor =
        line.series->display(context.settings.units, context.world().def()).factor;
    const auto [low, high] =
        factor > 0 ? std::pair(range.low, range.high) : std::pair(range.high, range.low);
    for (const std::optional<double> end : {low, high}) {
        if (end) {
            values.include(Vec2{0, factor * *end});
        }
    }
    Chart fitted;
    fitted.fitY(values);
    return {low ? factor * *low : fitted.data.min.y, high ? factor * *high : fitted.data.max.y};
}

/// Several names share the line, each with its present value.
void plotLegend(Context& context, std::span<const PlotLine> lines, const PlotLine* along,
                const Bounds& room, const PlotFrame& frame) {
    const auto most = static_cast<float>(room.size().x) /
                      static_cast<float>(lines.size() + (along != nullptr ? 1 : 0));
    ImVec2 at = toIm(room.min);
    const auto entry = [&](const PlotLine& line, std::string_view prefix, Colour colour) {
        const Curve& curve = line.runs[0];
        const double value =
            curve.covers(frame.cursor) ? curve.points[curve.placeOf(frame.cursor)].y : notPlotted;
        const std::string name = fmt::format("{}{}", prefix, line.series->name);
        const float number =
            std::min(textSize(quantityText(-88.88, line.unit)).x + dp(14), most / 2);
        const float width = std::min(textSize(name).x + dp(6), most - number);
        fitText(at, {width, dp(15)}, name, colour);
        fitText(shifted(at, width, 0), {number, dp(15)}, quantityText(value, line.unit),
                theme().text);
        at.x += width + number;
        context.readout(line.series->name, value);
    };
    for (const PlotLine& line : lines) {
        entry(line, "", line.colour);
    }
    if (along != nullptr) {
        entry(*along, "against ", theme().dim);
    }
}

void drawLine(const Context& context, const Chart& chart, const PlotLine& line,
              const PlotLine* along, const PlotFrame& frame) {
    const auto stroke = [&](const Curve& curve, std::size_t run, Colour colour, float width) {
        along != nullptr ? chart.drawPath(pointsAgainst(curve, along->runs[run]), colour, width)
                         : chart.drawCurve(curve.points, colour, width);
    };
    if (line.runs.size() > 1) {
        stroke(line.runs[1], 1, faded(pinnedColour(), 0.7), 1);
    }
    const Curve& curve = line.runs[0];
    if (curve.points.empty()) {
        return;
    }
    // What is yet to be played again is fainter.
    const auto now =
        curve.points.begin() + static_cast<std::ptrdiff_t>(curve.placeOf(context.world().time()));
    stroke({{now, curve.points.end()}}, 0, mix(line.colour, theme().world.background, 0.4), 1.5F);
    stroke({{curve.points.begin(), now + 1}}, 0, line.colour, 1.8F);
    if (curve.covers(frame.cursor)) {
        const Curve one{{curve.points[curve.placeOf(frame.cursor)]}};
        for (const Vec2 point :
             along != nullptr ? pointsAgainst(one, along->runs[0]) : one.points) {
            ImGui::GetWindowDrawList()->AddCircleFilled(chart.place(point), dp(3),
                                                        packed(line.colour));
        }
    }
}

void plotButtons(Context& context, std::size_t index, const std::string& name, Vec2 corner) {
    const WithId id(index);
    ImGui::SetCursorScreenPos(toIm(corner));
    if (button("settings", icon::more, {{dp(22), dp(15)}, true})) {
        ImGui::OpenPopup("settings");
    }
    landmark("settings " + name);
    tooltip("Curves and axes", "Add a curve, plot against another value, or set the range.");
    ImGui::SetNextWindowPos(toIm(corner + Vec2{dp(40), -dp(2)}), ImGuiCond_Always, {1, 1});
    popupMenu("settings", dp(320), [&] {
        const WithFont font(theme().regular);
        plotSettings(context, index);
    });
    ImGui::SetCursorScreenPos(toIm(corner + Vec2{dp(22), 0}));
    if (button("close", icon::close, {{dp(18), dp(15)}, true})) {
        context.defer([&context, index] {
            std::vector<host::Plot> plots = context.plots.all();
            plots.at(index).curves.clear();
            context.plots.show(context.player, std::move(plots));
            if (context.plots.all().empty()) {
                context.dock.clear();
            }
        });
    }
    landmark("close " + name);
    tooltip("Stop plotting", name);
}

} // namespace

void drawPlot(Context& context, std::size_t index, Chart chart, const PlotFrame& frame,
              bool footed) {
    const host::Plot& plot = context.plots.all()[index];
    std::vector<PlotLine> lines;
    Bounds extent;
    const auto cover = [](Bounds& bounds, const PlotLine& line) {
        for (const Curve& curve : line.runs) {
            std::ranges::for_each(curve.points, [&](Vec2 point) { bounds.include(point); });
        }
    };
    for (const Path& path : plot.curves) {
        cover(extent, lines.emplace_back(lineOf(context, path, chart.data)));
    }
    const PlotLine other = plot.against ? lineOf(context, *plot.against, chart.data) : PlotLine{};
    const PlotLine* along = plot.against ? &other : nullptr;
    const PlotLine& first = lines.front();
    const Bounds caption{chart.screen.min - Vec2{Chart::margin(), 0},
                         {chart.screen.max.x - dp(40), chart.screen.min.y}};
    std::size_t rows = 1;
    if (lines.size() == 1 && along == nullptr) {
        std::vector<std::array<PlotFigure, 5>> figures;
        std::ranges::transform(first.runs, std::back_inserter(figures), [&](const Curve& curve) {
            return figuresOf(curve, frame, first.unit);
        });
        rows = chart.screen.size().y > dp(64) ? figures.size() : 1;
        plotCaption(context, *first.series, first.colour, caption, std::span(figures).first(rows));
    } else {
        plotLegend(context, lines, along, caption, frame);
    }
    chart.screen.min.y += dp(15) * static_cast<double>(rows) + dp(2);
    std::tie(chart.data.min.y, chart.data.max.y) = axisFor(context, first, extent, plot.range);
    if (along != nullptr) {
        Bounds across;
        cover(across, other);
        std::tie(chart.data.min.x, chart.data.max.x) = axisFor(context, other, across, plot.rangeX);
    }
    const bool alike = std::ranges::count(lines, first.unit, &PlotLine::unit) == std::ssize(lines);
    const std::string_view unitX = along != nullptr ? std::string_view(other.unit) : "s";
    chart.drawAxes(alike ? first.unit : "", footed ? std::optional(unitX) : std::nullopt);
    if (along == nullptr) {
        drawCursors(context, chart, frame);
    }
    const Bounds clip = chart.screen.padded(dp(3));
    ImGui::GetWindowDrawList()->PushClipRect(toIm(clip.min), toIm(clip.max), true);
    for (const PlotLine& line : lines) {
        drawLine(context, chart, line, along, frame);
    }
    ImGui::GetWindowDrawList()->PopClipRect();
    context.readout(first.series->name + " axes", std::vector{chart.data.min.x, chart.data.max.x,
                                                              chart.data.min.y, chart.data.max.y});
    plotButtons(context, index, first.series->name, caption.max);
}

} // namespace fulcrum::ui
