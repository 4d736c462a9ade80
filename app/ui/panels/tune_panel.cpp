// Finds the values that meet some goals or fit measurements, and shows the best run so far.
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/tune_form.hpp"
#include "ui/widgets/chart.hpp"

namespace fulcrum::ui {
namespace {

struct TuneState {
    std::uint64_t openCount = 0;
    TuneForm form{};
    std::optional<double> seconds{}; ///< the run's own length, until one is typed

    std::unique_ptr<host::Tune> tune{};
    host::Preparation prepare{};
    std::uint64_t revision = 0; ///< of the form, when it began
    bool cancelled = false;
    bool applied = false;

    // The best run is simulated once more, for its curves.
    std::vector<double> shown{};
    std::vector<std::vector<host::Sample>> traces{};
    std::unique_ptr<platform::Task<host::Trial>> tracing{}; ///< it uses `tune`
};

double secondsFor(const Context& context, const TuneState& state) {
    return state.seconds.value_or(
        std::clamp(std::ceil(context.player.timeline().lastTime()), 5.0, 20.0));
}

void startTune(Context& context, TuneState& state) {
    const host::Simulation& start = context.document.start();
    host::TunePlan plan = state.form.plan(start);
    plan.duration = {plan.goals.empty() ? 0 : secondsFor(context, state)};
    host::Preparation prepare = host::replaying(context.session, plan.paths());
    auto tune = std::make_unique<host::Tune>(context.document, host::Player(), start,
                                             std::move(plan), prepare);
    state.tracing.reset();
    state = {state.openCount, std::move(state.form), state.seconds,
             std::move(tune), std::move(prepare),    state.form.revision()};
}

void applyTune(Context& context, TuneState& state, const host::Tuned& best) {
    context.history.endEdit();
    context.editor.edit("Apply the tune", [&] { state.prepare(context.session, best.values); });
    context.history.endEdit();
    context.bestRun = {};
    state.applied = true;
}

void followBest(Context& context, TuneState& state, const host::Tuned& best) {
    if (state.tracing && state.tracing->done()) {
        text::succeeds([&] { state.traces = std::exchange(state.tracing, {})->take().traces; });
    }
    if (state.tracing || !best.failure.empty()) {
        return;
    }
    const bool fresh = std::exchange(state.shown, best.values) != best.values;
    if (fresh) {
        state.tracing = std::make_unique<platform::Task<host::Trial>>(
            [&experiment = state.tune->experiment(), values = best.values,
             run = std::optional<host::Experiment::Run>()](const platform::Turn& turn) mutable {
                std::optional trial = (run ? *run : run.emplace(experiment, values)).goOn(turn);
                return turn.stopped() ? host::Trial{} : trial;
            });
    }
    if ((fresh || context.bestRun.run() == nullptr) && !state.applied) {
        host::Player run = state.tune->experiment().start(best.values);
        const double seconds =
            std::max(state.tune->plan().duration.seconds, context.player.timeline().lastTime());
        run.setSnapshotBudget(host::Timeline::defaultBudget);
        run.play(std::vector(run.timeline().commands().begin() +
                                 static_cast<std::ptrdiff_t>(run.timeline().given()),
                             run.timeline().commands().end()),
                 run.timeline().stepAt(seconds), seconds);
        context.bestRun.show(std::move(run));
    }
}

std::pair<std::string, Colour> verdictOf(const TuneState& state,
                                         const std::optional<host::Tuned>& best) {
    const std::string runs = text::counted(state.tune->runs(), "run", "runs");
    if (state.tune->running() || state.cancelled) {
        return {state.cancelled ? "Cancelled after " + runs : runs, theme().text};
    }
    if (!best || !best->failure.empty()) {
        return {"No run went through. " + (best ? best->failure : ""), theme().error};
    }
    return best->met ? std::pair("Found in " + runs, theme().good)
                     : std::pair("The goals cannot be met; this is the nearest of " + runs,
                                 theme().warning);
}

void tuneVerdict(Context& context, const TuneState& state, const std::optional<host::Tuned>& best,
                 float width) {
    const ImVec2 size{std::max(width, 1.0F), ImGui::GetFrameHeight()};
    const auto [verdict, colour] = verdictOf(state, best);
    ImGui::Dummy(size);
    const ImVec2 at = ImGui::GetItemRectMin();
    if (state.tune->running()) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            at, shifted(at, size.x * static_cast<float>(state.tune->progress()), size.y),
            packed(faded(theme().accent, 0.25)), dp(3));
    } else if (!state.tracing) {
        context.readout("tune", verdict);
        context.readout("tuned", best ? best->values : std::vector<double>{});
    }
    fitText(shifted(at, dp(6), 0), {size.x - dp(6), size.y}, verdict, colour);
    tooltip(verdict);
}

