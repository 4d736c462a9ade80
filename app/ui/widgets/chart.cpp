#include "ui/widgets/chart.hpp"

#include "render/canvas/camera.hpp"
#include "text/numbers.hpp"

namespace fulcrum::ui {
namespace {

double tickStep(double span, double points, double leastGap) {
    return render::roundUpNicely(span * leastGap / std::max(points, leastGap));
}

void eachTick(double from, double to, double step, const std::function<void(double)>& visit) {
    const double first = std::ceil(from / step - 1e-6);
    for (int i = 0; i < 100 && (first + i) * step <= to + 1e-6 * step; ++i) {
        visit((first + i) * step);
    }
}

std::string tickText(double value, std::string_view unit) {
    return text::shortNumber(value, 5) + (unit.empty() ? "" : ' ' + std::string(unit));
}

} // namespace

std::string quantityText(double value, std::string_view unit) {
    if (std::isnan(value)) {
        return "–";
    }
    return text::shortNumber(std::abs(value) < 1e-6 ? 0 : value) +
           (unit.empty() ? "" : ' ' + std::string(unit));
}

void drawBreakMark(ImVec2 at) {
    for (const float lean : {-dp(4), dp(4)}) {
        ImGui::GetWindowDrawList()->AddLine(shifted(at, -lean, -dp(4)), shifted(at, lean, dp(4)),
                                            packed(theme().error), 2 * theme().scale);
    }
}

ImVec2 Chart::place(Vec2 point) const {
    const Vec2 share{(point.x - data.min.x) / data.size().x,
                     (point.y - data.min.y) / data.size().y};
    return toIm(
        {screen.min.x + share.x * screen.size().x, screen.max.y - share.y * screen.size().y});
}

double Chart::xAt(double screenX) const {
    return data.min.x + (screenX - screen.min.x) / screen.size().x * data.size().x;
}

void Chart::fitY(const Bounds& points) {
    if (points.empty()) {
        data.min.y = 0;
        data.max.y = 1;
        return;
    }
    const double least = std::max(0.01 * std::abs(points.centre().y), 1e-3);
    const double step = render::roundUpNicely(std::max(points.size().y, least) / 6);
    data.min.y = step * std::floor(points.min.y / step - 0.02);
    data.max.y = step * std::ceil(points.max.y / step + 0.02);
}

void Chart::drawAxes(std::string_view unitY, std::optional<std::string_view> unitX) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 grid = packed(theme().world.grid);
    list.AddRectFilled(toIm(screen.min), toIm(screen.max), packed(theme().world.background), dp(3));
    eachTick(data.min.x, data.max.x, tickStep(data.size().x, screen.size().x, dp(64)),
             [&](double x) {
                 const ImVec2 foot = place({x, data.min.y});
                 list.AddLine(foot, place({x, data.max.y}), grid);
                 if (unitX) {
                     const std::string text = tickText(x, *unitX);
                     const float width = textSize(text).x;
                     const float left = std::min(foot.x - width / 2, toIm(screen.max).x - width);
                     drawText(list, {std::round(left), foot.y + dp(2)}, text, theme().dim);
                 }
             });
    std::vector<double> ticks;
    eachTick(data.min.y, data.max.y, tickStep(data.size().y, screen.size().y, dp(20)),
             [&](double y) { ticks.push_back(y); });
    if (ticks.size() < 2) {
        ticks = {data.min.y, data.max.y};
    }
    const bool kilo = std::max(-data.min.y, data.max.y) >= 1e4 && unitY.find_first_of("NJWm") == 0;
    const auto [symbol, factor] = kilo ? text::kilo : text::UnitPrefix{};
    const std::string unit = fmt::format("{}{}", symbol, unitY);
    for (const double y : ticks) {
        const ImVec2 left = place({data.min.x, y});
        list.AddLine(left, place({data.max.x, y}), y == 0 ? packed(theme().hover) : grid);
        const float top = std::max(std::min(left.y - dp(7), toIm(screen.max).y - dp(12)),
                                   toIm(screen.min).y - dp(2));
        fitText({left.x - margin() - dp(8), top}, {margin() + dp(4), dp(14)},
                tickText(y / factor, y == ticks.back() ? unit : ""), theme().dim, 1);
    }
}

void Chart::drawCurve(std::span<const Vec2> points, Colour colour, float width) const {
    const auto perPixel =
        1 + static_cast<std::size_t>(static_cast<double>(points.size()) / screen.size().x);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<ImVec2> last;
    for (std::size_t i = 0; i < points.size(); i += perPixel) {
        const auto [low, high] = std::ranges::minmax(
            points.subspan(i, std::min(perPixel, points.size() - i)), {}, &Vec2::y);
        for (const Vec2 point : {low.x < high.x ? low : high, low.x < high.x ? high : low}) {
            const ImVec2 next = place(point);
            if (last && fromIm(*last) != fromIm(next)) {
                list.AddLine(*last, next, packed(colour), width * theme().scale);
            }
            last = next;
        }
    }
}

void Chart::drawPath(std::span<const Vec2> points, Colour colour, float width) const {
    for (std::size_t i = 1, from = 0; i < points.size(); ++i) {
        const ImVec2 a = place(points[from]);
        const ImVec2 b = place(points[i]);
        if (length(fromIm(b) - fromIm(a)) > 1.5 || i + 1 == points.size()) {
            ImGui::GetWindowDrawList()->AddLine(a, b, packed(colour), width * theme().scale);
            from = i;
        }
    }
}

void Chart::drawUpright(double x, Colour colour) const {
    if (x >= data.min.x && x <= data.max.x) {
        ImGui::GetWindowDrawList()->AddLine(place({x, data.min.y}), place({x, data.max.y}),
                                            packed(colour));
    }
}

} // namespace fulcrum::ui
