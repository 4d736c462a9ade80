// Values as a user types them.

#include "paths/subject.hpp"

#include <fulcrum/expression.hpp>

#include <fmt/core.h>

namespace fulcrum {

using namespace paths;

namespace {

std::optional<double> plainNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with("0x") || text.starts_with("0X")) {
        return numberFrom<std::uint32_t>(text.substr(2), 16);
    }
    if (text.starts_with("0b")) {
        return numberFrom<std::uint32_t>(text.substr(2), 2);
    }
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    std::string digits(text);
    std::ranges::replace(digits, ',', '.');
    const auto number = numberFrom<double>(digits);
    return number && !std::isnan(*number) ? number : std::nullopt;
}

/// The numbers in "[1, 2]", "1,2", "0,5; 2" or "[[0, 0], [1, 0]]"; none if a part is not one.
std::vector<double> numberList(std::string_view text) {
    const bool decimalCommas = text.find(';') != std::string_view::npos;
    const std::string_view marks = decimalCommas ? "[]() \t;" : "[]() \t,";
    std::vector<double> numbers;
    std::size_t start = text.find_first_not_of(marks);
    while (start != std::string_view::npos) {
        const std::size_t end = std::min(text.find_first_of(marks, start), text.size());
        const auto number = parseNumber(text.substr(start, end - start));
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
        start = text.find_first_not_of(marks, end);
    }
    return numbers;
}

[[noreturn]] void refuseText(std::string_view wanted, std::string_view text) {
    throw Error(fmt::format("must be {}, not {}", wanted, cited(text)));
}

bool flagFrom(std::string_view text) {
    if (text == "true" || text == "1" || text == "on") {
        return true;
    }
    if (text != "false" && text != "0" && text != "off") {
        refuseText("true or false", text);
    }
    return false;
}

double quantityFrom(const World& world, const std::string& unit, std::string_view text) {
    try {
        return parseQuantity(text, unit, std::sqrt(world.def().scale.x * world.def().scale.y));
    } catch (const Error& error) {
        throw Error(fmt::format("must be a number, not {}: {}", cited(text), error.what()));
    }
}

/// `20 m/s @ 35°` is a length and a direction.
Value vectorFrom(const World& world, const Field& field, std::string_view text) {
    if (const std::size_t at = text.find('@'); at != std::string_view::npos) {
        return rotate(rotation(quantityFrom(world, "rad", text.substr(at + 1))),
                      {quantityFrom(world, field.unit, text.substr(0, at)), 0});
    }
    if (const std::vector<double> plain = numberList(text); plain.size() == 2) {
        return Vec2{plain[0], plain[1]};
    }
    const std::vector<std::string_view> items = listItems(text);
    if (items.size() != 2 && (items.size() != 1 || field.dimension != Dimension::Resolution)) {
        refuseText("two numbers, [x, y]", text);
    }
    return Vec2{quantityFrom(world, field.unit, items.front()),
                quantityFrom(world, field.unit, items.back())};
}

Value pointsFrom(const World& world, const Field& field, std::string_view text) {
    const std::vector<double> plain = numberList(text);
    std::vector<Vec2> points;
    if (plain.empty() && text.starts_with('[')) {
        for (const std::string_view item : listItems(text)) {
            points.push_back(std::get<Vec2>(vectorFrom(world, field, item)));
        }
    }
    for (std::size_t i = 0; i + 1 < plain.size(); i += 2) {
        points.push_back({plain[i], plain[i + 1]});
    }
    if (points.empty() || plain.size() % 2 != 0) {
        refuseText("a list of points, [[x, y], ...]", text);
    }
    return points;
}

template <class Type>
Value presentOr(const std::optional<Type>& found, std::string_view wanted, std::string_view text) {
    if (!found) {
        refuseText(wanted, text);
    }
    return *found;
}

Value valueFromText(const World& world, const Field& field, std::string_view whole) {
    const std::string_view text = trimmed(whole);
    if (text == "null" && (field.range.open != 0 || field.optional)) {
        return field.range.open != 0 ? Value{field.range.open} : Value{};
    }
    switch (field.type) {
    case ValueType::Flag:
        return flagFrom(text);
    case ValueType::Number:
    case ValueType::Integer:
    case ValueType::Bits:
        return quantityFrom(world, field.unit, text);
    case ValueType::Colour:
        return presentOr(text.starts_with('#') ? parseColour(text) : parseNumber(text),
                         "a colour, #rrggbb", text);
    case ValueType::Vector:
        return vectorFrom(world, field, text);
    case ValueType::Points:
        return pointsFrom(world, field, text);
    case ValueType::Choice:
        return std::string(text);
    case ValueType::Body:
        return presentOr(bodyCalled(world, whole), "the name of a body", whole);
    case ValueType::Joint:
        return presentOr(jointCalled(world, whole), "the name of a joint", whole);
    case ValueType::Text:
        break;
    }
    return std::string(whole);
}

std::string vectorText(Vec2 vector) {
    return fmt::format("[{}, {}]", numberText(vector.x), numberText(vector.y));
}

} // namespace

std::optional<double> schema::parseColour(std::string_view text) {
    if (text.size() != 7 || text.front() != '#') {
        return std::nullopt;
    }
    return numberFrom<std::uint32_t>(text.substr(1), 16);
}

std::optional<double> parseNumber(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        return plainNumber(text);
    }
    const auto top = plainNumber(text.substr(0, slash));
    const auto bottom = plainNumber(text.substr(slash + 1));
    if (!top || !bottom || *bottom == 0 || !std::isfinite(*top / *bottom)) {
        return std::nullopt;
    }
    return *top / *bottom;
}

Value parseValue(const World& world, const Path& path, std::string_view text) {
    const Field field = describe(world, path);
    try {
        if (field.access == Access::Reading) {
            throw Error("is read-only");
        }
        return checked(field, valueFromText(world, field, text));
    } catch (const Error& error) {
        throw Error(fmt::format("{} {}", pathText(world, path), error.what()));
    }
}

std::string formatValue(const World& world, const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return numberText(*number);
    }
    if (const auto* vector = std::get_if<Vec2>(&value)) {
        return vectorText(*vector);
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    if (const auto* points = std::get_if<std::vector<Vec2>>(&value)) {
        return fmt::format("[{}]", joined(*points, vectorText));
    }
    if (const auto* body = std::get_if<BodyId>(&value); body != nullptr && world.contains(*body)) {
        return subjectText(world, *body);
    }
    const auto* joint = std::get_if<JointId>(&value);
    return joint != nullptr && world.contains(*joint) ? subjectText(world, *joint) : "null";
}

void assign(World& world, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw Error(fmt::format("{} must have the form PATH=VALUE", cited(assignment)));
    }
    const Path path = parsePath(world, assignment.substr(0, equals));
    write(world, path, parseValue(world, path, assignment.substr(equals + 1)));
}

} // namespace fulcrum
