// The scene's variables, formulas and rules. An entry with a mistake is kept, and switched off.
#include "host/analysis/drafting.hpp"
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/chart.hpp"

namespace fulcrum::ui {
namespace {

using host::Script;

class RulesPanel {
public:
    void draw(Context& context) {
        const WithFont font(theme().small);
        context_ = &context;
        refresh();
        addingLine();
        scrolling("entries", [&] {
            if (script_ == Script{}) {
                paragraph("A variable holds a number, such as a score. A formula works one out, to "
                          "plot it or to "
                          "drive a motor. A rule sets values or pauses when something comes true, "
                          "such as "
                          "touching(ball, ground) and time > 0.1.",
                          theme().dim);
            }
            eachLine("variable", script_.variables.size(), &RulesPanel::variableLine);
            eachLine("formula", script_.formulas.size(), &RulesPanel::formulaLine);
            eachLine("rule", script_.rules.size(), &RulesPanel::ruleLines);
        });
    }

private:
    using Change = std::function<void(Script&)>;
    using Typing = std::function<void(Script&, const std::string&)>;

    /// The script as the start has it, in the run's names.
    void refresh() {
        const std::tuple now{context_->document.editCount(), context_->player.worldCount(),
                             context_->world().revision()};
        if (std::exchange(seen_, now) == now) {
            return;
        }
        script_ = withStartValues(
            host::presentScript(*context_->player.setup().logic, context_->simulation()));
        faults_ = {std::vector<std::string>(script_.formulas.size()),
                   std::vector<std::string>(script_.rules.size())};
        text::succeeds([&] { faults_ = host::faultsOf(script_, context_->simulation()); });
    }

    [[nodiscard]] Script withStartValues(Script script) const {
        for (std::size_t i = 0; i < script.variables.size(); ++i) {
            const Path path = pathOf(context_->player.setup().logic->script.variables[i].name);
            if (context_->document.start().isVariable(path)) {
                script.variables[i].value = context_->document.start().readNumber(path);
            }
        }
        return script;
    }

    static Path pathOf(const std::string& name) { return {WholeWorld{}, "scene." + name}; }

    /// What was off only for its mistake is on again once that is mended.
    void commit(const char* label, Script script, const Change& change = {}) {
        for (std::size_t i = 0; i < script.formulas.size(); ++i) {
            script.formulas[i].enabled = script.formulas[i].enabled || !faults_.formulas[i].empty();
        }
        for (std::size_t i = 0; i < script.rules.size(); ++i) {
            script.rules[i].enabled = script.rules[i].enabled || !faults_.rules[i].empty();
        }
        if (change) {
            change(script);
        }
        context_->defer([&context = *context_, label, script]() mutable {
            context.history.endEdit();
            context.editor.edit(label, [&] {
                context.player.bringEditsForward();
                host::disableFaulty(script, context.simulation());
                context.editor.setScript(label, script);
            });
            context.history.endEdit();
        });
    }

    void edit(const char* label, const Change& change) { commit(label, script_, change); }

    [[nodiscard]] std::string freeName(const std::string& stem) const {
        std::string name = stem;
        const auto taken = [&] {
            return context_->simulation().exists(pathOf(name)) ||
                   std::ranges::count(script_.formulas, name, &Script::Formula::name) > 0;
        };
        for (int count = 2; taken(); ++count) {
            name = stem + std::to_string(count);
        }
        return name;
    }

    void addingLine() {
        const auto adds = [](const char* what, const char* help) {
            const bool pressed = button(what, fmt::format("{}  {}", icon::add, what));
            landmark(fmt::format("add {}", what));
            tooltip(what, help);
            ImGui::SameLine();
            return pressed;
        };
        if (adds("Variable",
                 "A number that rules, keys and sliders can change. Its path is scene.NAME.")) {
            edit("Add a variable",
                 [&](Script& all) { all.variables.push_back({freeName("count")}); });
        }
        if (adds("Formula", "With a name it is the reading scene.NAME. With a path in its place, "
                            "it sets that before every step.")) {
            edit("Add a formula",
                 [&](Script& all) { all.formulas.push_back({.name = freeName("value")}); });
        }
        if (adds("Rule", "Fires each time that its condition turns true.")) {
            edit("Add a rule", [](Script& all) { all.rules.emplace_back(); });
        }
        ImGui::NewLine();
    }

