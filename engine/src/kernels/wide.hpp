// A thin wrapper over the compiler's vector extensions. `Width` names the vector type; each file of
// kernels passes a private one, so that code for one processor never stands in for another's.
#pragma once

#include "kernels/kernels.hpp"

#include <cstring>
#include <utility>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace fulcrum::detail {

template <class Width> struct Wide {
    using Vector = typename Width::Vector;
    using Mask = decltype(Vector{} < Vector{});
    using Quad = float __attribute__((vector_size(16)));
    static constexpr std::size_t lanes = sizeof(Vector) / sizeof(float);
    static constexpr std::uint32_t allLanes = (1U << lanes) - 1;

    struct Point {
        Vector x;
        Vector y;

        friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
        friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
        friend Point operator-(Point a) { return {-a.x, -a.y}; }
        friend Point operator*(Vector s, Point a) { return {s * a.x, s * a.y}; }
        friend Vector dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
        friend Vector cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
        friend Point perp(Point a) { return {-a.y, a.x}; }
        /// `q` is a cosine and a sine.
        friend Point rotate(Point q, Point a) {
            return {q.x * a.x - q.y * a.y, q.y * a.x + q.x * a.y};
        }
        friend Point unrotate(Point q, Point a) { return {dot(q, a), cross(q, a)}; }
        friend Point choose(Mask first, Point a, Point b) {
            return {first ? a.x : b.x, first ? a.y : b.y};
        }
    };

    /// Four floats from each lane's record, as two points.
    struct Group {
        Point first;
        Point second;
    };

    struct Motions {
        Point linear;
        Vector turn;
    };

    static Vector all(float value) { return value - Vector{}; }
    // Against a constant, GCC would compare and blend, which takes longer.
    static Vector max(Vector a, Vector b) {
#if defined(__AVX__)
        if constexpr (lanes == 8) {
            return __builtin_ia32_maxps256(a, b);
        }
#endif
        return a > b ? a : b;
    }
    static Vector min(Vector a, Vector b) {
#if defined(__AVX__)
        if constexpr (lanes == 8) {
            return __builtin_ia32_minps256(a, b);
        }
#endif
        return a < b ? a : b;
    }
    static Vector abs(Vector a) { return withBits(bitsIn(a) & 0x7FFFFFFF); }
    static Vector within(Vector a, Vector bound) { return max(min(a, bound), -bound); }
    static Vector sqrt(Vector a) {
#if defined(__SSE2__)
        if constexpr (lanes == 4) {
            return __builtin_ia32_sqrtps(a);
        }
#elif defined(__aarch64__)
        return vsqrtq_f32(a);
#elif defined(__wasm_simd128__)
        return __builtin_wasm_sqrt_f32x4(a);
#endif
#if defined(__AVX__)
        if constexpr (lanes == 8) {
            return __builtin_ia32_sqrtps256(a);
        }
#endif
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            a[lane] = __builtin_sqrtf(a[lane]);
        }
        return a;
    }

    static Mask bitsIn(Vector a) { return __builtin_bit_cast(Mask, a); }
    static Vector withBits(Mask a) { return __builtin_bit_cast(Vector, a); }

    /// The lanes whose bits are set.
    static Mask lanesIn(std::uint32_t bits) {
        Mask own{};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            own[lane] = 1 << lane;
        }
        return (own & static_cast<int>(bits)) != 0;
    }

    /// A bit for each lane that is set.
    static std::uint32_t setIn(Mask mask) {
#if defined(__SSE2__)
        if constexpr (lanes == 4) {
            return static_cast<std::uint32_t>(__builtin_ia32_movmskps(withBits(mask)));
        }
#elif defined(__aarch64__)
        return static_cast<std::uint32_t>(vaddvq_s32(mask & Mask{1, 2, 4, 8}));
#elif defined(__wasm_simd128__)
        return __builtin_wasm_bitmask_i32x4(mask);
#endif
#if defined(__AVX__)
        if constexpr (lanes == 8) {
            return static_cast<std::uint32_t>(__builtin_ia32_movmskps256(withBits(mask)));
        }
#endif
        std::uint32_t bits = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            bits |= (mask[lane] != 0 ? 1U : 0U) << lane;
        }
        return bits;
    }

    /// Cosine and sine, good to 1e-5 up to a radian and a half, and of length 1 or less beyond.
    static Point rotation(Vector angle) {
        const Vector x = 0.5F * within(angle, all(3));
        const Vector xx = x * x;
        const Vector s = x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 - xx * (1.0F / 5040)));
        const Vector c = 1 + xx * (-0.5F + xx * (1.0F / 24 - xx * (1.0F / 720)));
        return {1 - 2 * s * s, 2 * s * c};
    }

    static Vector load(const Lanes& from, std::size_t lane) {
        Vector value;
        std::memcpy(&value, &from[lane], sizeof value);
        return value;
    }
    static void store(Lanes& to, std::size_t lane, Vector value) {
        std::memcpy(&to[lane], &value, sizeof value);
    }
    static Quad loadQuad(const void* from) {
        Quad quad;
        std::memcpy(&quad, from, sizeof quad);
        return quad;
    }

    /// Takes quadOf(lane) for each lane and transposes them, which is quicker than a hardware
    /// gather.
    template <class QuadOf> static Group transpose(const QuadOf& quadOf) {
        const auto row = [&](std::size_t lane) -> Vector {
            if constexpr (lanes == 4) {
                return quadOf(lane);
            } else {
                return __builtin_shufflevector(quadOf(lane), quadOf(lane + 4), 0, 1, 2, 3, 4, 5, 6,
                                               7);
            }
        };
        return transposed({{row(0), row(1)}, {row(2), row(3)}});
    }

    /// The 16 bytes at placeOf(lane).
    template <class PlaceOf> static Group gather(const PlaceOf& placeOf) {
        return transpose([&](std::size_t lane) { return loadQuad(placeOf(lane)); });
    }

    template <class PlaceOf>
    static void scatter(const PlaceOf& placeOf, std::uint32_t writes, const Group& group) {
        const Group rows = transposed(group);
        const auto storeRow = [&](std::uint32_t mask, std::size_t lane, Vector row) {
            if (((mask >> lane) & 1U) != 0) {
                storeQuad(placeOf(lane), __builtin_shufflevector(row, row, 0, 1, 2, 3));
            }
            if constexpr (lanes == 8) {
                if (((mask >> lane) & 16U) != 0) {
                    storeQuad(placeOf(lane + 4), __builtin_shufflevector(row, row, 4, 5, 6, 7));
                }
            }
        };
        const auto storeAll = [&](std::uint32_t mask) {
            storeRow(mask, 0, rows.first.x);
            storeRow(mask, 1, rows.first.y);
            storeRow(mask, 2, rows.second.x);
            storeRow(mask, 3, rows.second.y);
        };
        if ((writes & allLanes) == allLanes) {
            storeAll(allLanes);
        } else if ((writes & allLanes) != 0) {
            storeAll(writes);
        }
    }

    static Motions gather(const Motion* from, const std::uint32_t* slots) {
        const Group group = gather([&](std::size_t lane) { return from + slots[lane]; });
        return {group.first, group.second.x};
    }

    static void scatter(Motion* to, const std::uint32_t* slots, std::uint32_t writes,
                        const Motions& motions) {
        scatter([&](std::size_t lane) { return to + slots[lane]; }, writes,
                {motions.linear, {motions.turn, Vector{}}});
    }

    /// Four doubles at one place, as floats.
    static Quad narrowed(const void* place) {
        Doubles values;
        std::memcpy(&values, place, sizeof values);
        return __builtin_convertvector(values, Quad);
    }

    /// The same for a difference, which keeps its digits however large the two are.
    static Quad narrowedChange(const void* from, const void* to) {
        Doubles before;
        Doubles after;
        std::memcpy(&before, from, sizeof before);
        std::memcpy(&after, to, sizeof after);
        return __builtin_convertvector(after - before, Quad);
    }

    /// Writes each lane's group as four doubles.
    template <class PlaceOf>
    static void widen(const PlaceOf& placeOf, std::uint32_t writes, const Group& group) {
        std::array<Quad, lanes> quads;
        scatter([&](std::size_t lane) { return &quads[lane]; }, allLanes, group);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (((writes >> lane) & 1U) != 0) {
                const Doubles values = __builtin_convertvector(quads[lane], Doubles);
                std::memcpy(static_cast<void*>(placeOf(lane)), &values, sizeof values);
            }
        }
    }

