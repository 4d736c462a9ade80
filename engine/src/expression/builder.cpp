#include "expression/builder.hpp"

#include <fulcrum/error.hpp>
#include <fulcrum/math.hpp>

#include <fmt/core.h>

namespace fulcrum::detail {
namespace {

/// A radian is lost where it meets a length, as in a spin times a radius.
bool agree(Powers a, const Powers& b) {
    a.angle = a.length != 0 || a.mass != 0 ? b.angle : a.angle;
    return a == b;
}

} // namespace

void ProgramBuilder::push(double number) {
    operands_.push_back({.begin = program_.code.size(), .bare = true, .constant = true});
    program_.code.push_back({.number = number});
}

void ProgramBuilder::push(Expression::Input input, const std::optional<Unit>& unit) {
    operands_.push_back({.begin = program_.code.size()});
    program_.code.push_back({.input = static_cast<std::uint32_t>(program_.inputs.size())});
    program_.inputs.push_back(std::move(input));
    // A plugin's parameter may be in degrees, say, and is then taken as the number that it is.
    if (unit && unit->numerator == unit->denominator) {
        operands_.back().powers = unit->powers;
    }
}

void ProgramBuilder::scale(std::size_t operand, double numerator, double denominator) {
    std::vector<Instruction> code;
    for (const auto& [factor, sign] : {std::pair(numerator, "*"), {denominator, "/"}}) {
        if (factor != 1) {
            code.insert(code.end(), {{.number = factor}, {.operation = findOperation(sign, 2)}});
        }
    }
    const std::size_t end =
        operand + 1 < operands_.size() ? operands_[operand + 1].begin : program_.code.size();
    program_.code.insert(program_.code.begin() + static_cast<std::ptrdiff_t>(end), code.begin(),
                         code.end());
    for (Operand& later : std::span(operands_).subspan(operand + 1)) {
        later.begin += code.size();
    }
}

void ProgramBuilder::attach(const Unit& unit) {
    Operand& last = operands_.back();
    if (last.typed && last.powers != Powers{}) {
        throw Error(fmt::format("{} cannot take another unit", dimensionText(*last.powers)));
    }
    scale(operands_.size() - 1, unit.numerator, unit.denominator);
    last = {last.begin, unit.powers, true, false, last.constant};
}

/// A hertz is a turn in a second.
void ProgramBuilder::convert(std::size_t operand, const Powers& wanted, std::string_view use) {
    const Operand given = operands_[operand];
    if (!given.typed || agree(*given.powers, wanted)) {
        return;
    }
    if (given.powers == ofFrequency && wanted == ofSpin) {
        scale(operand, 2 * pi, 1);
    } else if (given.powers == ofSpin && wanted == ofFrequency) {
        scale(operand, 1, 2 * pi);
    } else {
        throw Error(fmt::format("{} {}, and this is {}", use, dimensionText(wanted),
                                dimensionText(*given.powers)));
    }
}

ProgramBuilder::Operand ProgramBuilder::unify(std::size_t first, std::string_view name) {
    const auto all = std::span(operands_).subspan(first);
    // An input's dimension leads, since its value cannot be converted.
    const Operand lead = std::ranges::max(
        all, {}, [](const Operand& each) { return each.powers ? (each.typed ? 1 : 2) : 0; });
    Operand result{.powers = lead.powers, .bare = std::ranges::all_of(all, &Operand::bare)};
    for (std::size_t i = first; i < operands_.size() && lead.powers; ++i) {
        if (operands_[i].bare && target_ && lead.powers == target_->powers) {
            scale(i, target_->numerator, target_->denominator);
        }
        convert(i, *lead.powers, fmt::format("the other side of \"{}\" is", name));
        result.typed = result.typed || operands_[i].typed;
        if (!operands_[i].typed && operands_[i].powers && operands_[i].powers != lead.powers) {
            return {};
        }
    }
    return result;
}

ProgramBuilder::Operand ProgramBuilder::productOf(std::size_t first, double sign) const {
    const Operand& a = operands_[first];
    const Operand& b = operands_[first + 1];
    const auto known = [](const Operand& own, const Operand& other) {
        return own.powers || (own.bare && other.typed && other.constant);
    };
    if (!known(a, b) || !known(b, a)) {
        return {.bare = a.bare && b.bare};
    }
    return {.powers = a.powers.value_or(Powers{}) + sign * b.powers.value_or(Powers{}),
            .typed = a.typed || b.typed};
}

ProgramBuilder::Operand ProgramBuilder::powerOf(std::size_t first,
                                                std::optional<double> exponent) const {
    const Operand& base = operands_[first];
    if (!base.powers || !exponent || !std::isfinite(*exponent)) {
        return {.bare = base.bare && exponent};
    }
    return {.powers = *exponent * *base.powers, .typed = base.typed};
}

ProgramBuilder::Operand ProgramBuilder::resultOf(const Operation& operation, std::size_t first) {
    const bool constant =
        std::ranges::all_of(std::span(operands_).subspan(first), &Operand::constant);
    const std::string takes = fmt::format("\"{}\" takes", operation.name);
    const Operand last = operands_.back();
    switch (operation.typing) {
    case Typing::Alike:
        return unify(first, operation.name);
    case Typing::Chooses:
        return unify(first + 1, operation.name);
    case Typing::Direction:
        unify(first, operation.name);
        return {.powers = ofAngle};
    case Typing::Product:
        return productOf(first, 1);
    case Typing::Quotient:
        return productOf(first, -1);
    case Typing::Root:
        return powerOf(first, 0.5);
    case Typing::Power:
        convert(first + 1, {}, "an exponent is");
        return powerOf(first, last.constant ? std::optional(execute(
                                                  std::span(program_.code).subspan(last.begin), {}))
                                            : std::nullopt);
    case Typing::Compares:
        unify(first, operation.name);
        break;
    case Typing::OfAngle:
        convert(first, last.powers == Powers{} ? Powers{} : ofAngle, takes);
        break;
    case Typing::OfNumber:
        convert(first, {}, takes);
        break;
    case Typing::Logical:
        break;
    }
    return {.bare = constant};
}

void ProgramBuilder::apply(const Operation& operation) {
    const std::size_t first = operands_.size() - operation.arity;
    Operand result = resultOf(operation, first);
    result.begin = operands_[first].begin;
    result.constant = std::ranges::all_of(std::span(operands_).subspan(first), &Operand::constant);
    operands_.resize(first);
    operands_.push_back(result);
    program_.code.push_back({.operation = &operation});
}

Expression::Program ProgramBuilder::finish() {
    const Operand result = operands_.front();
    if (target_ && result.powers) {
        convert(0, target_->powers, "it must be");
        if (result.typed || result.powers == target_->powers) {
            scale(0, target_->denominator, target_->numerator);
        }
    }
    program_.powers = result.powers;
    return std::move(program_);
}

} // namespace fulcrum::detail