    void eachLine(const char* kind, std::size_t count, void (RulesPanel::*line)(std::size_t)) {
        const WithId scope(kind);
        for (std::size_t i = 0; i < count; ++i) {
            const WithId id(i);
            name_ = fmt::format("{} {}", kind, i + 1);
            (this->*line)(i);
        }
    }

    /// What is left of the line, less room for so many points of controls after it.
    static float restOfLine(float kept) {
        return std::max(ImGui::GetContentRegionAvail().x - dp(kept), dp(60));
    }

    bool iconButton(const char* what, const char* symbol, const char* help, bool on = false) const {
        const bool pressed = button(what, symbol, {{dp(22), 0}, true, on});
        landmark(fmt::format("{} {}", name_, what));
        tooltip(help);
        return pressed;
    }

    bool switchButton(const char* word, const char* help, bool on) const {
        const bool pressed = button(word, word, {{dp(46), 0}, false, on});
        landmark(fmt::format("{} {}", name_, word));
        tooltip(word, help);
        ImGui::SameLine();
        return pressed;
    }

    /// `tried` leaves only what this box is to blame for.
    void box(const std::string& what, ExpressionBox look, const Typing& put, const Typing& tried) {
        look.check = [&](const std::string& text) {
            Script trial = script_;
            tried(trial, text);
            const host::ScriptFaults faults = host::faultsOf(trial, context_->simulation());
            const bool rule = name_.starts_with("rule");
            if (const std::string& fault = (rule ? faults.rules : faults.formulas).at(index_);
                !fault.empty()) {
                throw Error(causeOnly(fault));
            }
        };
        if (const auto typed =
                expressionBox(*context_, fmt::format("{} {}", name_, what).c_str(), look)) {
            edit("Edit the rules", [&](Script& all) { put(all, *typed); });
        }
        ImGui::SameLine();
    }

    /// Without the expression, which is there to see.
    static std::string causeOnly(const std::string& fault) {
        const std::size_t quote = fault.find("\": ");
        return quote == std::string::npos ? fault : fault.substr(quote + 3);
    }

    void rename(const std::string& from, const std::string& to) {
        commit("Rename", withStartValues(host::withRenamed(*context_->player.setup().logic,
                                                           context_->simulation(), from, to)));
    }

    /// Its value now, and buttons that plot it and pin it.
    void reading(const Path& path, bool there) {
        const host::Simulation& simulation = context_->simulation();
        there = there && simulation.exists(path);
        const std::string value =
            there ? quantityText(simulation.sample(path), simulation.describe(path).unit) : "";
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - dp(146));
        textItem({dp(74), ImGui::GetFrameHeight()}, value, theme().accent, 1);
        if (there) {
            context_->readout(name_, simulation.sample(path));
        }
        ImGui::SameLine();
        const auto isThis = [path](const host::PinnedControl& pin) {
            return pin.paths.front() == path;
        };
        const bool pinned = std::ranges::any_of(context_->player.setup().pins, isThis);
        ImGui::BeginDisabled(!there);
        if (iconButton("plot", icon::plot, "Plot it", context_->plots.shows(path))) {
            context_->plots.toggle(context_->player, path);
        }
        ImGui::SameLine(0, 0);
        if (iconButton("pin", icon::pinRun, "Pin it to the scene's panel", pinned)) {
            context_->defer([&editor = context_->editor, path, pinned, isThis] {
                editor.editSetup(pinned ? "Unpin" : "Pin", [&](host::Setup& setup) {
                    pinned ? void(std::erase_if(setup.pins, isThis))
                           : setup.pins.push_back({{path}});
                });
            });
        }
        ImGui::EndDisabled();
        ImGui::SameLine(0, 0);
    }

