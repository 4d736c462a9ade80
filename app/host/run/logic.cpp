// From a script to its logic. logic_text.cpp has the way back.
#include "host/run/logic.hpp"

#include "host/run/input_paths.hpp"
#include "host/run/simulation.hpp"

#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

constexpr std::size_t deepestFormulas = 64;

void checkCount(std::size_t count, std::string_view place) {
    if (count > Script::mostEntries) {
        throw Error(fmt::format("{}: it has {} entries, and the limit is {}", place, count,
                                Script::mostEntries));
    }
}

class Binder {
public:
    Binder(Script script, const Simulation& simulation)
        : simulation_(&simulation), logic_{std::move(script)} {}

    Logic bind() {
        const Script& script = logic_.script;
        checkCount(script.variables.size(), "variables");
        checkCount(script.formulas.size(), "formulas");
        checkCount(script.rules.size(), "rules");
        logic_.formulas.resize(script.formulas.size());
        logic_.rules.resize(script.rules.size());
        for (std::size_t i = 0; i < script.variables.size(); ++i) {
            text::within("variables", [&] { declare(script.variables[i].name, {false, i}); });
        }
        eachEnabled(script.formulas, [&](std::size_t i) { declareFormula(i); });
        eachEnabled(script.formulas, [&](std::size_t i) { bindFormula(i); });
        depths_.resize(script.formulas.size());
        eachEnabled(script.formulas, [&](std::size_t i) { depthOf(i); });
        eachEnabled(script.rules, [&](std::size_t i) { bindRule(i); });
        return std::move(logic_);
    }

private:
    template <class Entries>
    static void eachEnabled(const Entries& entries,
                            const std::function<void(std::size_t)>& action) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (entries[i].enabled) {
                try {
                    action(i);
                } catch (const Error& failure) {
                    throw BadEntry(std::is_same_v<Entries, std::vector<Script::Rule>>, i,
                                   failure.what());
                }
            }
        }
    }

    /// Whether the plugin or the input has it. The simulation's own logic is about to be replaced.
    [[nodiscard]] bool isGiven(const Path& path) const {
        return simulation_->parameter(path) != nullptr || inputField(path.field);
    }

    void declare(const std::string& name, Logic::Own own) {
        if (name.empty() || name.find_first_of(".,:=") != std::string::npos) {
            throw Error(fmt::format("{} is no name: one must have letters, and none of . , : =",
                                    schema::cited(name)));
        }
        const Path path{WholeWorld{}, "scene." + name};
        if (name == "keys" || isGiven(path) || !logic_.names.emplace(path.field, own).second) {
            throw Error(fmt::format("the scene already has a {}", schema::cited(name)));
        }
        if (!own.formula && !std::isfinite(logic_.script.variables[own.index].value)) {
            throw Error(fmt::format("{} must be finite", schema::cited(name)));
        }
    }

    void declareFormula(std::size_t i) {
        const Script::Formula& formula = logic_.script.formulas[i];
        if (formula.name.empty() == formula.path.empty()) {
            throw Error("a formula must have either a name or a path");
        }
        if (!formula.name.empty()) {
            declare(formula.name, {true, i});
        }
    }

    [[nodiscard]] Path pathFrom(const std::string& text) const {
        Path own{WholeWorld{}, text};
        if (text == "time") {
            return {WholeWorld{}, "time"};
        }
        if (!isScenePath(own) && text.find('.') != std::string::npos) {
            return parsePath(simulation_->world(), text);
        }
        if (logic_.find(own) || (isScenePath(own) && isGiven(own))) {
            return own;
        }
        if (logic_.names.contains("scene." + text)) {
            throw Error(fmt::format("{} is no path; write scene.{}", schema::cited(text), text));
        }
        std::vector<std::string> known{"time"};
        for (const auto& entry : logic_.names) {
            known.push_back(entry.first);
        }
        throw Error(fmt::format("{} is {}{}", schema::cited(text),
                                isScenePath(own) ? "no variable, formula or parameter"
                                                 : "no path, which is NAME.field",
                                schema::suggestion(text, known)));
    }

    [[nodiscard]] BodyId bodyFrom(const std::string& name) const {
        const World& world = simulation_->world();
        const std::optional<BodyId> body = schema::bodyCalled(world, name);
        if (!body) {
            throw Error(fmt::format("no body is named {}{}", schema::cited(name),
                                    schema::suggestion(name, schema::allNames(world))));
        }
        if (body == ground) {
            throw Error(
                "\"world\" has no shapes, so nothing touches it; name the ground's own body");
        }
        return *body;
    }

    Logic::Term termFrom(const std::string& text, std::optional<std::string> unit) {
        std::vector<Logic::Source> sources;
        const auto resolve = [&](const Expression::Input& input) -> std::optional<std::string> {
            if (input.other) {
                sources.emplace_back(
                    Logic::Touch{bodyFrom(input.name.text), bodyFrom(input.other->text)});
                return {};
            }
            const Path path = pathFrom(input.name.text);
            if (const std::optional<Logic::Own> own = logic_.find(path)) {
                sources.emplace_back(*own);
                return {};
            }
            static_cast<void>(simulation_->readNumber(path));
            sources.emplace_back(path);
            logic_.readsInput = logic_.readsInput || inputField(path.field);
            const std::string known = simulation_->describe(path).unit;
            return known.empty() ? std::nullopt : std::optional(known);
        };
        const Expression expression = text::within(schema::cited(text), [&] {
            return Expression(text,
                              {std::move(unit), pixelsPerMetre(simulation_->world()), resolve});
        });
        return {text, expression, std::move(sources)};
    }

    Logic::Write writeFrom(const std::string& target, const std::string& text) {
        Logic::Write write{pathFrom(target)};
        if (const std::optional<Logic::Own> own = logic_.find(write.path)) {
            if (own->formula) {
                throw Error(fmt::format("{} is a formula, and cannot be set", target));
            }
            write.terms.push_back(termFrom(text, {}));
            return write;
        }
        checkSettable(*simulation_, write.path);
        const Field field = simulation_->describe(write.path);
        const bool named = field.type == ValueType::Choice || field.type == ValueType::Text ||
                           field.type == ValueType::Body || field.type == ValueType::Joint ||
                           field.type == ValueType::Points;
        const auto takeValue = [&] { write.value = simulation_->checkedValue(write.path, text); };
        if (named || text::succeeds(takeValue)) {
            takeValue();
            return write;
        }
        const std::vector<std::string_view> items =
            field.type == ValueType::Vector ? listItems(text) : std::vector<std::string_view>{text};
        for (const std::string_view item : items) {
            write.terms.push_back(termFrom(std::string(item), field.unit));
        }
        const auto constant = [](const Logic::Term& term) { return term.sources.empty(); };
        if ((field.type != ValueType::Flag && std::ranges::all_of(write.terms, constant)) ||
            (field.type == ValueType::Vector && items.size() != 2)) {
            takeValue(); // for its refusal
        }
        return write;
    }

    void bindFormula(std::size_t i) {
        const Script::Formula& formula = logic_.script.formulas[i];
        if (formula.path.empty()) {
            logic_.formulas[i].term = termFrom(formula.is, {});
        } else {
            logic_.formulas[i].writes.push_back(writeFrom(formula.path, formula.is));
        }
    }

    void bindRule(std::size_t i) {
        const Script::Rule& rule = logic_.script.rules[i];
        Logic::Entry& entry = logic_.rules[i];
        entry.term = text::within("when", [&] { return termFrom(rule.when, {}); });
        checkCount(rule.set.size(), "set");
        for (const Script::Setting& setting : rule.set) {
            text::within("set", [&] {
                Logic::Write write = writeFrom(setting.path, setting.value);
                if (std::ranges::count(entry.writes, write.path, &Logic::Write::path) > 0) {
                    throw Error(fmt::format("{} is set twice", setting.path));
                }
                entry.writes.push_back(std::move(write));
            });
        }
    }

    /// How many formulas deep it reaches, itself included.
    std::size_t depthOf(std::size_t i) {
        if (const auto again = std::ranges::find(trail_, i); again != trail_.end()) {
            const auto nameOf = [&](std::size_t each) { return logic_.script.formulas[each].name; };
            throw Error(fmt::format("these formulas need each other in a circle: {}, {}",
                                    schema::joined(std::span(again, trail_.end()), nameOf),
                                    nameOf(i)));
        }
        if (depths_[i] == 0 && logic_.formulas[i].term && trail_.size() <= deepestFormulas) {
            trail_.push_back(i);
            std::size_t below = 0;
            for (const Logic::Source& source : logic_.formulas[i].term->sources) {
                if (const auto* own = std::get_if<Logic::Own>(&source);
                    own != nullptr && own->formula) {
                    below = std::max(below, depthOf(own->index));
                }
            }
            trail_.pop_back();
            depths_[i] = below + 1;
        }
        if (trail_.size() + depths_[i] > deepestFormulas) {
            throw Error(fmt::format("formulas need each other more than {} deep", deepestFormulas));
        }
        return depths_[i];
    }

    const Simulation* simulation_;
    Logic logic_;
    std::vector<std::size_t> depths_;
    std::vector<std::size_t> trail_;
};

} // namespace

BadEntry::BadEntry(bool isRule, std::size_t place, const std::string& why)
    : Error(fmt::format("{}[{}]: {}", isRule ? "rules" : "formulas", place, why)), rule(isRule),
      index(place), cause(why) {}

std::optional<Logic::Own> Logic::find(const Path& path) const {
    const auto found = isScenePath(path) ? names.find(path.field) : names.end();
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

Field Logic::describe(Own own) const {
    if (own.formula) {
        const Script::Formula& formula = script.formulas[own.index];
        const std::string known = formulas[own.index].term->expression.unit().value_or("");
        return {.name = "scene." + formula.name,
                .unit = formula.unit.empty() ? known : formula.unit,
                .help = formula.is,
                .group = "Formulas",
                .access = Access::Reading};
    }
    const Script::Variable& variable = script.variables[own.index];
    const double reach = variable.value == 0 ? 10 : 4 * std::abs(variable.value);
    return {.name = "scene." + variable.name,
            .slider = {variable.value < 0 ? -reach : 0, reach},
            .help = "A variable of the scene's rules.",
            .group = "Variables",
            .initial = variable.value};
}

Logic bindScript(Script script, const Simulation& simulation) {
    return Binder(std::move(script), simulation).bind();
}

} // namespace fulcrum::host