private:
    using Doubles = double __attribute__((vector_size(32)));

    static void storeQuad(void* to, Quad quad) { std::memcpy(to, &quad, sizeof quad); }

    /// Eight lanes are two halves of four, and each half is transposed by itself.
    static Group transposed(const Group& rows) {
        const Vector low01 = pick<0, 4, 1, 5>(rows.first.x, rows.first.y);
        const Vector low23 = pick<0, 4, 1, 5>(rows.second.x, rows.second.y);
        const Vector high01 = pick<2, 6, 3, 7>(rows.first.x, rows.first.y);
        const Vector high23 = pick<2, 6, 3, 7>(rows.second.x, rows.second.y);
        return {{pick<0, 1, 4, 5>(low01, low23), pick<2, 3, 6, 7>(low01, low23)},
                {pick<0, 1, 4, 5>(high01, high23), pick<2, 3, 6, 7>(high01, high23)}};
    }

    /// In each half, picks from a (0 to 3) and b (4 to 7).
    template <int... picks> static Vector pick(Vector a, Vector b) {
        if constexpr (lanes == 4) {
            return __builtin_shufflevector(a, b, picks...);
        } else {
            return __builtin_shufflevector(a, b, (picks + (picks & 4))...,
                                           (picks + (picks & 4) + 4)...);
        }
    }
};

} // namespace fulcrum::detail
