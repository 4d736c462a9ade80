#include "io/import/gdevelop_instructions.hpp"

#include "io/text.hpp"

namespace fulcrum::io::gdevelop {
namespace {

enum class Holder : std::uint8_t { Scene, Global, Either, Object };
enum class Content : std::uint8_t { Number, Text, Flag };

struct VariableRule {
    std::string_view condition;
    std::string_view action;
    Holder holder;
    Content content;
};

/// The older names, and then the newer.
constexpr std::array<VariableRule, 15> variableRules{{
    {"VarScene", "ModVarScene", Holder::Scene, Content::Number},
    {"VarSceneTxt", "ModVarSceneTxt", Holder::Scene, Content::Text},
    {"SceneVariableAsBoolean", "SetSceneVariableAsBoolean", Holder::Scene, Content::Flag},
    {"VarGlobal", "ModVarGlobal", Holder::Global, Content::Number},
    {"VarGlobalTxt", "ModVarGlobalTxt", Holder::Global, Content::Text},
    {"GlobalVariableAsBoolean", "SetGlobalVariableAsBoolean", Holder::Global, Content::Flag},
    {"VarObjet", "ModVarObjet", Holder::Object, Content::Number},
    {"VarObjetTxt", "ModVarObjetTxt", Holder::Object, Content::Text},
    {"ObjectVariableAsBoolean", "SetObjectVariableAsBoolean", Holder::Object, Content::Flag},
    {"NumberVariable", "SetNumberVariable", Holder::Either, Content::Number},
    {"StringVariable", "SetStringVariable", Holder::Either, Content::Text},
    {"BooleanVariable", "SetBooleanVariable", Holder::Either, Content::Flag},
    {"NumberObjectVariable", "SetNumberObjectVariable", Holder::Object, Content::Number},
    {"StringObjectVariable", "SetStringObjectVariable", Holder::Object, Content::Text},
    {"BooleanObjectVariable", "SetBooleanObjectVariable", Holder::Object, Content::Flag},
}};

/// A variable, and the operator and operand that follow it among the parameters.
struct Operation {
    Variables* variables;
    std::string key;
    std::string_view sign;
    std::string_view operand;
};

Operation operationOf(const VariableRule& rule, const Instruction& instruction,
                      const Scope& scope) {
    const std::size_t first = rule.holder == Holder::Object ? 1 : 0;
    Operation operation{scope.scene, variableKey(instruction[first], scope), instruction[first + 1],
                        instruction[first + 2]};
    if (rule.holder == Holder::Object) {
        operation.variables = &scope.current->variables;
    } else if (rule.holder == Holder::Global) {
        operation.variables = scope.global;
    } else if (rule.holder == Holder::Either) {
        operation.variables = &scope.holderOf(operation.key);
    }
    return operation;
}

bool truthOf(const Variable& variable) {
    return !variable.text.empty() && variable.text != "0" && variable.text != "false";
}

bool saysTrue(std::string_view word) { return word == "True" || word == "true" || word == "yes"; }

template <class Type> bool compared(const Type& a, std::string_view sign, const Type& b) {
    if (sign == "=" || sign == "!=") {
        return (a == b) == (sign == "=");
    }
    if (sign == "<" || sign == ">=") {
        return (a < b) == (sign == "<");
    }
    if (sign == ">" || sign == "<=") {
        return (a > b) == (sign == ">");
    }
    throw Error("the comparison " + cited(sign) + " is not followed");
}

bool holds(const VariableRule& rule, const Instruction& condition, const Scope& scope) {
    const auto [variables, key, sign, operand] = operationOf(rule, condition, scope);
    const Variable value = variableIn(*variables, key);
    if (rule.content == Content::Flag) {
        return truthOf(value) == saysTrue(sign);
    }
    return rule.content == Content::Text
               ? compared(value.text, sign, evaluateText(operand, scope))
               : compared(value.number, sign, evaluateNumber(operand, scope));
}

Variable changed(Content content, const Operation& operation, const Scope& scope) {
    const auto old = [&] { return variableIn(*operation.variables, operation.key); };
    const std::string_view sign = operation.sign;
    if (content == Content::Flag) {
        return Variable::ofFlag(sign == "Toggle" ? !truthOf(old()) : saysTrue(sign));
    }
    if (content == Content::Text) {
        const std::string text = evaluateText(operation.operand, scope);
        return Variable::ofText(sign == "+" ? old().text + text : text);
    }
    const double number = evaluateNumber(operation.operand, scope);
    if (sign == "+" || sign == "-") {
        return Variable::ofNumber(old().number + (sign == "+" ? number : -number));
    }
    if (sign == "*" || sign == "/") {
        return Variable::ofNumber(sign == "*" ? old().number * number : old().number / number);
    }
    return Variable::ofNumber(number);
}

void change(const VariableRule& rule, const Instruction& action, const Scope& scope) {
    constexpr std::size_t longestValue = 4096;
    const Operation operation = operationOf(rule, action, scope);
    Variable value;
    try {
        value = changed(rule.content, operation, scope);
    } catch (const Error&) {
        value.known = false; // it is reported if a joint comes to depend on it
    }
    (*operation.variables)[operation.key] =
        value.text.size() <= longestValue ? value : Variable{.known = false};
}

} // namespace

Instruction::Instruction(Json json) : type(json["type"]["value"].text()) {
    for (const Json parameter : json["parameters"]) {
        parameters.push_back(parameter.text());
    }
}

std::optional<bool> testVariables(const Instruction& condition, bool inverted, Scope& scope) {
    if (condition.type == "Egal" || condition.type == "BuiltinCommonInstructions::CompareNumbers") {
        return inverted != compared(evaluateNumber(condition[0], scope), condition[1],
                                    evaluateNumber(condition[2], scope));
    }
    const auto* const rule =
        std::ranges::find(variableRules, condition.type, &VariableRule::condition);
    if (rule == variableRules.end()) {
        return std::nullopt;
    }
    if (rule->holder != Holder::Object) {
        return inverted != holds(*rule, condition, scope);
    }
    bool any = false;
    for (const std::string_view object : scope.level->objectsOf(condition[0])) {
        std::vector<Instance*> kept;
        for (Instance* instance : scope.pickedOfObject(object)) {
            scope.current = instance;
            if (inverted != holds(*rule, condition, scope)) {
                kept.push_back(instance);
            }
        }
        any = any || !kept.empty();
        scope.picks[object] = std::move(kept);
    }
    scope.current = nullptr;
    return any;
}

bool setVariables(const Instruction& action, Scope& scope) {
    const auto* const rule = std::ranges::find(variableRules, action.type, &VariableRule::action);
    if (rule == variableRules.end()) {
        return false;
    }
    if (rule->holder != Holder::Object) {
        change(*rule, action, scope);
        return true;
    }
    for (Instance* instance : scope.picked(action[0])) {
        scope.current = instance;
        change(*rule, action, scope);
    }
    scope.current = nullptr;
    return true;
}

} // namespace fulcrum::io::gdevelop
