// Units, and the dimensions that they measure.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace fulcrum::detail {

/// Powers of the metre, the kilogram, the second and the radian.
struct Powers {
    double length = 0;
    double mass = 0;
    double time = 0;
    double angle = 0;

    friend bool operator==(const Powers&, const Powers&) = default;
    friend Powers operator+(const Powers& a, const Powers& b) {
        return {a.length + b.length, a.mass + b.mass, a.time + b.time, a.angle + b.angle};
    }
    friend Powers operator*(double s, const Powers& a) {
        return {s * a.length, s * a.mass, s * a.time, s * a.angle};
    }
};

inline constexpr Powers ofAngle{.angle = 1};
inline constexpr Powers ofFrequency{.time = -1};
inline constexpr Powers ofSpin{.time = -1, .angle = 1};

/// Its size in SI is a fraction, so that 15 cm is the double nearest to 0.15.
struct Unit {
    Powers powers{};
    double numerator = 1;
    double denominator = 1;

    /// This, times another to a whole power.
    [[nodiscard]] Unit times(const Unit& other, int exponent) const;
};

std::optional<Unit> unitNamed(std::string_view name, double pixelsPerMetre);
/// "a length", "an angle" and so on.
std::string dimensionText(const Powers& powers);
/// In SI, such as "m/s".
std::string unitText(const Powers& powers);

} // namespace fulcrum::detail
