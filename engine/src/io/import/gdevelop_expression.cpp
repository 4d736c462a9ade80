// GDevelop's expressions, evaluated as they are parsed.
#include "io/import/gdevelop_events.hpp"
#include "io/text.hpp"

#include <fmt/core.h>

#include <charconv>

namespace fulcrum::io::gdevelop {
namespace {

struct Malformed {};

constexpr std::size_t deepestExpression = 64;
constexpr std::size_t longestText = 4096;

[[noreturn]] void refuseFunction(std::string_view name) {
    throw Error(fmt::format("only the running game can evaluate {}", cited(name)));
}

using MathFunction = double (*)(double, double);

MathFunction mathFunction(std::string_view name) {
    static const std::map<std::string_view, MathFunction> functions{
        {"abs", [](double a, double) { return std::abs(a); }},
        {"sqrt", [](double a, double) { return std::sqrt(a); }},
        {"floor", [](double a, double) { return std::floor(a); }},
        {"ceil", [](double a, double) { return std::ceil(a); }},
        {"round", [](double a, double) { return std::floor(a + 0.5); }},
        {"cos", [](double a, double) { return rotation(a).c; }},
        {"sin", [](double a, double) { return rotation(a).s; }},
        {"ToRad", [](double a, double) { return radians(a); }},
        {"ToDeg", [](double a, double) { return degrees(a); }},
        {"min", [](double a, double b) { return std::min(a, b); }},
        {"max", [](double a, double b) { return std::max(a, b); }},
        {"pow", [](double a, double b) { return std::pow(a, b); }},
        {"mod", [](double a, double b) { return a - b * std::floor(a / b); }}};
    const auto found = functions.find(name);
    if (found == functions.end()) {
        refuseFunction(name);
    }
    return found->second;
}

class ExpressionReader {
public:
    ExpressionReader(std::string_view text, const Scope& scope) : rest_(text), scope_(&scope) {}

    double sum() {
        double total = product();
        for (char sign = takeOneOf("+-"); sign != 0; sign = takeOneOf("+-")) {
            total += sign == '+' ? product() : -product();
        }
        return total;
    }

    std::string joinedText() {
        std::string text = term(true).text;
        while (takeOneOf("+") != 0 && text.size() <= longestText) {
            text += term(true).text;
        }
        if (text.size() > longestText) {
            throw Error("a text is too long to follow");
        }
        return text;
    }

    std::string key() { return accessors(std::string(name())); }

    void finish() {
        if (next() != 0) {
            throw Malformed{};
        }
    }

private:
    char next() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        return rest_.empty() ? '\0' : rest_.front();
    }

    char takeOneOf(std::string_view marks) {
        const char mark = next();
        if (marks.find(mark) == std::string_view::npos) {
            return 0;
        }
        rest_.remove_prefix(1);
        return mark;
    }

    void expect(std::string_view mark) {
        if (takeOneOf(mark) == 0) {
            throw Malformed{};
        }
    }

    /// Older projects have names with spaces.
    std::string_view name() {
        const std::size_t end = std::min(rest_.find_first_of("+-*/()[].,\""), rest_.size());
        const std::string_view word = trimmed(rest_.substr(0, end));
        rest_.remove_prefix(end);
        if (word.empty()) {
            throw Malformed{};
        }
        return word;
    }

    std::string accessors(std::string path) {
        for (char mark = takeOneOf(".["); mark != 0; mark = takeOneOf(".[")) {
            path += '.';
            if (mark == '.') {
                path += name();
            } else {
                path += childName();
                expect("]");
            }
        }
        return path;
    }

    /// Between brackets stands a text or a number, and only its value tells which.
    std::string childName() {
        const std::string_view start = rest_;
        const Variable head = term(true);
        if (next() == ']') {
            return head.text;
        }
        rest_ = start;
        return next() != '"' && head.text == numberText(head.number) ? numberText(sum())
                                                                     : joinedText();
    }

    double product() {
        double total = term(false).number;
        for (char sign = takeOneOf("*/"); sign != 0; sign = takeOneOf("*/")) {
            total = sign == '*' ? total * term(false).number : total / term(false).number;
        }
        return total;
    }

    std::string quotedText() {
        std::string text;
        while (!rest_.empty() && rest_.front() != '"') {
            rest_.remove_prefix(rest_.front() == '\\' && rest_.size() > 1 ? 1 : 0);
            text += rest_.front();
            rest_.remove_prefix(1);
        }
        expect("\"");
        return text;
    }

    double literal() {
        double number = 0;
        const char* const start = std::to_address(rest_.begin());
        const auto result = std::from_chars(start, std::to_address(rest_.end()), number);
        if (result.ec != std::errc{}) {
            throw Malformed{};
        }
        rest_.remove_prefix(static_cast<std::size_t>(result.ptr - start));
        return number;
    }

    Variable term(bool text) {
        if (++depth_ > deepestExpression || ++terms_ > longestText) {
            throw Error("an expression is too long to follow");
        }
        Variable value;
        if (const char sign = takeOneOf("+-"); sign != 0) {
            value = Variable::ofNumber((sign == '-' ? -1 : 1) * term(false).number);
        } else if (takeOneOf("(") != 0) {
            value = text ? Variable::ofText(joinedText()) : Variable::ofNumber(sum());
            expect(")");
        } else if (takeOneOf("\"") != 0) {
            value = Variable::ofText(quotedText());
        } else if (next() == '.' || (next() >= '0' && next() <= '9')) {
            value = Variable::ofNumber(literal());
        } else {
            value = named();
        }
        --depth_;
        return value;
    }

