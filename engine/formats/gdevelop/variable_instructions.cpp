// The conditions and actions that test and set variables.
#include "gdevelop/instructions.hpp"

namespace fulcrum::formats::gdevelop {
namespace {

enum class Holder : std::uint8_t { Scene, Global, Either, Object };
enum class Content : std::uint8_t { Number, Text, Flag, Toggle };

struct VariableRule {
    std::string_view condition;
    std::string_view action;
    Holder holder;
    Content content;
};

/// The older names, and then the newer.
constexpr std::array<VariableRule, 18> variableRules{{
    {"VarScene", "ModVarScene", Holder::Scene, Content::Number},
    {"VarSceneTxt", "ModVarSceneTxt", Holder::Scene, Content::Text},
    {"SceneVariableAsBoolean", "SetSceneVariableAsBoolean", Holder::Scene, Content::Flag},
    {"VarGlobal", "ModVarGlobal", Holder::Global, Content::Number},
    {"VarGlobalTxt", "ModVarGlobalTxt", Holder::Global, Content::Text},
    {"GlobalVariableAsBoolean", "SetGlobalVariableAsBoolean", Holder::Global, Content::Flag},
    {"VarObjet", "ModVarObjet", Holder::Object, Content::Number},
    {"VarObjetTxt", "ModVarObjetTxt", Holder::Object, Content::Text},
    {"ObjectVariableAsBoolean", "SetObjectVariableAsBoolean", Holder::Object, Content::Flag},
    {"", "ToggleSceneVariableAsBoolean", Holder::Scene, Content::Toggle},
    {"", "ToggleGlobalVariableAsBoolean", Holder::Global, Content::Toggle},
    {"", "ToggleObjectVariableAsBoolean", Holder::Object, Content::Toggle},
    {"NumberVariable", "SetNumberVariable", Holder::Either, Content::Number},
    {"StringVariable", "SetStringVariable", Holder::Either, Content::Text},
    {"BooleanVariable", "SetBooleanVariable", Holder::Either, Content::Flag},
    {"NumberObjectVariable", "SetNumberObjectVariable", Holder::Object, Content::Number},
    {"StringObjectVariable", "SetStringObjectVariable", Holder::Object, Content::Text},
    {"BooleanObjectVariable", "SetBooleanObjectVariable", Holder::Object, Content::Flag},
}};

const VariableRule* ruleFor(const Instruction& instruction, std::string_view VariableRule::* name) {
    const auto rule = std::ranges::find(variableRules, instruction.type, name);
    return rule == variableRules.end() || instruction.type.empty() ? nullptr : &*rule;
}

/// For any holder but an object.
Variables& variablesOf(Holder holder, std::string_view key, const Scope& scope) {
    if (holder == Holder::Either) {
        return scope.declarerOf(key);
    }
    return holder == Holder::Global ? *scope.global : *scope.scene;
}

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
    const std::string key = variableKey(instruction[first], scope);
    return {first == 1 ? &scope.current->variables : &variablesOf(rule.holder, key, scope), key,
            instruction[first + 1], instruction[first + 2]};
}

bool saysTrue(std::string_view word) { return word == "True" || word == "true" || word == "yes"; }

bool holds(const VariableRule& rule, const Instruction& condition, const Scope& scope) {
    const auto [variables, key, sign, operand] = operationOf(rule, condition, scope);
    const Variable value = variables->get(key);
    if (rule.content == Content::Flag) {
        return value.truth() == saysTrue(sign);
    }
    return rule.content == Content::Text
               ? compared(value.text, sign, evaluateText(operand, scope))
               : compared(value.number, sign, evaluateNumber(operand, scope));
}

Variable changed(Content content, const Operation& operation, const Scope& scope) {
    constexpr std::size_t longestValue = 4096;
    const auto old = [&] { return operation.variables->get(operation.key); };
    const std::string_view sign = operation.sign;
    if (content == Content::Flag || content == Content::Toggle) {
        return Variable::ofFlag(content == Content::Toggle || sign == "Toggle" ? !old().truth()
                                                                               : saysTrue(sign));
    }
    if (content == Content::Text) {
        std::string text = (sign == "+" ? old().text : "") + evaluateText(operation.operand, scope);
        if (text.size() > longestValue) {
            throw Error("a text is too long to follow");
        }
        return Variable::ofText(std::move(text));
    }
    const double number =
        modified([&] { return old().number; }, sign, evaluateNumber(operation.operand, scope));
    return Variable::ofNumber(std::isnan(number) ? 0 : number);
}

void change(const VariableRule& rule, const Instruction& action, const Scope& scope) {
    const Operation operation = operationOf(rule, action, scope);
    try {
        operation.variables->set(operation.key, changed(rule.content, operation, scope));
    } catch (const Error& error) { // it is reported if a joint or a body comes to depend on it
        operation.variables->doubt(operation.key, Unknown::causeOf(error));
    }
}

} // namespace

std::optional<bool> testVariable(const Instruction& condition, Scope& scope) {
    const VariableRule* rule = ruleFor(condition, &VariableRule::condition);
    if (rule == nullptr) {
        return std::nullopt;
    }
    if (rule->holder != Holder::Object) {
        return condition.inverted != holds(*rule, condition, scope);
    }
    return narrow(condition, scope,
                  [&](const Instance&) { return holds(*rule, condition, scope); });
}

bool setVariable(const Instruction& action, Scope& scope) {
    const VariableRule* rule = ruleFor(action, &VariableRule::action);
    if (rule != nullptr && rule->holder == Holder::Object) {
        scope.forEachPicked(action[0], [&](Instance&) { change(*rule, action, scope); });
    } else if (rule != nullptr) {
        change(*rule, action, scope);
    }
    return rule != nullptr;
}

bool doubtVariable(const Instruction& action, const Scope& scope, const std::string& cause) {
    const VariableRule* rule = ruleFor(action, &VariableRule::action);
    if (rule != nullptr && rule->holder == Holder::Object) {
        for (const std::string_view object : scope.level->objectsOf(action[0])) {
            scope.work->spend(scope.level->instancesOf(object).size());
            for (Instance* instance : scope.level->instancesOf(object)) {
                instance->variables.doubt(fixedKey(action[1]), cause);
            }
        }
    } else if (rule != nullptr) {
        const std::string key = fixedKey(action[0]);
        variablesOf(rule->holder, key, scope).doubt(key, cause);
    }
    return rule != nullptr;
}

} // namespace fulcrum::formats::gdevelop
