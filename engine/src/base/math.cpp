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

using SineAndCosine = double __attribute__((vector_size(16)));

/// sin(x) / x and cos(x), from x^2. Terms are summed in pairs, so that few wait for each other.
SineAndCosine pairedSeries(double square) {
    constexpr auto sine = taylor<9>(1, 2, -1);
    constexpr auto cosine = taylor<9>(0, 2, -1);
    const auto term = [&](std::size_t i) { return SineAndCosine{sine[i], cosine[i]}; };
    const auto two = [&](std::size_t i) { return term(i) + square * term(i + 1); };
    const double fourth = square * square;
    const SineAndCosine tail =
        (two(1) + fourth * two(3)) + fourth * fourth * (two(5) + fourth * two(7));
    return term(0) + square * tail;
}

// ln 2 in two pieces, the first so short that its multiples are exact.
constexpr double logHigh = 6.93147180369123816490e-01;
constexpr double logLow = 1.90821492927058770002e-10;

/// Adding and taking away 1.5 * 2^52 leaves the nearest whole number.
double nearestWhole(double x) {
    constexpr double shift = 6755399441055744.0;
    return (x + shift) - shift;
}

/// x + sign x^3/3 + x^5/5 + ... : atanh or atan, to the last bit while |x| < 0.2.
double oddSeries(double x, double sign) {
    double sum = 0;
    for (int n = 25; n > 1; n -= 2) {
        sum = sign * x * x * (1.0 / n + sum);
    }
    return x + x * sum;
}

/// For a slope from 0 to 1.
double arcTangent(double slope) {
    const auto halved = [](double t) { return t / (1 + std::sqrt(1 + t * t)); };
    return slope == 1 ? pi / 4 : 4 * oddSeries(halved(halved(slope)), -1);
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

    const SineAndCosine both = pairedSeries(x * x);
    // Picking and signing by table costs no branch.
    const std::array<double, 4> turns{both[1], -(x * both[0]), -both[1], x * both[0]};
    const auto quarter = static_cast<std::uint64_t>(static_cast<std::int64_t>(quarters));
    return {turns[quarter & 3U], turns[(quarter + 3) & 3U]};
}

double exponential(double x) {
    if (!(std::abs(x) < 708)) {
        return x < 0 ? 0 : infinity;
    }
    // e^x = 2^n e^r.
    const double n = nearestWhole(x * std::numbers::log2e);
    const double r = (x - n * logHigh) - n * logLow;
    constexpr auto series = taylor<14>(0, 1, 1);
    return std::ldexp(horner(series, r), static_cast<int>(n));
}

double logarithm(double x) {
    if (!(x > 0 && x < infinity)) {
        return x == 0 ? -infinity : x > 0 ? x : std::numeric_limits<double>::quiet_NaN();
    }
    // x = 2^n m, with m near 1, and ln m = 2 atanh((m - 1) / (m + 1)).
    int n = 0;
    double m = std::frexp(x, &n);
    if (m < 1 / std::numbers::sqrt2) {
        m *= 2;
        --n;
    }
    return n * logHigh + (n * logLow + 2 * oddSeries((m - 1) / (m + 1), 1));
}

double power(double base, double exponent) {
    if (exponent == 0.5) {
        return std::sqrt(base);
    }
    if (exponent != std::floor(exponent) || std::abs(exponent) > 1e9) {
        const double growth = base == 1 ? 0 : exponent * logarithm(base);
        return std::isnan(growth) ? growth : exponential(growth);
    }
    double result = 1;
    for (auto bits = static_cast<std::uint32_t>(std::abs(exponent)); bits != 0; bits /= 2) {
        result *= bits % 2 == 1 ? base : 1;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

double angleOf(Vec2 direction) {
    const double x = std::abs(direction.x);
    const double y = std::abs(direction.y);
    const double acute = y == 0 ? 0 * x : y <= x ? arcTangent(y / x) : pi / 2 - arcTangent(x / y);
    const double upper = direction.x < 0 ? pi - acute : acute;
    return direction.y < 0 ? -upper : upper;
}

} // namespace fulcrum
