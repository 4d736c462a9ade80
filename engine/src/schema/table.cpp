// Looking up entries, and moving values in and out of their slots.
#include "schema/table_builder.hpp"

#include <fmt/core.h>

namespace fulcrum {

using namespace tables;

namespace {

std::size_t placeAmong(const std::vector<std::string>& names, const Value& value) {
    return static_cast<std::size_t>(std::ranges::find(names, std::get<std::string>(value)) -
                                    names.begin());
}

struct SlotLoader {
    template <class Type> Value operator()(const Type* kept) const { return *kept; }
    template <class Type> Value operator()(const std::optional<Type>* kept) const {
        return kept->has_value() ? (*this)(&**kept) : Value{};
    }
    Value operator()(const int* kept) const { return static_cast<double>(*kept); }
    Value operator()(const std::uint32_t* kept) const { return static_cast<double>(*kept); }
    Value operator()(const BodyType* kept) const {
        return bodyTypeNames().at(static_cast<std::size_t>(*kept));
    }
    Value operator()(const JointSolver* kept) const {
        return solverNames().at(static_cast<std::size_t>(*kept));
    }
    Value operator()(const Mixing* kept) const {
        return mixingNames().at(static_cast<std::size_t>(*kept));
    }
    Value operator()(const Geometry* kept) const { return geometryNames()[kept->index()]; }
    Value operator()(const JointKind* kept) const { return jointKindText(*kept); }
};

template <class Type> void storeIn(Type& kept, const Value& value) {
    if constexpr (std::is_same_v<Type, int> || std::is_same_v<Type, std::uint32_t>) {
        kept = static_cast<Type>(std::get<double>(value));
    } else {
        kept = std::get<Type>(value);
    }
}
template <class Type> void storeIn(std::optional<Type>& kept, const Value& value) {
    if (std::holds_alternative<Unset>(value)) {
        kept.reset();
    } else {
        storeIn(kept.emplace(), value);
    }
}
void storeIn(BodyType& kept, const Value& value) {
    kept = static_cast<BodyType>(placeAmong(bodyTypeNames(), value));
}
void storeIn(JointSolver& kept, const Value& value) {
    kept = static_cast<JointSolver>(placeAmong(solverNames(), value));
}
void storeIn(Mixing& kept, const Value& value) {
    kept = static_cast<Mixing>(placeAmong(mixingNames(), value));
}
void storeIn(Geometry& kept, const Value& value) {
    kept = convertedGeometry(kept, placeAmong(geometryNames(), value));
}
void storeIn(JointKind& kept, const Value& value) {
    if (jointKindText(kept) != std::get<std::string>(value)) {
        kept = jointKindNamed(std::get<std::string>(value));
    }
}

void checkNumber(double number, const Range& range) {
    if (inRange(number, range)) {
        return;
    }
    const std::string open = range.open == 0 ? "" : " or " + numberText(range.open);
    throw Error(fmt::format("must be {}, not {}",
                            std::isfinite(number) ? rangeText(range) : "finite" + open,
                            numberText(number)));
}

template <class Type> const Type& expectValue(const Value& value, std::string_view wanted) {
    const Type* held = std::get_if<Type>(&value);
    if (held == nullptr) {
        throw Error(fmt::format("must be {}", wanted));
    }
    return *held;
}

void checkChoice(const Field& field, const std::string& text) {
    if (std::ranges::find(field.choices, text) == field.choices.end()) {
        throw Error(fmt::format("must be {}, not {}{}", alternatives(field.choices), cited(text),
                                suggestion(text, field.choices)));
    }
}

/// The other forms that a field accepts, as its own.
Value coerced(const Field& field, Value value) {
    const double* number = std::get_if<double>(&value);
    if (number != nullptr && field.type == ValueType::Flag && (*number == 0 || *number == 1)) {
        return *number == 1;
    }
    if (number != nullptr && field.type == ValueType::Vector &&
        field.dimension == Dimension::Resolution) {
        return Vec2{*number, *number};
    }
    const std::string* text = std::get_if<std::string>(&value);
    if (text != nullptr && field.type == ValueType::Choice && *text == "revolute" &&
        field.choices.front() == "pivot") {
        return field.choices.front();
    }
    return value;
}

} // namespace

const Table& schema::tableOf(Owner owner) {
    if (const auto* shape = std::get_if<const ShapeDef*>(&owner)) {
        return shapeTable((*shape)->geometry.index());
    }
    if (const auto* joint = std::get_if<const JointDef*>(&owner)) {
        return jointTable((*joint)->kind.index());
    }
    if (std::holds_alternative<const BodyDef*>(owner)) {
        return bodyTable();
    }
    return std::holds_alternative<const WorldDef*>(owner) ? worldTable() : forceTable();
}

const Entry* schema::findEntry(const Table& table, std::string_view name) {
    for (const Entry& entry : table) {
        if (entry.field.name == name) {
            return &entry;
        }
    }
    return nullptr;
}

Value schema::load(Slot slot) {
    return std::visit([](const auto* kept) { return SlotLoader{}(kept); }, slot);
}

void schema::store(Slot slot, const Value& value) {
    std::visit([&](auto* kept) { storeIn(*kept, value); }, slot);
}

bool tables::inRange(double number, const Range& range) {
    if (!std::isfinite(number)) {
        return number == range.open;
    }
    return number <= range.max && (range.aboveMin ? number > range.min : number >= range.min);
}

std::string tables::rangeText(const Range& range) {
    const std::string min = numberText(range.min);
    const std::string max = numberText(range.max);
    if (std::isinf(range.min)) {
        return std::isinf(range.max) ? "" : max + " or less";
    }
    if (std::isinf(range.max)) {
        return range.aboveMin ? "above " + min : min + " or more";
    }
    return fmt::format("from {} to {}", min, max);
}

Value schema::checked(const Field& field, Value value) {
    if (field.optional && std::holds_alternative<Unset>(value)) {
        return value;
    }
    value = coerced(field, std::move(value));
    const auto checkPoint = [&](Vec2 point) {
        checkNumber(point.x, field.range);
        checkNumber(point.y, field.range);
    };
    switch (field.type) {
    case ValueType::Flag:
        expectValue<bool>(value, "true or false");
        break;
    case ValueType::Number:
        checkNumber(expectValue<double>(value, "a number"), field.range);
        break;
    case ValueType::Integer:
    case ValueType::Bits:
    case ValueType::Colour: {
        const double number = expectValue<double>(value, "a whole number");
        checkNumber(number, field.range);
        if (number != std::floor(number)) {
            throw Error("must be a whole number, not " + numberText(number));
        }
        break;
    }
    case ValueType::Vector:
        checkPoint(expectValue<Vec2>(value, "two numbers, [x, y]"));
        break;
    case ValueType::Points:
        std::ranges::for_each(expectValue<std::vector<Vec2>>(value, "a list of points"),
                              checkPoint);
        break;
    case ValueType::Choice:
        checkChoice(field, expectValue<std::string>(value, "a name"));
        break;
    case ValueType::Text:
        expectValue<std::string>(value, "text");
        break;
    case ValueType::Body:
        expectValue<BodyId>(value, "a body");
        break;
    case ValueType::Joint:
        expectValue<JointId>(value, "a joint");
        break;
    }
    return value;
}

} // namespace fulcrum
