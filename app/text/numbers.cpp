#include "text/numbers.hpp"

#include <fmt/core.h>

#include <cmath>

namespace fulcrum::text {

std::string shortNumber(double value, int digits) {
    const double size = std::abs(value);
    if (std::isinf(value)) {
        return value > 0 ? "∞" : "-∞";
    }
    if (size < 1e-9) {
        return "0";
    }
    if (size >= 1e7 || size < 1e-4) {
        return fmt::format("{:.2g}", value);
    }
    if (size >= std::pow(10.0, digits) - 0.5) {
        return fmt::format("{:.0f}", value);
    }
    return fmt::format("{:.{}g}", value, size < 0.1 && digits > 3 ? digits - 1 : digits);
}

std::string withPrefix(double value, std::string_view unit, int digits) {
    const double size = std::abs(value);
    const UnitPrefix prefix = size < 0.1 && size >= 1e-6 ? milli : prefixFor(size);
    return fmt::format("{} {}{}", shortNumber(value / prefix.factor, digits), prefix.symbol, unit);
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

double tidy(double value) {
    // Adding 0 turns -0 into 0.
    return std::abs(value) < 1e6 ? std::round(value * 1e9) / 1e9 + 0.0 : value;
}

Vec2 tidy(Vec2 point) { return {tidy(point.x), tidy(point.y)}; }

} // namespace fulcrum::text
