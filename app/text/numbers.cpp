#include "text/numbers.hpp"

#include <fmt/core.h>

#include <cmath>

namespace fulcrum::render {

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
    const auto scaled = [&](double factor, std::string_view prefix) {
        return fmt::format("{} {}{}", shortNumber(value / factor, digits), prefix, unit);
    };
    if (size >= 1e6) {
        return scaled(1e6, "M");
    }
    if (size >= 1e3) {
        return scaled(1e3, "k");
    }
    return size < 0.1 && size >= 1e-6 ? scaled(1e-3, "m") : scaled(1, "");
}

} // namespace fulcrum::render
