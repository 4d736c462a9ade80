// Repeats the run for many values of one field, and charts the outcome.
#include "host/analysis/replay_sweep.hpp"
#include "text/numbers.hpp"
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/chart.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

struct SweepState {
    std::uint64_t openCount = 0;
    host::SweepPlan plan{};
    std::string unit{};
    std::optional<double> seconds{}; ///< the run's own length, until one is typed
    bool chosen = false;             ///< until then the path follows the selection
    std::optional<std::pair<Selection, std::size_t>> suggestedFor{}; ///< and so many tuned values

    std::unique_ptr<host::Sweep> sweep{};
    host::SweepPlan swept{};
    std::string sweptUnit{};
    std::string resultUnit{};
};

void choosePathToSweep(const Context& context, SweepState& state, const Path& path) {
    const Slider range = rangeToTry(context, path);
    state.plan.path = context.simulation().pathText(path);
    state.plan.also.clear();
    state.plan.range = {range.min, range.max, 16};
    state.unit = context.simulation().describe(path).unit;
}

/// The selection's numbers, its mass first, then what has been tuned, and the scene's controls.
std::vector<Path> pathsToSweep(const Context& context) {
    const host::Simulation& simulation = context.simulation();
    std::vector<Path> paths;
    const auto offer = [&](const Path& path) {
        if (canBeSwept(simulation.describe(path)) &&
            std::ranges::find(paths, path) == paths.end()) {
            paths.push_back(path);
        }
    };
    const auto offerText = [&](const std::string& text) {
        // It may not be there at this time, or be no path.
        text::succeeds([&] { offer(simulation.path(text)); });
    };
    const Subject subject = std::visit([](auto id) { return Subject(id); }, context.selection);
    if (std::holds_alternative<BodyId>(subject)) {
        offer({subject, "mass"});
    }
    const host::Edits& edits = context.document.edits();
    for (std::size_t i = 0; i < std::min<std::size_t>(edits.size(), 8); ++i) {
        if (const host::Assignment* tuned = host::tunedValue(edits[edits.size() - 1 - i])) {
            offerText(tuned->path);
        }
    }
    for (const sdk::Control& control : context.document.panel().controls) {
        offerText(control.path);
    }
    for (const Property& property : properties(context.world(), subject)) {
        offer({subject, property.field.name});
    }
    return paths;
}

/// A new value, if one was typed.
std::optional<double> sweepBox(Context& context, const char* name, double value,
                               std::string_view unit, float width) {
    std::optional<double> number;
    if (const auto typed = textBox(name, text::shortNumber(value, 6), unit, width)) {
        context.attempt([&] {
            number = typedNumber(*typed, std::string(unit), host::pixelsPerMetre(context.world()));
        });
    }
    landmark(name);
    ImGui::SameLine();
    return number;
}

void variedLine(Context& context, SweepState& state, float listWidth) {
    const host::Simulation& simulation = context.simulation();
    host::SweepRange& range = state.plan.range;
    inlineWord("Vary", dp(52));
    const std::string others =
        state.plan.also.empty() ? "" : fmt::format(" +{}", state.plan.also.size());
    const auto chosen = choice("vary", state.plan.path + others, listWidth, [&] {
        return namesOf(pathsToSweep(context),
                       [&](const Path& path) { return simulation.pathText(path); });
    });
    landmark("sweep vary");
    if (chosen) {
        choosePathToSweep(context, state, pathsToSweep(context)[*chosen]);
    }
    const host::SweepRange before = range;
    ImGui::SameLine();
    inlineWord("from");
    range.from =
        sweepBox(context, "sweep from", range.from, state.unit, dp(68)).value_or(range.from);
    inlineWord("to");
    range.to = sweepBox(context, "sweep to", range.to, state.unit, dp(68)).value_or(range.to);
    if (const auto count =
            sweepBox(context, "sweep count", static_cast<double>(range.count), "runs", dp(62))) {
        range.count = static_cast<std::size_t>(
            std::clamp<double>(std::round(*count), 2, host::SweepPlan::mostRuns));
    }
    state.chosen = state.chosen || chosen || before != range;
    ImGui::NewLine();
}

std::string measureText(const host::SweepPlan& plan) {
    return plan.measured.empty() ? "Greatest joint load"
                                 : fmt::format("{} of {}", plan.measure.name, plan.measured);
}

std::vector<host::SweepPlan> thingsToMeasure(const Context& context) {
    std::vector<host::SweepPlan> all(1);
    for (const Plots::Series& series : context.plots.series()) {
        for (const host::Measure& measure : host::allMeasures()) {
            all.push_back({.measure = measure, .measured = series.name});
        }
    }
    return all;
}

