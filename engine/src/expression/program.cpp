#include "expression/program.hpp"

#include <fulcrum/math.hpp>

namespace fulcrum::detail {
namespace {

using Operands = const double*;

double truth(bool holds) { return holds ? 1 : 0; }
/// NaN is false.
bool isTrue(double value) { return value < 0 || value > 0; }

double tangent(double angle) {
    const Rotation turn = rotation(angle);
    return turn.s / turn.c;
}

/// rotation() takes what is not finite for 0, and std::min drops a NaN on its right.
double unlessNaN(double result, double operand) { return std::isnan(operand) ? operand : result; }

using enum Typing;

constexpr auto allOperations = std::to_array<Operation>({
    {"or", 2, [](Operands x) { return truth(isTrue(x[0]) || isTrue(x[1])); }, Logical, 1},
    {"and", 2, [](Operands x) { return truth(isTrue(x[0]) && isTrue(x[1])); }, Logical, 2},
    {"not", 1, [](Operands x) { return truth(!isTrue(x[0])); }, Logical, 3},
    {"<", 2, [](Operands x) { return truth(x[0] < x[1]); }, Compares, 4},
    {"<=", 2, [](Operands x) { return truth(x[0] <= x[1]); }, Compares, 4},
    {">", 2, [](Operands x) { return truth(x[0] > x[1]); }, Compares, 4},
    {">=", 2, [](Operands x) { return truth(x[0] >= x[1]); }, Compares, 4},
    {"==", 2, [](Operands x) { return truth(x[0] == x[1]); }, Compares, 4},
    {"!=", 2, [](Operands x) { return truth(x[0] != x[1]); }, Compares, 4},
    {"+", 2, [](Operands x) { return x[0] + x[1]; }, Alike, 5},
    {"-", 2, [](Operands x) { return x[0] - x[1]; }, Alike, 5},
    {"*", 2, [](Operands x) { return x[0] * x[1]; }, Product, 6},
    {"/", 2, [](Operands x) { return x[0] / x[1]; }, Quotient, 6},
    {"+", 1, [](Operands x) { return x[0]; }, Alike, 7},
    {"-", 1, [](Operands x) { return -x[0]; }, Alike, 7},
    {"^", 2, [](Operands x) { return power(x[0], x[1]); }, Power, 8},
    {"sqrt", 1, [](Operands x) { return std::sqrt(x[0]); }, Root},
    {"abs", 1, [](Operands x) { return std::abs(x[0]); }},
    {"floor", 1, [](Operands x) { return std::floor(x[0]); }},
    {"min", 2, [](Operands x) { return unlessNaN(std::min(x[0], x[1]), x[1]); }},
    {"max", 2, [](Operands x) { return unlessNaN(std::max(x[0], x[1]), x[1]); }},
    {"clamp", 3, [](Operands x) { return std::min(std::max(x[0], x[1]), x[2]); }},
    {"sin", 1, [](Operands x) { return unlessNaN(rotation(x[0]).s, 0 * x[0]); }, OfAngle},
    {"cos", 1, [](Operands x) { return unlessNaN(rotation(x[0]).c, 0 * x[0]); }, OfAngle},
    {"tan", 1, [](Operands x) { return unlessNaN(tangent(x[0]), 0 * x[0]); }, OfAngle},
    {"atan2", 2, [](Operands x) { return unlessNaN(angleOf({x[1], x[0]}), x[0]); }, Direction},
    {"exp", 1, [](Operands x) { return unlessNaN(exponential(x[0]), x[0]); }, OfNumber},
    {"log", 1, [](Operands x) { return logarithm(x[0]); }, OfNumber},
    {"if", 3, [](Operands x) { return isTrue(x[0]) ? x[1] : x[2]; }, Chooses},
});

} // namespace

std::span<const Operation> operations() { return allOperations; }

const Operation* findOperation(std::string_view name, std::size_t arity) {
    const auto found = std::ranges::find_if(allOperations, [&](const Operation& each) {
        return each.name == name && (arity == 0 || each.arity == arity);
    });
    return found == allOperations.end() ? nullptr : &*found;
}

double execute(std::span<const Instruction> code, std::span<const double> inputs) {
    // Each level of nesting leaves at most two operands waiting, and a unit adds one more.
    std::array<double, 2 * Expression::deepest + 4> stack;
    std::size_t size = 0;
    for (const Instruction& each : code) {
        if (each.operation != nullptr) {
            size -= each.operation->arity;
            stack[size] = each.operation->apply(&stack[size]);
        } else {
            stack[size] = each.input ? inputs[*each.input] : each.number;
        }
        ++size;
    }
    return stack[0];
}

} // namespace fulcrum::detail