    Variable named() {
        const std::string_view word = name();
        if (takeOneOf("(") != 0) {
            Variable value = call(word);
            expect(")");
            return value;
        }
        if (scope_->level->objectsOf(word).empty() || takeOneOf(".") == 0) {
            const std::string path = accessors(std::string(word));
            return variableIn(scope_->holderOf(path), path);
        }
        const Instance* instance = scope_->first(word);
        const std::string_view member = name();
        if (takeOneOf("(") == 0) {
            const std::string path = accessors(std::string(member));
            return instance != nullptr ? variableIn(instance->variables, path) : Variable{};
        }
        Variable value = callOn(instance != nullptr ? *instance : Instance{}, member);
        expect(")");
        return value;
    }

    Variable call(std::string_view function) {
        if (function == "Variable" || function == "VariableString") {
            return variableIn(*scope_->scene, key());
        }
        if (function == "GlobalVariable" || function == "GlobalVariableString") {
            return variableIn(*scope_->global, key());
        }
        if (function == "ToString") {
            return Variable::ofNumber(sum());
        }
        if (function == "ToNumber") {
            return Variable::ofText(joinedText());
        }
        const MathFunction apply = mathFunction(function);
        const double first = sum();
        const double second = takeOneOf(",") != 0 ? sum() : 0;
        if (!std::isfinite(first)) {
            throw Error("an expression is not finite");
        }
        return Variable::ofNumber(apply(first, second));
    }

    Variable callOn(const Instance& instance, std::string_view function) {
        if (function == "Variable" || function == "VariableString") {
            return variableIn(instance.variables, key());
        }
        const auto coordinate = [&](Vec2 point) {
            return Variable::ofNumber(function.ends_with('X') ? point.x : point.y);
        };
        if (function == "PointX" || function == "PointY") {
            // Older projects leave the name unquoted.
            return coordinate(instance.namedPoint(next() == '"' ? joinedText() : pointName()));
        }
        if (function == "CenterX" || function == "CenterY") {
            return coordinate(instance.inScene(instance.centre));
        }
        if (function == "X" || function == "Y") {
            return coordinate(instance.position);
        }
        if (function == "Width" || function == "Height") {
            return Variable::ofNumber(function == "Width" ? instance.size.x : instance.size.y);
        }
        if (function == "Angle") {
            return Variable::ofNumber(instance.angle);
        }
        if (function != "Distance") {
            refuseFunction(function);
        }
        const Instance* other = scope_->first(name());
        return Variable::ofNumber(other == nullptr ? 0
                                                   : length(other->inScene(other->centre) -
                                                            instance.inScene(instance.centre)));
    }

    /// A bare word is the point's own name, unless a variable has it.
    std::string pointName() {
        const std::string_view start = rest_;
        const std::string_view word = name();
        if (next() == ')' && !scope_->holderOf(word).contains(word)) {
            return std::string(word);
        }
        rest_ = start;
        return joinedText();
    }

    std::string_view rest_;
    const Scope* scope_;
    std::size_t depth_ = 0;
    std::size_t terms_ = 0;
};

template <class Result>
Result evaluated(std::string_view text, const Scope& scope, Result (ExpressionReader::*rule)()) {
    try {
        ExpressionReader reader(text, scope);
        Result result = (reader.*rule)();
        reader.finish();
        return result;
    } catch (const Malformed&) {
        return {};
    }
}

} // namespace

double evaluateNumber(std::string_view expression, const Scope& scope) {
    return evaluated(expression, scope, &ExpressionReader::sum);
}

std::string evaluateText(std::string_view expression, const Scope& scope) {
    return evaluated(expression, scope, &ExpressionReader::joinedText);
}

std::string variableKey(std::string_view expression, const Scope& scope) {
    return evaluated(expression, scope, &ExpressionReader::key);
}

Variable variableIn(const Variables& variables, std::string_view key) {
    const auto found = variables.find(key);
    if (found == variables.end()) {
        return {};
    }
    if (!found->second.known) {
        throw Error(fmt::format("only the running game knows the variable {}", cited(key)));
    }
    return found->second;
}

std::span<Instance* const> Scope::pickedOfObject(std::string_view object) const {
    const auto narrowed = picks.find(object);
    return narrowed != picks.end() ? narrowed->second : level->instancesOf(object);
}

std::vector<Instance*> Scope::picked(std::string_view name) const {
    std::vector<Instance*> all;
    for (const std::string_view object : level->objectsOf(name)) {
        const auto some = pickedOfObject(object);
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

Instance* Scope::first(std::string_view name) const {
    const auto objects = level->objectsOf(name);
    if (current != nullptr && std::ranges::count(objects, current->object) > 0) {
        return current;
    }
    return firstPicked(name);
}

Instance* Scope::firstPicked(std::string_view name) const {
    for (const std::string_view object : level->objectsOf(name)) {
        const auto some = pickedOfObject(object);
        if (!some.empty()) {
            return some.front();
        }
    }
    return nullptr;
}

Variables& Scope::holderOf(std::string_view name) const {
    const std::string_view top = name.substr(0, name.find('.'));
    return !scene->contains(top) && global->contains(top) ? *global : *scene;
}

} // namespace fulcrum::io::gdevelop
