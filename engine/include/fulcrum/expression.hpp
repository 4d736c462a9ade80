// Arithmetic with units, as users type it. docs/rules.md gives the language.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fulcrum {

/// A parsed expression. It gives the same bits on every system, and its copies share one program.
class Expression {
public:
    static constexpr std::size_t longest = 4096; ///< in bytes
    static constexpr std::size_t deepest = 64;   ///< in brackets and operators

    /// A path or a body, with its place in the text.
    struct Name {
        std::string text{}; ///< without its backquotes
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// A number that the caller supplies: a path's, or whether two bodies are `touching`.
    struct Input {
        Name name{};
        std::optional<Name> other{}; ///< the second body
    };

    struct Context {
        /// Of the result and of bare numbers, such as "rad/s". Unset takes any dimension, in SI.
        std::optional<std::string> unit{};
        double pixelsPerMetre = 100;
        /// Is called for each input in turn. It returns the input's SI unit if it has a known one,
        /// and throws Error if there is no such thing. Without it, no input is allowed.
        std::function<std::optional<std::string>(const Input&)> resolve{};
    };

    /// Throws Error with the cause.
    Expression(std::string_view text, const Context& context);

    [[nodiscard]] std::span<const Input> inputs() const;
    /// Given a value for each of inputs(). True is 1.
    [[nodiscard]] double evaluate(std::span<const double> values = {}) const;
    /// The SI unit of its result, if what it is made of tells that.
    [[nodiscard]] std::optional<std::string> unit() const;

    struct Program;

private:
    std::shared_ptr<const Program> program_;
};

/// A typed number such as `30°` or `1m + 15cm`, in `unit`. Throws Error with the cause.
double parseQuantity(std::string_view text, const std::optional<std::string>& unit,
                     double pixelsPerMetre = 100);
/// The parts of `[1m, max(2, 3)]` or `0,5; 2`. Text that is no list is its own one part.
std::vector<std::string_view> listItems(std::string_view text);
/// A path or a name as an expression takes it, in backquotes where it needs them.
std::string quotedForExpression(std::string_view name);
/// The functions and words of the language, for completion.
std::vector<std::string> expressionWords();

} // namespace fulcrum
