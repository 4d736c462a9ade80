// GDevelop's expressions, evaluated as they are parsed.
#include "gdevelop/scope.hpp"

#include <fmt/core.h>

#include <charconv>

namespace fulcrum::formats::gdevelop {
namespace {

struct Malformed {};

constexpr std::size_t deepestExpression = 64;
constexpr std::size_t longestText = 4096;

[[noreturn]] void refuseFunction(std::string_view name) {
    throw Error(fmt::format("only the running game can evaluate {}", cited(name)));
}

using Arguments = std::array<double, 4>;

struct MathFunction {
    std::size_t count;
    double (*apply)(const Arguments&);
};

MathFunction mathFunction(std::string_view name) {
    using A = const Arguments&;
    static const std::map<std::string_view, MathFunction> functions{
        {"Pi", {0, [](A) { return pi; }}},
        {"abs", {1, [](A a) { return std::abs(a[0]); }}},
        {"sign", {1, [](A a) { return a[0] == 0 ? 0 : std::copysign(1.0, a[0]); }}},
        {"sqrt", {1, [](A a) { return std::sqrt(a[0]); }}},
        {"floor", {1, [](A a) { return std::floor(a[0]); }}},
        {"ceil", {1, [](A a) { return std::ceil(a[0]); }}},
        {"round", {1, [](A a) { return std::floor(a[0] + 0.5); }}},
        {"cos", {1, [](A a) { return rotation(a[0]).c; }}},
        {"sin", {1, [](A a) { return rotation(a[0]).s; }}},
        {"ToRad", {1, [](A a) { return radians(a[0]); }}},
        {"ToDeg", {1, [](A a) { return degrees(a[0]); }}},
        {"min", {2, [](A a) { return std::min(a[0], a[1]); }}},
        {"max", {2, [](A a) { return std::max(a[0], a[1]); }}},
        {"pow", {2, [](A a) { return power(a[0], a[1]); }}},
        {"atan2", {2, [](A a) { return angleOf({a[1], a[0]}); }}},
        {"mod", {2, [](A a) { return a[0] - a[1] * std::floor(a[0] / a[1]); }}},
        {"XFromAngleAndDistance", {2, [](A a) { return a[1] * rotation(radians(a[0])).c; }}},
        {"YFromAngleAndDistance", {2, [](A a) { return a[1] * rotation(radians(a[0])).s; }}},
        {"clamp", {3, [](A a) { return std::min(std::max(a[0], a[1]), a[2]); }}},
        {"lerp", {3, [](A a) { return a[0] + (a[1] - a[0]) * a[2]; }}},
        {"DistanceBetweenPositions", {4, [](A a) { return length({a[2] - a[0], a[3] - a[1]}); }}},
        {"AngleBetweenPositions",
         {4, [](A a) { return degrees(angleOf({a[2] - a[0], a[3] - a[1]})); }}}};
    const auto found = functions.find(name);
    if (found == functions.end()) {
        refuseFunction(name);
    }
    return found->second;
}

std::optional<Attribute> attributeRead(std::string_view function) {
    static const std::map<std::string_view, Attribute> attributes{
        {"X", Attribute::X},
        {"Y", Attribute::Y},
        {"CenterX", Attribute::CentreX},
        {"CenterY", Attribute::CentreY},
        {"Angle", Attribute::Angle},
        {"Width", Attribute::Width},
        {"Height", Attribute::Height},
        {"ScaleX", Attribute::ScaleX},
        {"ScaleY", Attribute::ScaleY},
        {"Animation", Attribute::Animation}};
    const auto found = attributes.find(function);
    return found == attributes.end() ? std::nullopt : std::optional(found->second);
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
            return scope_->declarerOf(path).get(path, scope_->wantsJointId);
        }
        const Instance* instance = scope_->read(word);
        const std::string_view member = name();
        if (takeOneOf("(") == 0) {
            const std::string path = accessors(std::string(member));
            return instance != nullptr ? instance->variables.get(path) : Variable{};
        }
        const Instance none;
        Variable value = callOn(instance != nullptr ? *instance : none, member);
        expect(")");
        return instance != nullptr ? value : Variable::ofText("");
    }

    Variable call(std::string_view function) {
        if (function == "Variable" || function == "VariableString") {
            return scope_->scene->get(key(), scope_->wantsJointId);
        }
        if (function == "GlobalVariable" || function == "GlobalVariableString") {
            return scope_->global->get(key());
        }
        if (function == "ToString") {
            return Variable::ofNumber(sum());
        }
        if (function == "ToNumber") {
            return Variable::ofText(joinedText());
        }
        if (function == "Count") {
            return Variable::ofNumber(
                static_cast<double>(scope_->picked(scope_->narrowed(name())).size()));
        }
        if (function == "SceneInstancesCount") {
            const Scope whole{.level = scope_->level, .work = scope_->work};
            return Variable::ofNumber(
                static_cast<double>(whole.picked(scope_->narrowed(name())).size()));
        }
        const auto [count, apply] = mathFunction(function);
        Arguments arguments{};
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0) {
                expect(",");
            }
            arguments[i] = requireFinite(sum());
        }
        return Variable::ofNumber(apply(arguments));
    }

    Variable callOn(const Instance& instance, std::string_view function) {
        if (function == "Variable" || function == "VariableString") {
            return instance.variables.get(key());
        }
        const auto coordinate = [&](Vec2 point) {
            return Variable::ofNumber(function.ends_with('X') ? point.x : point.y);
        };
        if (function == "PointX" || function == "PointY") {
            // Older projects leave the name unquoted.
            return coordinate(instance.namedPoint(next() == '"' ? joinedText() : pointName()));
        }
        if (const auto attribute = attributeRead(function)) {
            return Variable::ofNumber(instance.get(*attribute));
        }
        Vec2 target;
        if (function == "Distance" || function == "AngleToObject") {
            const Instance* other = scope_->first(name());
            target = (other != nullptr ? *other : instance).centreInScene();
        } else if (function == "DistanceToPosition" || function == "AngleToPosition") {
            target.x = sum();
            expect(",");
            target.y = sum();
        } else {
            refuseFunction(function);
        }
        const Vec2 span = target - instance.centreInScene();
        return Variable::ofNumber(function.starts_with("Distance") ? length(span)
                                                                   : degrees(angleOf(span)));
    }

    /// A bare word is the point's own name, unless a variable has it.
    std::string pointName() {
        const std::string_view start = rest_;
        const std::string_view word = name();
        if (next() == ')' && !scope_->holderOf(word).declares(word)) {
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
    scope.work->spend(1 + text.size() / 2);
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

} // namespace fulcrum::formats::gdevelop