void runSweep(Context& context, SweepState& state) {
    const host::SweepPlan& plan = state.plan;
    state.sweep = host::startSweep(context.session, plan);
    state.swept = plan;
    state.chosen = true;
    state.sweptUnit = state.unit;
    state.resultUnit = "N";
    for (const Plots::Series& series : context.plots.series()) {
        state.resultUnit = series.name == plan.measured ? series.field.unit : state.resultUnit;
    }
    state.resultUnit = plan.measure.unitFor(state.resultUnit);
}

void measuredLine(Context& context, SweepState& state, float listWidth) {
    host::SweepPlan& plan = state.plan;
    inlineWord("Measure", dp(52));
    const auto chosen = choice("measure", measureText(plan), listWidth,
                               [&] { return namesOf(thingsToMeasure(context), measureText); });
    landmark("sweep measure");
    tooltip("Measure", "Plot a number, and its measures are listed here too.");
    if (chosen) {
        const host::SweepPlan thing = thingsToMeasure(context)[*chosen];
        plan.measure = thing.measure;
        plan.measured = thing.measured;
    }
    ImGui::SameLine();
    inlineWord("for", textSize("from").x);
    plan.seconds =
        state.seconds.value_or(std::max(std::ceil(context.player.timeline().lastTime()), 5.0));
    if (const auto seconds = sweepBox(context, "sweep seconds", plan.seconds, "s", dp(68))) {
        state.seconds = seconds;
    }
    const bool running = state.sweep && state.sweep->running();
    const std::string label =
        running ? "Stop"
                : fmt::format("{}  {}", icon::play, listWidth > dp(90) ? "Run sweep" : "Run");
    const float width = textSize("to").x + dp(130) + 2 * ImGui::GetStyle().ItemSpacing.x;
    if (button("run", label, {.size = {width, 0}, .on = true})) {
        context.defer([&context, &state, running] {
            running ? state.sweep->stop() : runSweep(context, state);
        });
    }
    landmark("run sweep");
    tooltip("Run sweep", "Each run starts as Restart would, and is given your recorded keys and "
                         "drags. Values are in SI.");
}

std::string verdictOf(const SweepState& state, std::span<const host::SweepRun> runs) {
    const auto done = std::ranges::count(runs, true, &host::SweepRun::done);
    if (state.sweep->running() || done < std::ssize(runs)) {
        return fmt::format("{} of {} runs", done, runs.size());
    }
    if (const auto point = host::breakingPoint(runs)) {
        const bool upward = runs[*point + 1].firstBreak.has_value();
        const host::SweepRun& holds = runs[*point + (upward ? 0 : 1)];
        const host::SweepRun& breaks = runs[*point + (upward ? 1 : 0)];
        return fmt::format(
            "It holds at {}. At {}, {} breaks.", quantityText(holds.values[0], state.sweptUnit),
            quantityText(breaks.values[0], state.sweptUnit), breaks.firstBreak->joint);
    }
    const auto failed = std::ranges::find_if(runs, [](auto& run) { return !run.failure.empty(); });
    if (failed != runs.end()) {
        return failed->failure;
    }
    return runs.front().firstBreak ? "A joint breaks in every run." : "No joint breaks in any run.";
}

void verdictLine(Context& context, SweepState& state, std::span<const host::SweepRun> runs) {
    std::optional<std::size_t> point;
    if (!state.sweep->running()) {
        point = host::breakingPoint(runs);
    }
    const float buttons = dp(point ? 130 : 60);
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x - buttons, 1.0F), dp(20)};
    const std::string verdict = verdictOf(state, runs);
    ImGui::Dummy(size);
    const ImVec2 at = ImGui::GetItemRectMin();
    if (state.sweep->running()) {
        const auto done = static_cast<float>(std::ranges::count(runs, true, &host::SweepRun::done));
        ImGui::GetWindowDrawList()->AddRectFilled(
            at, shifted(at, size.x * done / static_cast<float>(runs.size()), size.y),
            packed(faded(theme().accent, 0.25)), dp(3));
    } else {
        context.readout("sweep", verdict);
    }
    fitText(shifted(at, state.sweep->running() ? dp(6) : 0, 0), size, verdict,
            point ? theme().warning : theme().text);
    tooltip(verdict);
    if (point) {
        context.readout("breaking point",
                        std::vector{runs[*point].values[0], runs[*point + 1].values[0]});
        ImGui::SameLine(0, dp(4));
        if (button("narrow", "Narrow", {{dp(66), size.y}})) {
            state.plan = state.swept;
            state.plan.range = {runs[*point].values[0], runs[*point + 1].values[0], 11};
            state.unit = state.sweptUnit;
            context.defer([&context, &state] { runSweep(context, state); });
        }
        landmark("narrow");
        tooltip("Narrow", "Sweeps again, between these two values.");
    }
    ImGui::SameLine(0, dp(4));
    if (button("export", fmt::format("{}  CSV", icon::save), {{dp(56), size.y}})) {
        context.defer([&context, &state] {
            context.saveCapture("csv", host::sweepCsv(state.swept, state.sweep->runs()));
        });
    }
    landmark("export");
}

