// The grammar, by precedence climbing.
#include "expression/builder.hpp"
#include "expression/tokens.hpp"

#include <fulcrum/property.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

#include <utility>

namespace fulcrum {
namespace detail {
namespace {

using Kind = Token::Kind;

constexpr auto constants = std::to_array<std::pair<std::string_view, double>>(
    {{"pi", pi}, {"inf", infinity}, {"true", 1}, {"false", 0}});

class TokenStream {
public:
    TokenStream(std::string_view text, double pixelsPerMetre)
        : tokens_(tokensOf(text)), pixelsPerMetre_(pixelsPerMetre) {}

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    const Token& take() { return tokens_[std::min(next_++, tokens_.size() - 1)]; }
    [[nodiscard]] bool sees(std::string_view sign, std::size_t ahead = 0) const {
        return peek(ahead).kind == Kind::Sign && peek(ahead).text == sign;
    }
    bool takeSign(std::string_view sign) { return sees(sign) && take().kind == Kind::Sign; }

    /// Such as `km/h`, `m/s^2` or `N·m`, if that is next.
    std::optional<Unit> takeUnit() {
        std::optional<Unit> whole;
        for (;;) {
            const bool divides = sees("/");
            const std::size_t ahead = divides || (whole && sees("*")) ? 1 : 0;
            const std::optional<Unit> factor = peek(ahead).kind == Kind::Word
                                                   ? unitNamed(peek(ahead).text, pixelsPerMetre_)
                                                   : std::nullopt;
            // "1 m m" and "1 ft in" are mistakes, and "N m" is not.
            if (!factor || (whole && ahead == 0 && whole->powers == factor->powers)) {
                return whole;
            }
            next_ += ahead + 1;
            whole = whole.value_or(Unit{}).times(*factor, takeExponent() * (divides ? -1 : 1));
        }
    }

private:
    int takeExponent() {
        const std::size_t sign = sees("-", 1) ? 1 : 0;
        const Token& digit = peek(1 + sign);
        if (sees("^") && digit.kind == Kind::Number && digit.text.size() == 1) {
            next_ += 2 + sign;
            return static_cast<int>(sign == 1 ? -digit.number : digit.number);
        }
        return takeSign("²") ? 2 : takeSign("³") ? 3 : 1;
    }

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    double pixelsPerMetre_;
};

/// A field's unit. One that is unknown, such as "rows", is that of a plain number.
std::optional<Unit> unitOfField(const std::optional<std::string>& text, double pixelsPerMetre) {
    if (!text) {
        return {};
    }
    try {
        TokenStream tokens(text->starts_with('1') ? text->substr(1) : *text, pixelsPerMetre);
        const std::optional<Unit> unit = tokens.takeUnit();
        return unit && tokens.peek().kind == Kind::End ? unit : Unit{};
    } catch (const Error&) {
        return Unit{};
    }
}

class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const Expression::Context& context)
        : context_(&context), tokens_(text, context.pixelsPerMetre),
          out_(unitOfField(context.unit, context.pixelsPerMetre)) {}

    Expression::Program parse() {
        operand(1);
        if (tokens_.peek().kind != Kind::End) {
            refuseNext("an operator");
        }
        return out_.finish();
    }

private:
    [[noreturn]] void refuseNext(std::string_view wanted) const {
        const Token& next = tokens_.peek();
        if (next.kind == Kind::End) {
            throw Error(fmt::format("{} is missing at the end", wanted));
        }
        if (next.kind == Kind::Word && wanted == "an operator") {
            throw Error(
                fmt::format("{} is neither a unit nor an operator", schema::cited(next.text)));
        }
        throw Error(fmt::format("{} is missing before {}", wanted, schema::cited(next.text)));
    }

    void expect(std::string_view sign) {
        if (!tokens_.takeSign(sign)) {
            refuseNext(fmt::format("\"{}\"", sign));
        }
    }

    [[nodiscard]] const Operation* nextOperator(std::size_t arity) const {
        const Token& next = tokens_.peek();
        const Operation* found =
            next.kind == Kind::Name ? nullptr : findOperation(next.text, arity);
        return found != nullptr && found->binding > 0 ? found : nullptr;
    }

