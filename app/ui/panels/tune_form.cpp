#include "ui/panels/tune_form.hpp"

#include "ui/dialogs/dialogs.hpp"
#include "ui/fields/fields.hpp"
#include "ui/widgets/chart.hpp"

namespace fulcrum::ui {
namespace {

/// In the order of Goal::Kind.
const std::vector<std::string> goalKinds{"equal", "at most", "at least", "least", "greatest"};

/// Plain if the path is not there.
Display displayOfText(const Context& context, const std::string& text) {
    Display display;
    text::succeeds([&] {
        const Path path = context.simulation().path(text);
        display = displayFor(context, path, context.simulation().describe(path));
    });
    return display;
}

std::optional<std::string> numberPathBox(const Context& context, const std::string& id,
                                         const std::string& path, const char* hint, float kept) {
    const float width = std::max(ImGui::GetContentRegionAvail().x - dp(kept), dp(70));
    auto typed = expressionBox(context, id.c_str(),
                               {path, hint, width, true, [&](const std::string& text) {
                                    static_cast<void>(context.simulation().numberPath(text));
                                }});
    ImGui::SameLine();
    return typed;
}

/// `x` for the selected body's position, and so on, as Tracker heads its columns.
std::string guessedPath(const Context& context, const std::string& heading) {
    const std::map<std::string, std::string> fields{{"x", "position.x"},  {"y", "position.y"},
                                                    {"vx", "velocity.x"}, {"vy", "velocity.y"},
                                                    {"θ", "angle"},       {"angle", "angle"}};
    const auto* body = std::get_if<BodyId>(&context.selection);
    const auto field = fields.find(heading.substr(0, heading.find_first_of(" ([")));
    return body != nullptr && field != fields.end()
               ? subjectText(context.world(), *body) + '.' + field->second
               : "";
}

} // namespace

void TuneForm::vary(const Context& context, const std::vector<Path>& paths) {
    Varied varied{
        namesOf(paths, [&](const Path& path) { return context.simulation().pathText(path); }),
        rangeToTry(context, paths.front())};
    std::erase_if(varied_, [&](const Varied& old) {
        return old.paths.front().empty() || old.paths.front() == varied.paths.front();
    });
    varied_.push_back(std::move(varied));
    ++revision_;
}

void TuneForm::load(const Context& context, const std::filesystem::path& file) {
    table_ = host::loadMeasurements(file);
    tableName_ = file.filename().string();
    columns_ = namesUpTo(table_->headings().size(), [&](std::size_t i) {
        const std::string named = table_->pathNamedBy(i);
        return named.empty() ? guessedPath(context, table_->headings()[i]) : named;
    });
    ++revision_;
}

void TuneForm::drawButtons(Context& context) {
    const auto adds = [](const char* what, const char* help) {
        const bool pressed = button(what, fmt::format("{} {}", icon::add, what));
        landmark(fmt::format("add {}", what));
        tooltip(what, help);
        ImGui::SameLine(0, dp(3));
        return pressed;
    };
    if (adds("Value", "A number for it to choose. Any slider's menu has Tune too.")) {
        varied_.emplace_back();
        ++revision_;
    }
    if (adds("Goal", "Something that the run must do, or do as little or as much as it can.")) {
        goals_.emplace_back().metric.path =
            context.plots.series().empty() ? "" : context.plots.series().back().name;
        ++revision_;
    }
    if (adds("Data", "A CSV file of measurements to match, with time in its first column.")) {
        chooseFile(context, {.title = "Open measurements",
                             .extension = ".csv",
                             .alsoListed = {".txt", ".tsv"},
                             .chosen = [this, &context](const std::filesystem::path& file) {
                                 load(context, file);
                             }});
    }
}

bool TuneForm::endLine(const std::string& name, const std::string& result) {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - dp(94));
    textItem({dp(72), ImGui::GetFrameHeight()}, result, theme().accent, 1);
    ImGui::SameLine(0, 0);
    const bool removed = button("remove", icon::close, {{dp(22), 0}, true});
    landmark(name + " remove");
    tooltip("Remove");
    revision_ += removed ? 1 : 0;
    return removed;
}

