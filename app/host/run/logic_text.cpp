// From logic back to a script, in a scene whose names and handles may have changed.
#include "host/run/logic.hpp"

#include "host/run/simulation.hpp"

#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

/// Calls visit(subject) for all that an entry holds, and keeps what it returns.
template <class Visit> void changeSubjects(Logic::Entry& entry, const Visit& visit) {
    const auto ofHandle = [&]<class Id>(Id& id) { id = std::get<Id>(visit(Subject(id))); };
    const auto ofTerm = [&](Logic::Term& term) {
        for (Logic::Source& source : term.sources) {
            if (auto* path = std::get_if<Path>(&source)) {
                path->subject = visit(path->subject);
            } else if (auto* touch = std::get_if<Logic::Touch>(&source)) {
                std::ranges::for_each(*touch, ofHandle);
            }
        }
    };
    if (entry.term) {
        ofTerm(*entry.term);
    }
    for (Logic::Write& write : entry.writes) {
        write.path.subject = visit(write.path.subject);
        std::ranges::for_each(write.terms, ofTerm);
        if (auto* body = std::get_if<BodyId>(&write.value)) {
            ofHandle(*body);
        } else if (auto* joint = std::get_if<JointId>(&write.value)) {
            ofHandle(*joint);
        }
    }
}

class ScriptWriter {
public:
    ScriptWriter(const Logic& logic, const Simulation& simulation)
        : logic_(&logic), simulation_(&simulation), script_(logic.script) {}

    Script write() {
        for (Script::Variable& variable : script_.variables) {
            if (const Path path{WholeWorld{}, "scene." + variable.name};
                simulation_->isVariable(path)) {
                variable.value = simulation_->readNumber(path);
            }
        }
        // One that is switched off takes with it those that need it, which may come before it.
        for (Script before; before.formulas != script_.formulas;) {
            before.formulas = script_.formulas;
            for (std::size_t i = 0; i < script_.formulas.size(); ++i) {
                writeFormula(logic_->formulas[i], script_.formulas[i]);
            }
        }
        for (std::size_t i = 0; i < script_.rules.size(); ++i) {
            writeRule(logic_->rules[i], script_.rules[i]);
        }
        return std::move(script_);
    }

private:
    void writeFormula(const Logic::Entry& entry, Script::Formula& formula) {
        whole_ = formula.enabled;
        if (entry.term) {
            formula.is = textOf(*entry.term);
        }
        for (const Logic::Write& write : entry.writes) {
            rewrite(write, formula.path, formula.is);
        }
        formula.enabled = whole_;
    }

    void writeRule(const Logic::Entry& entry, Script::Rule& rule) {
        whole_ = rule.enabled;
        if (entry.term) {
            rule.when = textOf(*entry.term);
        }
        for (std::size_t i = 0; i < entry.writes.size(); ++i) {
            rewrite(entry.writes[i], rule.set[i].path, rule.set[i].value);
        }
        rule.enabled = whole_;
    }

    void rewrite(const Logic::Write& write, std::string& path, std::string& value) {
        path = nameOf(write.path, path);
        const auto unchanged = [&](const Logic::Term& term) { return textOf(term) == term.text; };
        if (const auto* body = std::get_if<BodyId>(&write.value)) {
            value = nameOf(*body, value);
        } else if (const auto* joint = std::get_if<JointId>(&write.value)) {
            value = nameOf(*joint, value);
        } else if (!std::ranges::all_of(write.terms, unchanged)) {
            value = schema::joined(write.terms, [&](const auto& term) { return textOf(term); });
            value = write.terms.size() > 1 ? fmt::format("[{}]", value) : value;
        }
    }

    std::string nameOf(const Subject& subject, const std::string& typed) {
        const bool there = exists(simulation_->world(), subject);
        whole_ = whole_ && there;
        return there ? subjectText(simulation_->world(), subject) : typed;
    }

    std::string nameOf(Logic::Own own) {
        whole_ = whole_ && (!own.formula || script_.formulas[own.index].enabled);
        return "scene." +
               (own.formula ? script_.formulas[own.index].name : script_.variables[own.index].name);
    }

    /// What was typed stands for as long as it means the same.
    std::string nameOf(const Path& path, const std::string& typed) {
        if (const std::optional<Logic::Own> own = logic_->find(path)) {
            return nameOf(*own);
        }
        const bool there = simulation_->exists(path);
        whole_ = whole_ && there;
        bool same = !there || typed == "time";
        text::succeeds([&] { same = same || simulation_->path(typed) == path; });
        return same ? typed : simulation_->pathText(path);
    }

    std::string textOf(const Logic::Term& term) {
        std::string text = term.text;
        const auto respell = [&](const Expression::Name& name, const std::string& now) {
            if (now != name.text) {
                text.replace(name.begin, name.end - name.begin, quotedForExpression(now));
            }
        };
        // From the end, so that the places of the others hold.
        for (std::size_t i = term.sources.size(); i-- > 0;) {
            const Expression::Input& input = term.expression.inputs()[i];
            if (const auto* touch = std::get_if<Logic::Touch>(&term.sources[i])) {
                respell(*input.other, nameOf(touch->back(), input.other->text));
                respell(input.name, nameOf(touch->front(), input.name.text));
            } else if (const auto* path = std::get_if<Path>(&term.sources[i])) {
                respell(input.name, nameOf(*path, input.name.text));
            } else {
                respell(input.name, nameOf(std::get<Logic::Own>(term.sources[i])));
            }
        }
        return text;
    }

    const Logic* logic_;
    const Simulation* simulation_;
    Script script_;
    bool whole_ = true; ///< the entry in hand has all that it needs
};

} // namespace

Script presentScript(const Logic& logic, const Simulation& simulation) {
    return ScriptWriter(logic, simulation).write();
}

Logic withHandles(Logic logic,
                  const std::function<std::optional<Subject>(const Subject&)>& counterpart) {
    const auto visit = [&](const Subject& subject) {
        const auto nothing = [](auto id) { return Subject(decltype(id){}); };
        return counterpart(subject).value_or(std::visit(nothing, subject));
    };
    for (std::vector<Logic::Entry>* entries : {&logic.formulas, &logic.rules}) {
        for (Logic::Entry& entry : *entries) {
            changeSubjects(entry, visit);
        }
    }
    return logic;
}

} // namespace fulcrum::host