    template <class Entry> void removeButton(std::vector<Entry> Script::* list, std::size_t i) {
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - dp(22));
        if (iconButton("remove", icon::close, "Remove")) {
            edit("Remove", [&](Script& all) {
                (all.*list).erase((all.*list).begin() + static_cast<std::ptrdiff_t>(i));
            });
        }
    }

    template <class Entry> void enabledSwitch(std::vector<Entry> Script::* list, std::size_t i) {
        index_ = i;
        if (bool on = (script_.*list)[i].enabled; toggle("enabled", on)) {
            edit(on ? "Switch on" : "Switch off",
                 [&](Script& all) { (all.*list)[i].enabled = on; });
        }
        landmark(name_ + " enabled");
        tooltip("On", "One that is off, or has a mistake, is kept and does nothing.");
        ImGui::SameLine();
    }

    void faultLine(const std::string& fault, bool blank) const {
        if (!fault.empty() && !blank) {
            ImGui::Indent(toggleWidth() + ImGui::GetStyle().ItemSpacing.x);
            paragraph(causeOnly(fault), theme().error, icon::warning);
            ImGui::Unindent(toggleWidth() + ImGui::GetStyle().ItemSpacing.x);
            context_->readout(name_ + " fault", fault);
        }
    }

    void variableLine(std::size_t i) {
        const Script::Variable& variable = script_.variables[i];
        const Path path = pathOf(variable.name);
        inlineWord("", toggleWidth());
        if (const auto typed = textBox("name", variable.name, "", dp(130), 0)) {
            rename(variable.name, *typed);
        }
        landmark(name_ + " name");
        tooltip(path.field);
        ImGui::SameLine();
        inlineWord("starts at");
        if (const auto typed =
                textBox("value", text::shortNumber(variable.value, 6), "", restOfLine(154), 0)) {
            context_->defer([&context = *context_, path, typed] {
                context.editor.set(path, context.simulation().parseValue(path, *typed));
            });
        }
        landmark(name_ + " value");
        ImGui::SameLine();
        reading(path, true);
        removeButton(&Script::variables, i);
    }

    void formulaLine(std::size_t i) {
        const Script::Formula& formula = script_.formulas[i];
        enabledSwitch(&Script::formulas, i);
        const auto name = [i](Script& all, const std::string& text) {
            const bool isPath = text.find('.') != std::string::npos;
            all.formulas[i].name = isPath ? "" : text;
            all.formulas[i].path = isPath ? text : "";
        };
        const auto typed =
            expressionBox(*context_, (name_ + " name").c_str(),
                          {formula.name + formula.path, "name, or path to set", dp(130), true});
        if (typed && formula.enabled && !formula.name.empty() &&
            typed->find('.') == std::string::npos) {
            rename(formula.name, *typed);
        } else if (typed) {
            edit("Edit a formula", [&](Script& all) { name(all, *typed); });
        }
        ImGui::SameLine();
        const auto expression = [&](float kept) {
            const Typing is = [i](Script& all, const std::string& text) {
                all.formulas[i].is = text;
            };
            inlineWord("=");
            box("is", {formula.is, "0.5 * ball.mass * ball.speed^2", restOfLine(kept)}, is, is);
        };
        const bool roomy = ImGui::GetContentRegionAvail().x > dp(460);
        if (roomy) {
            expression(formula.name.empty() ? 154 : 200);
        }
        if (!formula.name.empty()) {
            if (const auto unit =
                    textBox("unit", formula.unit, formula.unit.empty() ? "unit" : "", dp(40), 0)) {
                edit("Edit a formula", [&](Script& all) { all.formulas[i].unit = *unit; });
            }
            landmark(name_ + " unit");
            tooltip("Unit", "A label for plots. It converts nothing.");
            ImGui::SameLine();
        }
        const host::Logic::Entry& bound = context_->player.setup().logic->formulas.at(i);
        const bool sets = !bound.writes.empty() && bound.writes.front().terms.size() == 1;
        reading(sets ? bound.writes.front().path : pathOf(formula.name), formula.enabled);
        removeButton(&Script::formulas, i);
        if (!roomy) {
            inlineWord("", toggleWidth());
            expression(28);
            ImGui::NewLine();
        }
        faultLine(faults_.formulas[i], formula.is.empty());
    }

