#include "render/numbers.hpp"
#include "ui/fields.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

/// Maps times and values to a rectangle of the screen.
struct Chart {
    Bounds screen{};
    Bounds data{};

    [[nodiscard]] ImVec2 place(double time, double value) const {
        const Vec2 share{(time - data.min.x) / data.size().x, (value - data.min.y) / data.size().y};
        return toIm(
            {screen.min.x + share.x * screen.size().x, screen.max.y - share.y * screen.size().y});
    }
    [[nodiscard]] double timeAt(double x) const {
        return data.min.x + (x - screen.min.x) / screen.size().x * data.size().x;
    }
};

std::size_t sampleAt(const Plots& plots, double time) {
    const auto later = std::ranges::lower_bound(plots.times(), time) - plots.times().begin();
    return std::min(static_cast<std::size_t>(later), plots.times().size() - 1);
}

/// Round bounds that hold the values, and that do not blow rounding noise up into a curve.
Vec2 valueRange(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(point);
    }
    if (bounds.empty()) {
        return {0, 1};
    }
    const double least = std::max(0.01 * std::abs(bounds.centre().y), 1e-3);
    const double step = render::roundUpNicely(std::max(bounds.size().y, least) / 4);
    return {step * std::floor(bounds.min.y / step - 0.02),
            step * std::ceil(bounds.max.y / step + 0.02)};
}

void drawAxes(const Chart& chart, bool withTimes) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Bounds& data = chart.data;
    list.AddRectFilled(toIm(chart.screen.min), toIm(chart.screen.max),
                       packed(theme().world.background), dp(3));
    const double step = render::roundUpNicely(data.size().x * dp(60) / chart.screen.size().x);
    const double first = std::ceil(data.min.x / step);
    for (int i = 0; (first + i) * step <= data.max.x; ++i) {
        const double time = (first + i) * step;
        const ImVec2 foot = chart.place(time, data.min.y);
        list.AddLine(foot, chart.place(time, data.max.y), packed(theme().world.grid));
        if (withTimes) {
            fitText(shifted(foot, -dp(30), 0), {dp(60), dp(16)},
                    render::shortNumber(time, 5) + " s", theme().dim, 0.5F);
        }
    }
    if (data.min.y < 0 && data.max.y > 0) {
        list.AddLine(chart.place(data.min.x, 0), chart.place(data.max.x, 0), packed(theme().hover));
    }
    const auto tick = [&](double value, float lift) {
        fitText(shifted(chart.place(data.min.x, value), -dp(54), lift), {dp(50), dp(14)},
                render::shortNumber(value), theme().dim, 1);
    };
    tick(data.max.y, 0);
    tick(data.min.y, -dp(14));
}

/// At most two points to a pixel's width: the lowest and the highest, so that no peak is lost.
void drawCurve(const Chart& chart, std::span<const Vec2> points, Colour colour) {
    const auto perPixel =
        1 + static_cast<std::size_t>(static_cast<double>(points.size()) / chart.screen.size().x);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<ImVec2> last;
    for (std::size_t i = 0; i < points.size(); i += perPixel) {
        const auto [low, high] = std::ranges::minmax(
            points.subspan(i, std::min(perPixel, points.size() - i)), {}, &Vec2::y);
        for (const Vec2 point : {low.x < high.x ? low : high, low.x < high.x ? high : low}) {
            const ImVec2 next = chart.place(point.x, point.y);
            if (last && fromIm(*last) != fromIm(next)) {
                list.AddLine(*last, next, packed(colour), 1.5F * theme().scale);
            }
            last = next;
        }
    }
}

