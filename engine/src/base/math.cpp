#include "base/rotations.hpp"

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

using Two = double __attribute__((vector_size(16)));

// sin(x) / x and cos(x), in powers of x^2.
constexpr auto sineTerms = taylor<9>(1, 2, -1);
constexpr auto cosineTerms = taylor<9>(0, 2, -1);

/// Terms are summed in pairs, so that few wait for each other.
template <class TermOf> Two pairedSeries(Two square, const TermOf& term) {
    const auto two = [&](std::size_t i) { return term(i) + square * term(i + 1); };
    const Two fourth = square * square;
    const Two tail = (two(1) + fourth * two(3)) + fourth * fourth * (two(5) + fourth * two(7));
    return term(0) + square * tail;
}

// ln 2 in two pieces, the first so short that its multiples are exact.
constexpr double logHigh = 6.93147180369123816490e-01;
constexpr double logLow = 1.90821492927058770002e-10;

/// Adding and taking away 1.5 * 2^52 leaves the nearest whole number.
template <class Real> Real nearestWhole(Real x) {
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

/// Larger angles are first brought within a turn.
constexpr double largestAngle = 1e9;

template <class Real> Real lessQuarters(Real angle, Real quarters) {
    // pi/2 in two pieces, the first so short that its multiples are exact.
    constexpr double quarterHigh = 1.57079632673412561417;
    constexpr double quarterLow = 6.07710050650619224932e-11;
    return (angle - quarters * quarterHigh) - quarters * quarterLow;
}

/// Picking and signing by table costs no branch.
Rotation plusQuarters(double cosine, double sine, double quarters) {
    const std::array<double, 4> turns{cosine, -sine, -cosine, sine};
    const auto quarter = static_cast<std::uint64_t>(static_cast<std::int64_t>(quarters));
    return {turns[quarter & 3U], turns[(quarter + 3) & 3U]};
}

} // namespace

Rotation rotation(double angle) {
    if (!(std::abs(angle) < largestAngle)) {
        angle = std::isfinite(angle) ? std::fmod(angle, 2 * pi) : 0;
    }
    const double quarters = nearestWhole(angle * (2 / pi));
    const double x = lessQuarters(angle, quarters);
    const Two both = pairedSeries(Two{x * x, x * x},
                                  [](std::size_t i) { return Two{sineTerms[i], cosineTerms[i]}; });
    return plusQuarters(both[1], x * both[0], quarters);
}

void detail::findRotations(std::span<const double> angles, Rotation* rotations) {
    std::size_t i = 0;
    for (; i + 1 < angles.size() && std::abs(angles[i]) + std::abs(angles[i + 1]) < largestAngle;
         i += 2) {
        const Two angle{angles[i], angles[i + 1]};
        const Two quarters = nearestWhole(angle * (2 / pi));
        const Two x = lessQuarters(angle, quarters);
        const Two sine = x * pairedSeries(x * x, [](std::size_t k) { return sineTerms[k]; });
        const Two cosine = pairedSeries(x * x, [](std::size_t k) { return cosineTerms[k]; });
        rotations[i] = plusQuarters(cosine[0], sine[0], quarters[0]);
        rotations[i + 1] = plusQuarters(cosine[1], sine[1], quarters[1]);
    }
    for (; i < angles.size(); ++i) {
        rotations[i] = rotation(angles[i]);
    }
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