void tuneControls(Context& context, TuneState& state, const std::optional<host::Tuned>& best) {
    state.form.drawButtons(context);
    inlineWord(" over");
    if (const auto typed =
            textBox("seconds", text::shortNumber(secondsFor(context, state)), "s", dp(44))) {
        context.attempt([&] {
            state.seconds =
                std::clamp(typedNumber(*typed, "s"), context.world().def().timeStep, 3600.0);
        });
    }
    landmark("tune seconds");
    tooltip("Each run", "It starts as Restart would, and is given your recorded keys and drags. A "
                        "fit lasts as long as its data.");
    ImGui::SameLine();
    const bool running = state.tune && state.tune->running();
    if (button("run", running ? "Cancel" : fmt::format("{}  Tune", icon::play),
               {.size = {dp(66), 0}, .on = true})) {
        context.defer([&context, &state, running] {
            state.cancelled = running;
            running ? state.tune->stop() : startTune(context, state);
        });
    }
    landmark("run tune");
    if (!state.tune) {
        return;
    }
    ImGui::SameLine();
    tuneVerdict(context, state, best, ImGui::GetContentRegionAvail().x - dp(62));
    ImGui::SameLine();
    const bool ready = !running && best && best->failure.empty();
    ImGui::BeginDisabled(!ready);
    if (button("apply", "Apply", {.size = {dp(56), 0}, .on = ready && !state.applied})) {
        context.defer([&context, &state, best] { applyTune(context, state, *best); });
    }
    ImGui::EndDisabled();
    landmark("apply tune");
    tooltip("Apply", "Restarts with these values. One Undo takes them back.");
}

/// The fitted columns with their data, or else what the first goal measures.
void tuneChart(const Context& context, const TuneState& state, const Bounds& room) {
    const host::TunePlan& plan = state.tune->plan();
    const std::size_t first = plan.data.empty() ? 0 : plan.goals.size();
    const std::size_t count = std::max<std::size_t>(plan.data.size(), 1);
    const std::string& name =
        plan.data.empty() ? plan.goals.front().metric.path : plan.data.front().path;
    Display display;
    text::succeeds([&] {
        const Path path = context.simulation().path(name);
        display = count == 1 ? displayFor(context, path, context.simulation().describe(path))
                             : Display{context.simulation().describe(path).unit};
    });
    Bounds extent;
    const auto pointsOf = [&](std::span<const host::Sample> samples) {
        std::vector<Vec2> points;
        for (const host::Sample& sample : samples) {
            extent.include(points.emplace_back(Vec2{sample.time, display.factor * sample.value}));
        }
        return points;
    };
    std::vector<std::array<std::vector<Vec2>, 2>> curves;
    curves.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        curves.push_back(
            {state.traces.empty() ? std::vector<Vec2>{} : pointsOf(state.traces[first + i]),
             plan.data.empty() ? std::vector<Vec2>{} : pointsOf(plan.data[i].samples)});
    }
    Chart chart{{room.min + Vec2{Chart::margin() - dp(14), dp(16)}, room.max - Vec2{0, dp(14)}},
                {{0, 0}, {std::max(plan.duration.seconds, 1e-3), 1}}};
    chart.fitY(extent);
    chart.drawAxes(display.unit, "s");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::array colours{theme().accent, theme().warning, theme().good, theme().error};
    float left = toIm(chart.screen.min).x;
    for (std::size_t i = 0; i < count; ++i) {
        const Colour colour = colours[i % colours.size()];
        const auto& [trace, data] = curves[i];
        chart.drawCurve(trace, colour);
        for (std::size_t k = 0; k < data.size(); k += 1 + data.size() / 400) {
            list.AddCircle(chart.place(data[k]), dp(2), packed(mix(colour, theme().text, 0.5)), 8);
        }
        const std::string& label = plan.data.empty() ? name : plan.data[i].path;
        fitText({left, toIm(room.min).y}, {std::max(toIm(room.max).x - left, 0.0F), dp(14)}, label,
                colour);
        left += textSize(label).x + dp(12);
    }
}

void drawTune(Context& context, TuneState& state) {
    const WithFont font(theme().small);
    if (state.openCount != context.document.openCount()) {
        state.tracing.reset();
        state = {.openCount = context.document.openCount()};
        context.bestRun = {};
    }
    if (const std::vector<Path> paths = std::exchange(context.requests.tune, {}); !paths.empty()) {
        state.form.vary(context, paths);
    }
    const std::optional<host::Tuned> best = state.tune ? state.tune->best() : std::nullopt;
    if (best) {
        context.attempt([&] { followBest(context, state, *best); });
    }
    tuneControls(context, state, best);
    if (state.form.empty()) {
        paragraph("Pick the values that it may change, then state a goal or load measurements, and "
                  "it finds the "
                  "numbers. Any slider's menu has Tune too.",
                  theme().dim);
        return;
    }
    const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
    const Vec2 room = fromIm(ImGui::GetContentRegionAvail());
    const bool beside = state.tune && room.x >= dp(700);
    const float width = beside ? dp(480) : static_cast<float>(room.x);
    if (ImGui::BeginChild("form", {width, 0})) {
        state.form.drawLines(context,
                             best && state.revision == state.form.revision() ? &*best : nullptr);
        if (state.tune && !beside) {
            ImGui::Dummy({ImGui::GetContentRegionAvail().x,
                          std::max(ImGui::GetContentRegionAvail().y, dp(100))});
            tuneChart(context, state,
                      {fromIm(ImGui::GetItemRectMin()), fromIm(ImGui::GetItemRectMax())});
        }
    }
    ImGui::EndChild();
    if (beside) {
        tuneChart(context, state, {corner + Vec2{width + dp(8), 0}, corner + room});
    }
}

} // namespace

DockPage tunePage() {
    return {{"tune", "Tune: find the numbers", "Shift+F8", {{{SDL_SCANCODE_F8, false, true}, {}}}},
            icon::tune,
            "Tune",
            68,
            [] { return withState(drawTune); }};
}

} // namespace fulcrum::ui
