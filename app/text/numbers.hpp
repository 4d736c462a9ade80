#pragma once

#include <fulcrum/math.hpp>

#include <array>
#include <string>
#include <string_view>

namespace fulcrum::text {

struct UnitPrefix {
    std::string_view symbol{};
    double factor = 1;
};

inline constexpr UnitPrefix mega{"M", 1e6};
inline constexpr UnitPrefix kilo{"k", 1e3};
inline constexpr UnitPrefix milli{"m", 1e-3};
inline constexpr std::array unitPrefixes{mega, kilo, UnitPrefix{"c", 1e-2}, milli};

/// Mega, kilo or none.
constexpr UnitPrefix prefixFor(double size) {
    return size >= mega.factor ? mega : size >= kilo.factor ? kilo : UnitPrefix{};
}

/// A number for the eye: about `digits` significant figures, and an exponent only when it is huge
/// or tiny. What is too small to matter shows as 0.
std::string shortNumber(double value, int digits = 4);
/// With a prefix where one helps: "1.2 kN", "5 mm".
std::string withPrefix(double value, std::string_view unit, int digits = 3);
/// "1 body", "2 bodies".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// Without the last digits that arithmetic leaves on a decimal, so that files stay short.
double tidy(double value);
Vec2 tidy(Vec2 point);

} // namespace fulcrum::text
