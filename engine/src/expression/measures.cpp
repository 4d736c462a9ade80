#include "expression/measures.hpp"

#include <fulcrum/math.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

#include <vector>

namespace fulcrum::detail {
namespace {

constexpr Powers ofLength{.length = 1};
constexpr Powers ofMass{.mass = 1};
constexpr Powers ofTime{.time = 1};
constexpr Powers ofSpeed{.length = 1, .time = -1};
constexpr Powers ofForce{.length = 1, .mass = 1, .time = -2};
constexpr Powers ofEnergy{.length = 2, .mass = 1, .time = -2};
constexpr Powers ofPower{.length = 2, .mass = 1, .time = -3};

struct NamedUnit {
    std::string_view name{};
    Unit unit{};
    bool takesPrefix = false;
};

constexpr auto namedUnits = std::to_array<NamedUnit>({
    {"m", {ofLength}, true},         {"in", {ofLength, 254, 1e4}},
    {"ft", {ofLength, 3048, 1e4}},   {"kg", {ofMass}},
    {"g", {ofMass, 1, 1000}, true},  {"t", {ofMass, 1000}},
    {"lb", {ofMass, 45359237, 1e8}}, {"s", {ofTime}, true},
    {"h", {ofTime, 3600}},           {"rad", {ofAngle}, true},
    {"deg", {ofAngle, pi, 180}},     {"°", {ofAngle, pi, 180}},
    {"º", {ofAngle, pi, 180}}, // the ordinal, which many keyboards have in its place
    {"turn", {ofAngle, 2 * pi}},     {"turns", {ofAngle, 2 * pi}},
    {"rpm", {ofSpin, pi, 30}},       {"Hz", {ofFrequency}, true},
    {"mph", {ofSpeed, 44704, 1e5}},  {"N", {ofForce}, true},
    {"Nm", {ofEnergy}, true},        {"J", {ofEnergy}, true},
    {"W", {ofPower}, true},          {"%", {{}, 1, 100}},
});

constexpr auto metricPrefixes = std::to_array<NamedUnit>(
    {{"M", {{}, 1e6}}, {"k", {{}, 1000}}, {"c", {{}, 1, 100}}, {"m", {{}, 1, 1000}}});

struct NamedDimension {
    Powers powers{};
    std::string_view name{};
    std::string_view unit{};
};

constexpr auto namedDimensions = std::to_array<NamedDimension>({
    {{}, "a plain number", ""},
    {ofLength, "a length", "m"},
    {ofMass, "a mass", "kg"},
    {ofTime, "a time", "s"},
    {ofAngle, "an angle", "rad"},
    {ofSpeed, "a speed", "m/s"},
    {{.length = 1, .time = -2}, "an acceleration", "m/s²"},
    {ofSpin, "a rate of turn", "rad/s"},
    {ofFrequency, "a frequency", "1/s"},
    {ofForce, "a force", "N"},
    {ofEnergy, "a torque or an energy", "J"},
    {ofPower, "a power", "W"},
});

const NamedDimension* dimensionWith(const Powers& powers) {
    const auto found = std::ranges::find(namedDimensions, powers, &NamedDimension::powers);
    return found == namedDimensions.end() ? nullptr : &*found;
}

} // namespace

Unit Unit::times(const Unit& other, int exponent) const {
    const double up = power(other.numerator, std::abs(exponent));
    const double down = power(other.denominator, std::abs(exponent));
    return {powers + exponent * other.powers, numerator * (exponent < 0 ? down : up),
            denominator * (exponent < 0 ? up : down)};
}

std::optional<Unit> unitNamed(std::string_view name, double pixelsPerMetre) {
    if (name == "px") {
        return Unit{ofLength, 1, pixelsPerMetre};
    }
    for (const NamedUnit& each : namedUnits) {
        if (each.name == name) {
            return each.unit;
        }
        for (const NamedUnit& prefix : metricPrefixes) {
            if (each.takesPrefix && name.starts_with(prefix.name) && name.substr(1) == each.name) {
                return each.unit.times(prefix.unit, 1);
            }
        }
    }
    return {};
}

std::string dimensionText(const Powers& powers) {
    const NamedDimension* named = dimensionWith(powers);
    return named != nullptr ? std::string(named->name) : "in " + unitText(powers);
}

std::string unitText(const Powers& powers) {
    if (const NamedDimension* named = dimensionWith(powers)) {
        return std::string(named->unit);
    }
    std::vector<std::string> above;
    std::string below;
    for (const auto& [symbol, exponent] : {std::pair("kg", powers.mass),
                                           {"m", powers.length},
                                           {"rad", powers.angle},
                                           {"s", powers.time}}) {
        const double size = std::abs(exponent);
        const std::string factor = size == 1   ? symbol
                                   : size == 2 ? fmt::format("{}²", symbol)
                                               : fmt::format("{}^{}", symbol, size);
        if (exponent > 0) {
            above.push_back(factor);
        } else if (exponent < 0) {
            below += "/" + factor;
        }
    }
    return (above.empty() ? "1" : schema::joined(above, {}, "·")) + below;
}

} // namespace fulcrum::detail
