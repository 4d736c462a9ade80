#include "host/run/script_json.hpp"

#include <fulcrum/expression.hpp>
#include <fulcrum/text.hpp>

namespace fulcrum::host {
namespace {

/// A value or an expression, as it would be typed.
std::string typedFrom(const SetupJson& json) {
    if (json.is_object()) {
        throw Error("must be a value or an expression, not an object");
    }
    if (json.is_array()) {
        return fmt::format("[{}]", schema::joined(json, typedFrom));
    }
    return json.is_string() ? json.get<std::string>() : dumped(json);
}

/// Without quotes where that reads back the same.
SetupJson jsonOfTyped(const std::string& text) {
    const SetupJson parsed = SetupJson::parse(text, nullptr, false);
    const bool plain = !parsed.is_discarded() && text.find_first_of("\"{") == std::string::npos;
    return plain && typedFrom(parsed) == text ? parsed : SetupJson(text);
}

class ScriptReader : SectionReader {
public:
    using SectionReader::SectionReader;

    Script read(const SetupJson& root, double pixelsPerMetre) {
        const SetupJson variables = root.value("variables", SetupJson::object());
        if (!variables.is_object()) {
            throw Error("variables: must be an object of names and numbers");
        }
        for (const auto& entry : variables.items()) {
            at("variables." + entry.key(), [&] {
                script_.variables.push_back(
                    {entry.key(), parseQuantity(typedFrom(entry.value()), {}, pixelsPerMetre)});
            });
        }
        eachOf(root, "formulas", [&](const SetupJson& json) { readFormula(json); });
        eachOf(root, "rules", [&](const SetupJson& json) { readRule(json); });
        return std::move(script_);
    }

private:
    static std::string expressionAt(const SetupJson& object, const char* key) {
        if (!object.contains(key)) {
            throw Error(fmt::format("\"{}\" is missing", key));
        }
        return text::within(key, [&] { return typedFrom(object[key]); });
    }

    void readFormula(const SetupJson& json) {
        expectObject(json, {"name", "path", "is", "unit", "enabled"});
        script_.formulas.push_back({textAt(json, "name"), textAt(json, "path"),
                                    expressionAt(json, "is"), textAt(json, "unit"),
                                    flagAt(json, "enabled", true)});
    }

    void readRule(const SetupJson& json) {
        expectObject(json, {"when", "set", "once", "pause", "enabled"});
        Script::Rule rule{.when = expressionAt(json, "when"),
                          .once = flagAt(json, "once"),
                          .pause = flagAt(json, "pause"),
                          .enabled = flagAt(json, "enabled", true)};
        const SetupJson set = json.value("set", SetupJson::object());
        if (!set.is_object()) {
            throw Error("\"set\" must be an object of paths and values");
        }
        for (const auto& entry : set.items()) {
            rule.set.push_back({entry.key(), expressionAt(set, entry.key().c_str())});
        }
        script_.rules.push_back(std::move(rule));
    }

    Script script_;
};

template <class Type>
void putUnless(const Type& usual, SetupJson& object, const char* key, const Type& value) {
    if (value != usual) {
        object[key] = value;
    }
}

} // namespace

Script readScript(const SetupJson& root, double pixelsPerMetre, std::vector<std::string>& leftOut) {
    return ScriptReader(leftOut).read(root, pixelsPerMetre);
}

void writeScript(const Script& script, SetupJson& root) {
    for (const Script::Variable& variable : script.variables) {
        root["variables"][variable.name] = jsonOfTyped(schema::numberText(variable.value));
    }
    for (const Script::Formula& formula : script.formulas) {
        SetupJson& json = root["formulas"].emplace_back();
        putUnless<std::string>("", json, "name", formula.name);
        putUnless<std::string>("", json, "path", formula.path);
        json["is"] = formula.is;
        putUnless<std::string>("", json, "unit", formula.unit);
        putUnless(true, json, "enabled", formula.enabled);
    }
    for (const Script::Rule& rule : script.rules) {
        SetupJson& json = root["rules"].emplace_back();
        json["when"] = rule.when;
        for (const Script::Setting& setting : rule.set) {
            json["set"][setting.path] = jsonOfTyped(setting.value);
        }
        putUnless(false, json, "once", rule.once);
        putUnless(false, json, "pause", rule.pause);
        putUnless(true, json, "enabled", rule.enabled);
    }
}

} // namespace fulcrum::host
