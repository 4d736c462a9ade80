// The direct solver is written once, over a `Real`: a double for one mechanism, or a vector of them
// for like mechanisms side by side. Lanes never mix, and whatever only some of them need is done
// under a mask, so a mechanism gets the same bits alone or in any company.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace fulcrum::detail {

template <class Real> inline constexpr std::size_t laneCount = sizeof(Real) / sizeof(double);
template <> inline constexpr std::size_t laneCount<double> = 1;
template <class Real> inline constexpr bool isScalar = laneCount<Real> == 1;
template <class Real> using MaskOf = decltype(Real{} < Real{});

template <class Real> Real splat(double value) { return value - Real{}; }
template <class Real> MaskOf<Real> everyLane() { return Real{} == Real{}; }

/// valueOf(lane) in each lane.
template <class Real, class ValueOf> Real gather(const ValueOf& valueOf) {
    if constexpr (isScalar<Real>) {
        return valueOf(0);
    } else if constexpr (laneCount<Real> == 2) {
        return Real{valueOf(0), valueOf(1)};
    } else {
        return Real{valueOf(0), valueOf(1), valueOf(2), valueOf(3)};
    }
}

template <class Values> auto laneOf(Values values, [[maybe_unused]] std::size_t lane) {
    if constexpr (std::is_arithmetic_v<Values>) {
        return values;
    } else {
        return values[lane];
    }
}

template <class Mask> bool anyLane(Mask mask) {
    if constexpr (std::is_arithmetic_v<Mask>) {
        return mask;
    } else if constexpr (laneCount<Mask> == 2) {
        return (mask[0] | mask[1]) != 0;
    } else {
#if defined(__AVX__)
        using Doubles = double __attribute__((vector_size(32)));
        return __builtin_ia32_movmskpd256(__builtin_bit_cast(Doubles, mask)) != 0;
#else
        return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
    }
}

template <class Real> Real lesser(Real a, Real b) { return a < b ? a : b; }
template <class Real> Real greater(Real a, Real b) { return a > b ? a : b; }
template <class Real> Real magnitude(Real a) { return greater(a, -a); }
template <class Real> Real clamped(Real a, Real low, Real high) {
    return lesser(greater(a, low), high);
}
/// `value` in the lanes of the mask, and 0 in the others.
template <class Real> Real only(MaskOf<Real> mask, Real value) { return mask ? value : Real{}; }

template <class Real> Real squareRoot(Real a) {
#if defined(__AVX__)
    if constexpr (laneCount<Real> == 4) {
        return __builtin_ia32_sqrtpd256(a);
    }
#endif
    return gather<Real>([&](std::size_t lane) { return __builtin_sqrt(laneOf(a, lane)); });
}

template <class Real> struct Planar {
    Real x{};
    Real y{};

    friend Planar operator+(Planar a, Planar b) { return {a.x + b.x, a.y + b.y}; }
    friend Planar operator-(Planar a, Planar b) { return {a.x - b.x, a.y - b.y}; }
    friend Planar operator*(Real s, Planar a) { return {s * a.x, s * a.y}; }
    friend Real dot(Planar a, Planar b) { return a.x * b.x + a.y * b.y; }
    friend Real length(Planar a) { return squareRoot(dot(a, a)); }
    /// `q` is a cosine and a sine.
    friend Planar rotate(Planar q, Planar a) {
        return {q.x * a.x - q.y * a.y, q.y * a.x + q.x * a.y};
    }
    friend Planar choose(MaskOf<Real> first, Planar a, Planar b) {
        return {first ? a.x : b.x, first ? a.y : b.y};
    }
};

/// A body's velocity, displacement or impulse, or a row's gradient for it.
template <class Real> struct alignas(isScalar<Real> ? 32 : sizeof(Real)) Twist {
    struct Nothing {};

    Real x{};
    Real y{};
    Real turn{};
    /// One of doubles fills a vector register.
    [[no_unique_address]] std::conditional_t<isScalar<Real>, double, Nothing> spare{};

    [[nodiscard]] Planar<Real> linear() const { return {x, y}; }

    friend Twist operator+(const Twist& a, const Twist& b) {
        return {a.x + b.x, a.y + b.y, a.turn + b.turn};
    }
    friend Twist operator-(const Twist& a, const Twist& b) {
        return {a.x - b.x, a.y - b.y, a.turn - b.turn};
    }
    friend Twist operator*(Real s, const Twist& a) { return {s * a.x, s * a.y, s * a.turn}; }
    friend Twist operator*(const Twist& a, const Twist& b) {
        return {a.x * b.x, a.y * b.y, a.turn * b.turn};
    }
    friend Real sum(const Twist& a) { return a.x + a.y + a.turn; }
    friend void put(Twist& to, const Twist& a) { to = a; }
    friend void operator+=(Twist& a, const Twist& b) {
        a.x += b.x;
        a.y += b.y;
        a.turn += b.turn;
    }
    friend void operator-=(Twist& a, const Twist& b) {
        a.x -= b.x;
        a.y -= b.y;
        a.turn -= b.turn;
    }
    friend Real dot(const Twist& a, const Twist& b) {
        return a.x * b.x + a.y * b.y + a.turn * b.turn;
    }
};

} // namespace fulcrum::detail
