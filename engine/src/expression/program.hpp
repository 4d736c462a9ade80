// An expression in postfix order, and the operations that it is made of.
#pragma once

#include "expression/measures.hpp"

#include <fulcrum/expression.hpp>

#include <cstdint>

namespace fulcrum {
namespace detail {

/// What an operation asks of its operands' dimensions, and what its result has.
enum class Typing : std::uint8_t {
    Alike,    ///< they have one dimension, and so has the result
    Compares, ///< they have one, and the result is true or false
    Logical,
    Chooses, ///< the first picks between two that are alike
    Product,
    Quotient,
    Power,
    Root,
    OfAngle,
    OfNumber,
    Direction, ///< they have one, and the result is an angle
};

struct Operation {
    std::string_view name{};
    std::size_t arity = 1;
    double (*apply)(const double* operands) = nullptr;
    Typing typing = Typing::Alike;
    int binding = 0; ///< how tightly an operator holds its operands; 0 for a function
};

std::span<const Operation> operations();
/// Null if there is none. An `arity` of 0 takes any.
const Operation* findOperation(std::string_view name, std::size_t arity = 0);

/// It applies an operation, or else pushes an input or a number.
struct Instruction {
    const Operation* operation = nullptr;
    double number = 0;
    std::optional<std::uint32_t> input{};
};

double execute(std::span<const Instruction> code, std::span<const double> inputs);

} // namespace detail

struct Expression::Program {
    std::vector<detail::Instruction> code{};
    std::vector<Input> inputs{};
    std::optional<detail::Powers> powers{};
};

} // namespace fulcrum