void pointAtSweepRun(Context& context, const SweepState& state, const host::SweepRun& run) {
    const host::SweepPlan& plan = state.swept;
    const std::string broke =
        run.firstBreak
            ? fmt::format("{} breaks at {:.2f} s", run.firstBreak->joint, run.firstBreak->time)
            : run.failure;
    showTooltip(fmt::format("{} = {}", plan.path, quantityText(run.values[0], state.sweptUnit)),
                fmt::format("{}: {}\nClick to take this value.", measureText(plan),
                            quantityText(run.results[0], state.resultUnit)),
                broke);
    if (ImGui::IsItemClicked()) {
        context.defer([&context, plan, value = run.values[0]] {
            context.editor.set(plan.edits(context.simulation(), value));
        });
    }
}

void sweepChart(Context& context, const SweepState& state, std::span<const host::SweepRun> runs) {
    const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
    const Vec2 room = fromIm(ImGui::GetContentRegionAvail()) - Vec2{0, dp(13)};
    const auto [low, high] = std::minmax(runs.front().values[0], runs.back().values[0]);
    const double spare = 0.03 * (high > low ? high - low : std::max(std::abs(low), 1.0));
    Chart chart{{corner + Vec2{Chart::margin(), 0}, corner + room},
                {{low - spare, 0}, {high + spare, 1}}};
    if (chart.screen.size().x < dp(40) || chart.screen.size().y < dp(16)) {
        return;
    }
    std::vector<Vec2> points;
    Bounds extent;
    for (const host::SweepRun& run : runs) {
        if (std::isfinite(run.results[0])) {
            extent.include(points.emplace_back(Vec2{run.values[0], run.results[0]}));
        }
    }
    chart.fitY(extent);
    chart.drawAxes(state.resultUnit, state.sweptUnit);
    chart.drawCurve(points, faded(theme().accent, 0.6));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const host::SweepRun& run : runs) {
        const ImVec2 at = chart.place(
            {run.values[0], std::isfinite(run.results[0]) ? run.results[0] : chart.data.min.y});
        if (run.firstBreak) {
            drawBreakMark(at);
        } else if (std::isfinite(run.results[0])) {
            list.AddCircleFilled(at, dp(3), packed(theme().accent));
        }
    }
    ImGui::SetCursorScreenPos(toIm(chart.screen.min));
    ImGui::InvisibleButton("chart", toIm(chart.screen.size()));
    if (ImGui::IsItemHovered()) {
        const double x = chart.xAt(ImGui::GetIO().MousePos.x);
        const auto run = std::ranges::min_element(
            runs, {}, [x](const host::SweepRun& each) { return std::abs(each.values[0] - x); });
        chart.drawUpright(run->values[0], theme().dim);
        pointAtSweepRun(context, state, *run);
    }
}

void drawSweep(Context& context, SweepState& state) {
    const WithFont font(theme().small);
    if (state.openCount != context.document.openCount()) {
        state = {.openCount = context.document.openCount()};
    }
    if (const std::vector<Path> paths = std::exchange(context.requests.sweep, {}); !paths.empty()) {
        choosePathToSweep(context, state, paths.front());
        state.plan.also = namesOf(std::span(paths).subspan(1), [&](const Path& path) {
            return context.simulation().pathText(path);
        });
        state.chosen = true;
    }
    if (const std::pair now{context.selection, context.document.edits().size()};
        !state.chosen && std::exchange(state.suggestedFor, now) != now) {
        choosePathToSweep(context, state, pathsToSweep(context).front());
    }
    const float listWidth = std::clamp(ImGui::GetContentRegionAvail().x - dp(326), dp(60), dp(260));
    variedLine(context, state, listWidth);
    measuredLine(context, state, listWidth);
    if (!state.sweep) {
        paragraph("A sweep repeats this run for each value, with the keys that you pressed, and "
                  "finds where a joint starts to break. Any number's menu has Sweep too.",
                  theme().dim);
        return;
    }
    const std::vector<host::SweepRun> runs = state.sweep->runs();
    verdictLine(context, state, runs);
    sweepChart(context, state, runs);
}

} // namespace

DockPage sweepPage() {
    return {{"sweep", "Sweep a value", "F8", keys(SDL_SCANCODE_F8)}, icon::sweep, "Sweep", 78, [] {
                return withState(drawSweep);
            }};
}

} // namespace fulcrum::ui