    void ruleLines(std::size_t i) {
        const Script::Rule& rule = script_.rules[i];
        enabledSwitch(&Script::rules, i);
        inlineWord("When", dp(34));
        box(
            "when", {rule.when, "touching(ball, ground) and time > 0.1", restOfLine(216)},
            [i](Script& all, const std::string& text) { all.rules[i].when = text; },
            [i](Script& all, const std::string& text) { all.rules[i] = {text}; });
        const bool waiting = std::ranges::count(rule.set, "", &Script::Setting::path) > 0;
        if (button("set", fmt::format("{} Set", icon::add), {{dp(46), 0}}) && !waiting) {
            edit("Edit a rule", [i](Script& all) { all.rules[i].set.emplace_back(); });
        }
        landmark(name_ + " Set");
        tooltip("Set", "Adds a value for it to set. All are worked out before any is set.");
        ImGui::SameLine();
        if (switchButton("Pause", "Pauses the window when it fires.", rule.pause)) {
            edit("Edit a rule", [&](Script& all) { all.rules[i].pause = !rule.pause; });
        }
        if (switchButton("Once", "Fires only the first time.", rule.once)) {
            edit("Edit a rule", [&](Script& all) { all.rules[i].once = !rule.once; });
        }
        const host::Simulation& run = context_->simulation();
        const std::uint32_t fired =
            i < run.logic().rules.size() ? run.reactions().timesFired(i) : 0;
        textItem({dp(30), ImGui::GetFrameHeight()}, fmt::format("{}×", fired),
                 fired > 0 ? theme().accent : theme().dim, 1);
        tooltip("How often it has fired");
        ImGui::SameLine();
        removeButton(&Script::rules, i);
        for (std::size_t k = 0; k < rule.set.size(); ++k) {
            settingLine(i, k);
        }
        const auto blank = [](const Script::Setting& each) {
            return each.path.empty() || each.value.empty();
        };
        faultLine(faults_.rules[i], rule.when.empty() || std::ranges::any_of(rule.set, blank));
    }

    void settingLine(std::size_t i, std::size_t k) {
        const WithId id(k);
        const Script::Setting& setting = script_.rules[i].set[k];
        inlineWord("", toggleWidth());
        inlineWord("set", dp(34));
        const auto typed = expressionBox(
            *context_, fmt::format("{} path {}", name_, k + 1).c_str(),
            {setting.path, "scene.count", dp(170), true, [&](const std::string& text) {
                 host::checkSettable(context_->simulation(), context_->simulation().path(text));
             }});
        if (typed) {
            edit("Edit a rule", [&](Script& all) { all.rules[i].set[k].path = *typed; });
        }
        ImGui::SameLine();
        inlineWord("to");
        box(
            fmt::format("value {}", k + 1), {setting.value, "scene.count + 1", restOfLine(28)},
            [i, k](Script& all, const std::string& text) { all.rules[i].set[k].value = text; },
            [&](Script& all, const std::string& text) {
                all.rules[i] = {"true", {{setting.path, text}}};
            });
        if (iconButton("unset", icon::close, "Remove")) {
            edit("Edit a rule", [&](Script& all) {
                all.rules[i].set.erase(all.rules[i].set.begin() + static_cast<std::ptrdiff_t>(k));
            });
        }
    }

    Context* context_ = nullptr;
    std::optional<std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>> seen_;
    Script script_;
    host::ScriptFaults faults_;
    std::string name_;      ///< of the entry in hand, for its landmarks
    std::size_t index_ = 0; ///< its place in its list
};

} // namespace

DockPage rulesPage() {
    return {{"rules", "Variables, formulas and rules", "F10", keys(SDL_SCANCODE_F10)},
            icon::rules,
            "Rules",
            70,
            [] {
                return withState<RulesPanel>(
                    [](Context& context, RulesPanel& panel) { panel.draw(context); });
            }};
}

} // namespace fulcrum::ui