void TuneForm::variedLine(Context& context, std::size_t i, const host::Tuned* best) {
    Varied& varied = varied_[i];
    const std::string name = fmt::format("vary {}", i + 1);
    inlineWord(varied.paths.size() > 1 ? fmt::format("Vary {}", varied.paths.size()) : "Vary",
               dp(36));
    if (const auto typed =
            numberPathBox(context, name, varied.paths.front(), "crank.length", 262)) {
        varied.paths = {*typed};
        text::succeeds(
            [&] { varied.range = rangeToTry(context, context.simulation().numberPath(*typed)); });
        ++revision_;
    }
    const Display display = displayOfText(context, varied.paths.front());
    for (const auto& [word, end] :
         {std::pair("from", &varied.range.min), {"to", &varied.range.max}}) {
        if (end == &varied.range.max) {
            inlineWord(word);
        }
        if (const auto typed =
                textBox(word, text::shortNumber(display.factor * *end), display.unit, dp(66))) {
            context.attempt([&, value = end] {
                *value = typedNumber(*typed, display.unit, host::pixelsPerMetre(context.world())) /
                         display.factor;
            });
            ++revision_;
        }
        landmark(fmt::format("{} {}", name, word));
        ImGui::SameLine();
    }
    if (endLine(name, best != nullptr ? quantityText(display.factor * best->values[i], display.unit)
                                      : "")) {
        varied_.erase(varied_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

void TuneForm::goalLine(Context& context, std::size_t i, const host::Tuned* best) {
    Goal& goal = goals_[i];
    const std::string name = fmt::format("goal {}", i + 1);
    const bool bound = host::TunePlan::Goal{.kind = goal.kind}.isBound();
    inlineWord("Make", dp(36));
    const auto measure = choice("measure", goal.metric.measure.name, dp(80),
                                [] { return namesOf(host::allMeasures(), &host::Measure::name); });
    landmark(name + " measure");
    ImGui::SameLine();
    const auto path = numberPathBox(context, name, goal.metric.path, "rocker.angle", 244);
    const auto kind = choice("kind", goalKinds[static_cast<std::size_t>(goal.kind)],
                             dp(bound ? 74 : 132), [] { return goalKinds; });
    landmark(name + " kind");
    ImGui::SameLine();
    const Display display = displayOfText(context, goal.metric.path);
    std::optional<std::string> value;
    if (bound) {
        value = textBox("value", goal.value, "", dp(58) - ImGui::GetStyle().ItemSpacing.x);
        landmark(name + " value");
        tooltip("The goal",
                "In SI, or in degrees if those are shown, unless it has a unit such as 2 cm.");
        ImGui::SameLine();
    }
    goal.metric = {measure ? host::allMeasures()[*measure] : goal.metric.measure,
                   path.value_or(goal.metric.path)};
    goal.kind = kind ? static_cast<host::TunePlan::Goal::Kind>(*kind) : goal.kind;
    if (value && parseNumber(*value) && goal.metric.measure.unitFor(display.unit) == "°") {
        *value += "°"; // as its result is shown
    }
    goal.value = value.value_or(goal.value);
    revision_ += measure || path || kind || value ? 1 : 0;
    // With y down, a least value would be a greatest, so these stay as the goal has them.
    const bool same = goal.metric.measure.unit == host::Measure::Unit::Same ||
                      goal.metric.measure.unit == host::Measure::Unit::PerSecond;
    const double factor = same ? std::abs(display.factor) : 1;
    if (endLine(name, best != nullptr ? quantityText(factor * best->measures[i],
                                                     goal.metric.measure.unitFor(display.unit))
                                      : "")) {
        goals_.erase(goals_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

void TuneForm::dataLines(Context& context, const host::Tuned* best) {
    inlineWord("Fit", dp(36));
    textItem({std::max(ImGui::GetContentRegionAvail().x - dp(130), 1.0F), ImGui::GetFrameHeight()},
             tableName_, theme().text);
    ImGui::SameLine();
    inlineWord(best != nullptr ? "rms" : "", dp(30) - ImGui::GetStyle().ItemSpacing.x);
    if (endLine("data", best != nullptr ? quantityText(best->rms.value_or(0), "") : "")) {
        table_.reset();
        return;
    }
    const std::vector<std::string> headings = table_->headings();
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        inlineWord("", dp(36));
        textItem({dp(80), ImGui::GetFrameHeight()}, headings[i], theme().dim);
        ImGui::SameLine();
        if (const auto typed = numberPathBox(context, fmt::format("column {}", i + 1), columns_[i],
                                             "not fitted; type a path", 100)) {
            columns_[i] = *typed;
            ++revision_;
        }
        ImGui::NewLine();
    }
}

void TuneForm::drawLines(Context& context, const host::Tuned* best) {
    const std::uint64_t before = revision_;
    const auto result = [&] { return revision_ == before ? best : nullptr; };
    for (std::size_t i = 0; i < varied_.size(); ++i) {
        const WithId id(i);
        variedLine(context, i, result());
    }
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        const WithId scope("goal");
        const WithId id(i);
        goalLine(context, i, result());
    }
    if (table_) {
        dataLines(context, result());
    }
}

host::TunePlan TuneForm::plan(const host::Simulation& simulation) const {
    host::TunePlan plan;
    for (const Varied& varied : varied_) {
        plan.varied.push_back({varied.paths, varied.range.min, varied.range.max});
    }
    for (const Goal& goal : goals_) {
        host::TunePlan::Goal& made =
            plan.goals.emplace_back(host::TunePlan::Goal{goal.metric, goal.kind});
        if (made.isBound()) {
            made.value = text::within("The goal for " + goal.metric.text(), [&] {
                return host::parseMeasured(simulation, goal.metric, goal.value);
            });
        }
    }
    for (std::size_t i = 0; table_ && i < columns_.size(); ++i) {
        if (!columns_[i].empty()) {
            plan.data.push_back(
                text::within(tableName_, [&] { return table_->read(i, simulation, columns_[i]); }));
        }
    }
    return plan;
}

} // namespace fulcrum::ui