    /// With the operators that bind at least so tightly.
    void operand(int binding) {
        if (++depth_ > Expression::deepest) {
            throw Error(fmt::format("it is nested more than {} deep", Expression::deepest));
        }
        if (const Operation* prefix = nextOperator(1)) {
            tokens_.take();
            operand(prefix->binding);
            out_.apply(*prefix);
        } else {
            primary();
            suffixes();
        }
        bool compared = false;
        for (const Operation* next = nextOperator(2); next != nullptr && next->binding >= binding;
             next = nextOperator(2)) {
            if (std::exchange(compared, next->typing == Typing::Compares) && compared) {
                throw Error("comparisons do not chain; join them with \"and\"");
            }
            tokens_.take();
            operand(next->typing == Typing::Power ? next->binding : next->binding + 1);
            out_.apply(*next);
        }
        --depth_;
    }

    void suffixes() {
        if (const std::optional<Unit> unit = tokens_.takeUnit()) {
            out_.attach(*unit);
        } else if (tokens_.sees("²") || tokens_.sees("³")) {
            out_.push(tokens_.take().text == "²" ? 2 : 3);
            out_.apply(*findOperation("^"));
        }
    }

    void primary() {
        const Token& next = tokens_.peek();
        const bool isWord = next.kind == Kind::Word;
        const auto constant =
            std::ranges::find(constants, next.text, &decltype(constants)::value_type::first);
        if (tokens_.takeSign("(")) {
            operand(1);
            expect(")");
        } else if (next.kind == Kind::Number) {
            out_.push(tokens_.take().number);
        } else if (isWord ? nextOperator(2) != nullptr : next.kind != Kind::Name) {
            refuseNext("a value");
        } else if (isWord && tokens_.sees("(", 1)) {
            call(tokens_.take().text);
        } else if (isWord && constant != constants.end()) {
            tokens_.take();
            out_.push(constant->second);
        } else {
            input({name()});
        }
    }

    Expression::Name name() {
        if (tokens_.peek().kind != Kind::Word && tokens_.peek().kind != Kind::Name) {
            refuseNext("a name");
        }
        const Token& token = tokens_.take();
        return {token.text, token.begin, token.end};
    }

    void input(Expression::Input found) {
        if (!context_->resolve) {
            throw Error(fmt::format("{} is not a number", schema::cited(found.name.text)));
        }
        const std::optional<Unit> unit =
            unitOfField(context_->resolve(found), context_->pixelsPerMetre);
        out_.push(std::move(found), unit);
    }

    void call(const std::string& function) {
        expect("(");
        if (function == "touching") {
            Expression::Input bodies{name()};
            expect(",");
            bodies.other = name();
            expect(")");
            input(std::move(bodies));
            return;
        }
        const Operation* operation = findOperation(function);
        if (operation == nullptr) {
            throw Error(fmt::format("there is no function {}{}", schema::cited(function),
                                    schema::suggestion(function, expressionWords())));
        }
        const bool folds = function == "min" || function == "max";
        std::size_t count = 0;
        do {
            operand(1);
            if (++count == 2 && folds && tokens_.sees(",")) {
                out_.apply(*operation);
                count = 1;
            }
        } while (count < operation->arity && tokens_.takeSign(","));
        if (count < operation->arity || tokens_.sees(",")) {
            throw Error(fmt::format("\"{}\" takes {} value{}", function, operation->arity,
                                    operation->arity > 1 ? "s" : ""));
        }
        expect(")");
        out_.apply(*operation);
    }

    const Expression::Context* context_;
    TokenStream tokens_;
    ProgramBuilder out_;
    std::size_t depth_ = 0;
};

} // namespace
} // namespace detail

Expression::Expression(std::string_view text, const Context& context) {
    if (text.size() > longest) {
        throw Error(fmt::format("it is {} bytes long, and the limit is {}", text.size(), longest));
    }
    program_ = std::make_shared<const Program>(detail::ExpressionParser(text, context).parse());
}

std::span<const Expression::Input> Expression::inputs() const { return program_->inputs; }

double Expression::evaluate(std::span<const double> values) const {
    if (values.size() < program_->inputs.size()) {
        throw Error("an expression needs a value for each of its inputs");
    }
    return detail::execute(program_->code, values);
}

std::optional<std::string> Expression::unit() const {
    return program_->powers ? std::optional(detail::unitText(*program_->powers)) : std::nullopt;
}

std::vector<std::string> expressionWords() {
    std::vector<std::string> words{"time", "touching", "pi", "true", "false"};
    for (const detail::Operation& operation : detail::operations()) {
        if (detail::isPlainName(operation.name)) {
            words.emplace_back(operation.name);
        }
    }
    return words;
}

} // namespace fulcrum
