#include "host/run/reactions.hpp"

#include "host/run/simulation.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::host {

/// Works terms out in a scene that stands still, and each named formula only once.
class Reactions::Evaluator {
public:
    Evaluator(const Simulation& simulation, const Reactions& state)
        : simulation_(&simulation), state_(&state) {}

    void forget() { known_.clear(); }

    bool holds(const Logic::Term& term) { return std::abs(valueOf(term)) > 0; }

    double valueOf(const Logic::Term& term) {
        const std::size_t first = inputs_.size();
        for (const Logic::Source& source : term.sources) {
            const double value =
                std::visit([this](const auto& each) { return valueOf(each); }, source);
            inputs_.push_back(value);
        }
        const double result = term.expression.evaluate(std::span(inputs_).subspan(first));
        inputs_.resize(first);
        return result;
    }

    double valueOf(Logic::Own own) {
        if (!own.formula) {
            return state_->variables_[own.index];
        }
        const std::vector<Logic::Entry>& formulas = simulation_->logic().formulas;
        known_.resize(formulas.size());
        if (!known_[own.index]) {
            known_[own.index] = valueOf(*formulas[own.index].term);
        }
        return *known_[own.index];
    }

    Value valueOf(const Logic::Write& write, const Value& present) {
        if (write.terms.empty()) {
            return write.value;
        }
        if (write.terms.size() == 2) {
            return Vec2{valueOf(write.terms[0]), valueOf(write.terms[1])};
        }
        return std::holds_alternative<bool>(present) ? Value(holds(write.terms[0]))
                                                     : valueOf(write.terms[0]);
    }

private:
    double valueOf(const Path& path) {
        double value = std::numeric_limits<double>::quiet_NaN();
        if (exists(simulation_->world(), path.subject)) {
            // A joint that has changed its kind may have lost the field.
            text::succeeds([&] { value = simulation_->readNumber(path); });
        }
        return value;
    }

    double valueOf(const Logic::Touch& bodies) {
        const World& world = simulation_->world();
        return world.contains(bodies[0]) && world.contains(bodies[1]) &&
                       world.touching(bodies[0], bodies[1])
                   ? 1
                   : 0;
    }

    const Simulation* simulation_;
    const Reactions* state_;
    std::vector<double> inputs_;
    std::vector<std::optional<double>> known_;
};

void Reactions::change(const Logic& before, const Logic& after, const Simulation& simulation) {
    Reactions next;
    for (const Script::Variable& variable : after.script.variables) {
        const auto old = before.find({WholeWorld{}, "scene." + variable.name});
        next.variables_.push_back(old && !old->formula ? variables_[old->index] : variable.value);
    }
    const std::vector<Script::Rule> earlier = presentScript(before, simulation).rules;
    for (const Script::Rule& rule : after.script.rules) {
        const auto old = std::ranges::find(earlier, rule);
        next.rules_.push_back(old == earlier.end()
                                  ? RuleState{}
                                  : rules_[static_cast<std::size_t>(old - earlier.begin())]);
    }
    *this = std::move(next);
}

double Reactions::read(const Simulation& simulation, Logic::Own own) const {
    return Evaluator(simulation, *this).valueOf(own);
}

/// All its values are worked out before any is set. If one is refused, none stays.
void Reactions::perform(Simulation& simulation, Evaluator& evaluator, const Logic::Entry& entry,
                        const char* section, std::size_t index) {
    std::vector<SetValue> wanted;
    std::vector<SetValue> undone;
    for (const Logic::Write& write : entry.writes) {
        if (simulation.exists(write.path)) {
            const Value present = simulation.read(write.path);
            // Setting what is so already would only wake the scene.
            if (Value value = evaluator.valueOf(write, present); value != present) {
                wanted.push_back({write.path, std::move(value)});
            }
        }
    }
    const auto set = [&](const SetValue& each) {
        SetValue old{each.path, simulation.read(each.path)};
        simulation.apply(each);
        undone.push_back(std::move(old));
    };
    // A lower limit may have to wait for the upper one.
    std::erase_if(wanted, [&](const SetValue& each) { return text::succeeds([&] { set(each); }); });
    try {
        std::ranges::for_each(wanted, set);
    } catch (const Error& failure) {
        faults_.push_back({fmt::format("{}[{}]", section, index), failure.what()});
        std::for_each(undone.rbegin(), undone.rend(),
                      [&](const SetValue& old) { text::succeeds([&] { simulation.apply(old); }); });
    }
    if (!undone.empty()) {
        evaluator.forget();
    }
}

bool Reactions::isReady(const Script::Rule& rule, std::size_t index) const {
    return rule.enabled && !(rule.once && rules_[index].fired > 0);
}

void Reactions::act(Simulation& simulation) {
    const Logic& logic = simulation.logic();
    faults_.clear();
    paused_.reset();
    Evaluator evaluator(simulation, *this);
    for (std::size_t i = 0; i < logic.formulas.size(); ++i) {
        perform(simulation, evaluator, logic.formulas[i], "formulas", i);
    }
    for (std::size_t i = 0; i < logic.rules.size(); ++i) {
        const Script::Rule& rule = logic.script.rules[i];
        RuleState& state = rules_[i];
        const bool holds = isReady(rule, i) && evaluator.holds(*logic.rules[i].term);
        if (!std::exchange(state.held, holds) && holds) {
            ++state.fired;
            perform(simulation, evaluator, logic.rules[i], "rules", i);
            paused_ = rule.pause && !state.foreseen ? std::optional(i) : paused_;
        }
    }
}

void Reactions::foresee(const Simulation& simulation) {
    const Logic& logic = simulation.logic();
    Evaluator evaluator(simulation, *this);
    for (std::size_t i = 0; i < logic.rules.size(); ++i) {
        const Script::Rule& rule = logic.script.rules[i];
        rules_[i].foreseen = rule.pause && rule.set.empty() && isReady(rule, i) &&
                             !rules_[i].held && evaluator.holds(*logic.rules[i].term);
        paused_ = rules_[i].foreseen ? std::optional(i) : paused_;
    }
}

} // namespace fulcrum::host
