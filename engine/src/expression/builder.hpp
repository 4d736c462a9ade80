// Writes a program, and follows the dimension of each operand as it goes.
#pragma once

#include "expression/program.hpp"

namespace fulcrum::detail {

/// Only units that the user has typed are held to their dimension. A bare number may stand for
/// anything, as 0.4 does for a radius in `wheel.speed * 0.4`.
class ProgramBuilder {
public:
    /// Bare numbers are in `target`.
    explicit ProgramBuilder(std::optional<Unit> target) : target_(target) {}

    void push(double number);
    void push(Expression::Input input, const std::optional<Unit>& unit);
    /// To the last operand. This and the rest throw Error for dimensions that do not fit.
    void attach(const Unit& unit);
    void apply(const Operation& operation);
    Expression::Program finish();

private:
    struct Operand {
        std::size_t begin = 0;          ///< of its code
        std::optional<Powers> powers{}; ///< unset for a bare number, or if they are unknown
        bool typed = false;             ///< they come from a typed unit
        bool bare = false;              ///< it has neither units nor inputs
        bool constant = false;
    };

    void scale(std::size_t operand, double numerator, double denominator);
    void convert(std::size_t operand, const Powers& wanted, std::string_view use);
    Operand unify(std::size_t first, std::string_view name);
    [[nodiscard]] Operand productOf(std::size_t first, double sign) const;
    [[nodiscard]] Operand powerOf(std::size_t first, std::optional<double> exponent) const;
    Operand resultOf(const Operation& operation, std::size_t first);

    std::optional<Unit> target_;
    Expression::Program program_;
    std::vector<Operand> operands_;
};

} // namespace fulcrum::detail