void drawSeries(Context& context, std::size_t index, Chart chart, std::optional<double> cursor) {
    const Plots& plots = context.plots;
    const Plots::Series& series = plots.series()[index];
    const Display display = displayFor(context, series.path, series.field);
    std::vector<Vec2> points;
    for (std::size_t i = sampleAt(plots, chart.data.min.x); i < plots.times().size(); ++i) {
        if (std::isfinite(series.values[i])) {
            points.push_back({plots.times()[i], display.factor * series.values[i]});
        }
    }
    const Vec2 range = valueRange(points);
    chart.data.min.y = range.x;
    chart.data.max.y = range.y;
    const Colour colour = theme().world.bodies[index];
    drawAxes(chart, index + 1 == plots.series().size());
    drawCurve(chart, points, colour);

    const std::size_t shown = sampleAt(plots, cursor.value_or(infinity));
    const double value = display.factor * series.values[shown];
    if (cursor && std::isfinite(value)) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const double time = plots.times()[shown];
        list.AddLine(chart.place(time, range.x), chart.place(time, range.y), packed(theme().dim));
        list.AddCircleFilled(chart.place(time, value), dp(3), packed(colour));
    }
    const ImVec2 side = toIm({chart.screen.max.x + dp(8), chart.screen.min.y});
    fitText(side, {dp(100), dp(18)}, series.name, colour);
    fitText(shifted(side, 0, dp(16)), {dp(120), dp(18)},
            std::isnan(value) ? "–"
                              : fmt::format("{} {}", render::shortNumber(value), display.unit),
            theme().text);
    ImGui::SetCursorScreenPos(shifted(side, dp(102), 0));
    const WithId id(index);
    if (button("close", icon::close, {{dp(18), dp(18)}, true})) {
        context.defer(
            [&context, path = series.path] { context.plots.toggle(context.session, path); });
    }
    tooltip("Stop plotting", series.name);
}

void plotHeader(Context& context, PanelState& state) {
    constexpr std::array spans{2.0, 10.0, 60.0, 600.0};
    auto span =
        static_cast<std::size_t>(std::ranges::find(spans, state.plotSeconds) - spans.begin());
    segments("span", span, std::array<std::string_view, 4>{"2 s", "10 s", "1 min", "10 min"},
             dp(208));
    state.plotSeconds = spans[span];
    ImGui::SameLine(ImGui::GetWindowWidth() - dp(118));
    if (button("export", fmt::format("{}  Export CSV", icon::save), {{dp(108), dp(24)}})) {
        context.defer([&context] {
            const auto file = writeNewFile(context.captures, context.session.source().name, "csv",
                                           context.plots.csv());
            context.notify(host::Notice::Level::Info, "Saved " + file.string());
        });
    }
    landmark("export");
    tooltip("Export CSV", "Every step that the plots hold, in SI, to the captures folder.");
}

} // namespace

void plotPanel(Context& context, PanelState& state) {
    const WithFont font(theme().small);
    plotHeader(context, state);
    const Plots& plots = context.plots;
    const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
    const Vec2 room = fromIm(ImGui::GetContentRegionAvail()) - Vec2{dp(128), dp(8)};
    const double end = std::max(plots.times().back(), plots.times().front() + state.plotSeconds);
    Chart chart{.screen = {corner + Vec2{dp(48), dp(2)}, corner + room},
                .data = {{end - state.plotSeconds, 0}, {end, 1}}};
    if (chart.screen.size().x < dp(40)) {
        return;
    }
    std::optional<double> cursor;
    if (ImGui::IsWindowHovered() &&
        ImGui::IsMouseHoveringRect(toIm(chart.screen.min), toIm(chart.screen.max))) {
        cursor = chart.timeAt(ImGui::GetIO().MousePos.x);
        showTooltip(fmt::format("{:.3f} s", plots.times()[sampleAt(plots, *cursor)]));
    }
    const double pitch =
        std::floor(chart.screen.size().y / static_cast<double>(plots.series().size()));
    for (std::size_t i = 0; i < plots.series().size(); ++i) {
        chart.screen.max.y = chart.screen.min.y + pitch - dp(4);
        drawSeries(context, i, chart, cursor);
        chart.screen.min.y += pitch;
    }
}

} // namespace fulcrum::ui
