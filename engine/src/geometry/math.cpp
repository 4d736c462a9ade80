#include <fulcrum/math.hpp>

#include <array>
#include <cstdint>

namespace fulcrum {
namespace {

/// 1/first!, sign/(first + stride)!, ... : the Taylor coefficients of sine, cosine and e^x.
template <std::size_t count>
constexpr std::array<double, count> taylor(int first, int stride, double sign) {
    std::array<double, count> terms{};
    double factor = 1;
    for (std::size_t i = 0; i < count; ++i) {
        double factorial = 1;
        for (int k = 2; k <= first + stride * static_cast<int>(i); ++k) {
            factorial *= k;
        }
        terms[i] = factor / factorial;
        factor *= sign;
    }
    return terms;
}

template <std::size_t count> double horner(const std::array<double, count>& terms, double x) {
    double sum = terms[count - 1];
#pragma GCC unroll 16
    for (std::size_t i = 2; i <= count; ++i) {
        sum = sum * x + terms[count - i];
    }
    return sum;
}

/// Adding and taking away 1.5 * 2^52 leaves the nearest whole number.
double nearestWhole(double x) {
    constexpr double shift = 6755399441055744.0;
    return (x + shift) - shift;
}

} // namespace

Rotation rotation(double angle) {
    if (!(std::abs(angle) < 1e9)) {
        angle = std::isfinite(angle) ? std::fmod(angle, 2 * pi) : 0;
    }
    // pi/2 in two pieces, the first so short that its multiples are exact.
    constexpr double quarterHigh = 1.57079632673412561417;
    constexpr double quarterLow = 6.07710050650619224932e-11;
    const double quarters = nearestWhole(angle * (2 / pi));
    const double x = (angle - quarters * quarterHigh) - quarters * quarterLow;

    constexpr auto sine = taylor<8>(1, 2, -1);
    constexpr auto cosine = taylor<9>(0, 2, -1);
    const double s = x * horner(sine, x * x);
    const double c = horner(cosine, x * x);
    switch (static_cast<std::uint64_t>(static_cast<std::int64_t>(quarters)) & 3U) {
    case 0:
        return {c, s};
    case 1:
        return {-s, c};
    case 2:
        return {-c, -s};
    default:
        return {s, -c};
    }
}

double exponential(double x) {
    if (!(std::abs(x) < 708)) {
        return x < 0 ? 0 : infinity;
    }
    // e^x = 2^n e^r, with ln 2 in two pieces as above.
    constexpr double logHigh = 6.93147180369123816490e-01;
    constexpr double logLow = 1.90821492927058770002e-10;
    const double n = nearestWhole(x * std::numbers::log2e);
    const double r = (x - n * logHigh) - n * logLow;
    constexpr auto series = taylor<14>(0, 1, 1);
    return std::ldexp(horner(series, r), static_cast<int>(n));
}

} // namespace fulcrum
