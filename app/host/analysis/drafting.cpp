#include "host/analysis/drafting.hpp"

#include "text/unicode.hpp"

#include <fulcrum/schema.hpp>

namespace fulcrum::host {
namespace {

void addFields(std::vector<std::string>& paths, const World& world, const Subject& subject,
               const std::string& owner) {
    for (const Property& property : properties(world, subject)) {
        const std::string path = owner + '.' + property.field.name;
        if (property.field.type == ValueType::Vector) {
            paths.insert(paths.end(), {path + ".x", path + ".y"});
        } else if (property.field.type != ValueType::Text &&
                   property.field.type != ValueType::Points &&
                   std::ranges::count(paths, path) == 0) {
            paths.push_back(path);
        }
    }
}

std::vector<std::string> pathsUnder(const Simulation& simulation, const std::string& owner) {
    const World& world = simulation.world();
    std::vector<std::string> paths;
    if (owner == "scene") {
        for (const auto& entry : simulation.logic().names) {
            paths.push_back(entry.first);
        }
        if (simulation.code()) {
            for (const SceneParameter& parameter : simulation.code()->parameters()) {
                paths.push_back(parameter.field.name);
            }
        }
        for (const std::string_view key : keyNames) {
            paths.push_back("scene.keys." + std::string(key));
        }
    } else if (owner == "world") {
        addFields(paths, world, WholeWorld{}, owner);
    } else if (const std::optional<JointId> joint = schema::jointCalled(world, owner)) {
        addFields(paths, world, *joint, owner);
    } else if (const std::optional<BodyId> body = schema::bodyCalled(world, owner)) {
        addFields(paths, world, *body, owner);
        if (!world.shapes(*body).empty()) {
            addFields(paths, world, ShapeId{*body, 0}, owner);
        }
    }
    return paths;
}

std::size_t startOfLastWord(std::string_view typed) {
    std::size_t from = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < typed.size(); ++at) {
        quoted = quoted != (typed[at] == '`');
        from =
            !quoted && std::string_view(" +-*/^<>=!(),[]").find(typed[at]) != std::string_view::npos
                ? at + 1
                : from;
    }
    return from;
}

/// Names, each ready for its field unless a body is wanted, and the language's own words.
std::vector<std::string> firstWords(const Simulation& simulation, bool onePath, bool bodyWanted) {
    std::vector<std::string> names = schema::allNames(simulation.world());
    std::erase_if(names, [&](const std::string& name) {
        return name.empty() ||
               (bodyWanted && (name == "world" || !simulation.world().findBody(name)));
    });
    if (!bodyWanted) {
        names.emplace_back("scene");
    }
    for (std::string& name : names) {
        name = (onePath ? name : quotedForExpression(name)) + (bodyWanted ? "" : ".");
    }
    for (const auto& entry : simulation.logic().names) {
        if (!bodyWanted) {
            names.push_back(onePath ? entry.first : quotedForExpression(entry.first));
        }
    }
    if (!onePath && !bodyWanted) {
        std::ranges::move(expressionWords(), std::back_inserter(names));
    }
    return names;
}

std::string plainly(std::string text) {
    std::erase(text, '`');
    return text::lowered(text);
}

} // namespace

ScriptFaults disableFaulty(Script& script, const Simulation& simulation) {
    ScriptFaults faults{std::vector<std::string>(script.formulas.size()),
                        std::vector<std::string>(script.rules.size())};
    for (;;) {
        try {
            bindScript(script, simulation);
            return faults;
        } catch (const BadEntry& bad) {
            (bad.rule ? script.rules[bad.index].enabled : script.formulas[bad.index].enabled) =
                false;
            (bad.rule ? faults.rules : faults.formulas)[bad.index] = bad.cause;
        }
    }
}

ScriptFaults faultsOf(Script script, const Simulation& simulation) {
    for (Script::Formula& formula : script.formulas) {
        formula.enabled = true;
    }
    for (Script::Rule& rule : script.rules) {
        rule.enabled = true;
    }
    return disableFaulty(script, simulation);
}

Script withRenamed(const Logic& logic, const Simulation& simulation, const std::string& from,
                   const std::string& to) {
    Logic renamed = logic;
    if (const std::optional<Logic::Own> own = logic.find({WholeWorld{}, "scene." + from})) {
        (own->formula ? renamed.script.formulas[own->index].name
                      : renamed.script.variables[own->index].name) = to;
    }
    return presentScript(renamed, simulation);
}

Completions completionsFor(const Simulation& simulation, std::string_view typed, bool onePath) {
    Completions found{onePath ? 0 : startOfLastWord(typed)};
    std::string word(typed.substr(found.from));
    std::erase(word, '`');
    const std::size_t call = typed.rfind("touching(");
    const bool bodyWanted =
        call != std::string_view::npos && typed.find(')', call) == std::string_view::npos;
    const std::size_t dot = word.find('.');
    if (dot == std::string::npos) {
        found.choices = firstWords(simulation, onePath, bodyWanted);
    } else {
        for (const std::string& path : pathsUnder(simulation, word.substr(0, dot))) {
            found.choices.push_back(onePath ? path : quotedForExpression(path));
        }
    }
    const std::string start = plainly(word);
    const std::string last = start.substr(dot == std::string::npos ? 0 : start.find('.') + 1);
    const auto starts = [&](const std::string& choice) {
        return plainly(choice).starts_with(start);
    };
    // Those that only hold what is typed, as `suspensionDamping` holds "damp", come after.
    std::erase_if(found.choices, [&](const std::string& choice) {
        const bool holds =
            last.size() > 2 &&
            plainly(choice).find(last, start.size() - last.size()) != std::string::npos;
        return !starts(choice) && !holds;
    });
    std::ranges::stable_partition(found.choices, starts);
    if (word.empty() && !onePath && !bodyWanted) {
        found.choices.clear();
    }
    return found;
}

} // namespace fulcrum::host
