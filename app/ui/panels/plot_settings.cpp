// The menu of one plot: its curves, what they are plotted against, and its ranges.
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"

namespace fulcrum::ui {
namespace {

void changePlot(Context& context, std::size_t index, std::function<void(host::Plot&)> change) {
    context.defer([&context, index, change = std::move(change)] {
        std::vector<host::Plot> plots = context.plots.all();
        if (index < plots.size()) {
            change(plots[index]);
            context.plots.show(context.player, std::move(plots));
        }
    });
}

std::optional<std::string> plotPathRow(Context& context, const char* label, const char* help,
                                       const std::string& text, const char* hint) {
    Row row(label, help);
    row.label(dp(84));
    row.moveTo(dp(84));
    auto typed = expressionBox(
        context, label, {text, hint, row.width() - dp(70), true, [&](const std::string& path) {
                             static_cast<void>(context.simulation().numberPath(path));
                         }});
    row.adopt("box");
    return typed;
}

void plotRangeRow(Context& context, std::size_t index, const char* label, const Path& path,
                  host::AxisRange host::Plot::* axis) {
    const WithId id(label);
    const Plots& plots = context.plots;
    const Display shown =
        plots.series()[plots.indexOf(path)].display(context.settings.units, context.world().def());
    Row row(label, "An empty box follows the data.");
    row.label(dp(84));
    const float half = std::floor((row.width() - dp(74)) / 2);
    for (const bool upper : {false, true}) {
        const auto end =
            upper == (shown.factor > 0) ? &host::AxisRange::high : &host::AxisRange::low;
        const std::optional<double> value = plots.all()[index].*axis.*end;
        row.moveTo(dp(84) + (upper ? half + dp(4) : 0));
        const auto typed = textBox(upper ? "to" : "from",
                                   value ? text::shortNumber(shown.factor * *value) : "auto",
                                   value ? shown.unit : "", half);
        row.adopt(upper ? "to" : "from");
        if (!typed) {
            continue;
        }
        changePlot(
            context, index, [=, scale = host::pixelsPerMetre(context.world())](host::Plot& plot) {
                host::AxisRange& range = plot.*axis;
                (range.*end).reset();
                if (!typed->empty() && *typed != "auto") {
                    range.*end =
                        typedNumber(*typed,
                                    shown.unit.empty() ? std::nullopt : std::optional(shown.unit),
                                    scale) /
                        shown.factor;
                }
                if (!std::isfinite((range.*end).value_or(0)) ||
                    range.low.value_or(-infinity) >= range.high.value_or(infinity)) {
                    throw Error("A range must run from a finite number up to a larger one.");
                }
            });
    }
}

} // namespace

void plotSettings(Context& context, std::size_t index) {
    const host::Plot& plot = context.plots.all()[index];
    const auto nameOf = [&](const Path& path) {
        return context.plots.series()[context.plots.indexOf(path)].name;
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(4), dp(4)});
    if (const auto typed = plotPathRow(context, "Add a curve", "Another value, on the same axes.",
                                       "", "such as ball.speed")) {
        changePlot(context, index, [&context, typed](host::Plot& changed) {
            if (changed.curves.size() == Plots::mostCurves) {
                throw Error(fmt::format("A plot holds at most {} curves.", Plots::mostCurves));
            }
            const Path path = context.simulation().numberPath(*typed);
            std::erase(changed.curves, path);
            changed.curves.push_back(path);
        });
    }
    if (const auto typed =
            plotPathRow(context, "Against", "What runs along the plot. Empty is time.",
                        plot.against ? nameOf(*plot.against) : "", "time")) {
        changePlot(context, index, [&context, typed](host::Plot& changed) {
            const bool time = typed->empty() || *typed == "time";
            changed.against =
                time ? std::nullopt : std::optional(context.simulation().numberPath(*typed));
            changed.rangeX = {};
        });
    }
    plotRangeRow(context, index, "Range", plot.curves.front(), &host::Plot::range);
    if (plot.against) {
        plotRangeRow(context, index, "Range of x", *plot.against, &host::Plot::rangeX);
    }
    ImGui::PopStyleVar();
    for (std::size_t i = 0; i < plot.curves.size() && plot.curves.size() > 1; ++i) {
        if (menuRow("Remove " + nameOf(plot.curves[i]))) {
            changePlot(context, index, [path = plot.curves[i]](host::Plot& changed) {
                std::erase(changed.curves, path);
            });
        }
    }
}

} // namespace fulcrum::ui
