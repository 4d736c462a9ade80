// A thin wrapper over the compiler's vector extensions. `Width` names the vector type; each file of
// kernels passes a private one, so that code for one processor never stands in for another's.
#pragma once

#include "solver/kernels.hpp"

#include <cstring>

namespace fulcrum::detail {

template <class Width> struct Wide {
    using Vector = typename Width::Vector;
    using Quad = float __attribute__((vector_size(16)));
    static constexpr std::size_t lanes = sizeof(Vector) / sizeof(float);
    static constexpr std::uint32_t allLanes = (1U << lanes) - 1;

    struct Motions {
        Vector x;
        Vector y;
        Vector turn;
    };

    static Vector all(float value) { return value - Vector{}; }
    static Vector max(Vector a, Vector b) { return a > b ? a : b; }
    static Vector min(Vector a, Vector b) { return a < b ? a : b; }
    static Vector within(Vector a, Vector bound) { return max(min(a, bound), -bound); }

    static Vector load(const Lanes& from, std::size_t lane) {
        Vector value;
        std::memcpy(&value, &from[lane], sizeof value);
        return value;
    }
    static void store(Lanes& to, std::size_t lane, Vector value) {
        std::memcpy(&to[lane], &value, sizeof value);
    }

    /// Loads whole bodies and transposes them, which is quicker than a hardware gather.
    [[gnu::always_inline]] static Motions gather(const Motion* from, const std::uint32_t* slots) {
        const Vector b0 = loadBodies(from, slots);
        const Vector b1 = loadBodies(from, slots + 1);
        const Vector b2 = loadBodies(from, slots + 2);
        const Vector b3 = loadBodies(from, slots + 3);
        const Vector xy01 = zipLow(b0, b1);
        const Vector xy23 = zipLow(b2, b3);
        return {joinLow(xy01, xy23), joinHigh(xy01, xy23),
                joinLow(zipHigh(b0, b1), zipHigh(b2, b3))};
    }

    [[gnu::always_inline]] static void scatter(Motion* to, const std::uint32_t* slots,
                                               std::uint32_t writes, const Motions& motions) {
        const Vector xy01 = zipLow(motions.x, motions.y);
        const Vector xy23 = zipHigh(motions.x, motions.y);
        const Vector turn01 = zipLow(motions.turn, Vector{});
        const Vector turn23 = zipHigh(motions.turn, Vector{});
        const auto storeAll = [&](std::uint32_t mask) __attribute__((always_inline)) {
            storeBodies(to, slots, mask, joinLow(xy01, turn01));
            storeBodies(to, slots + 1, mask >> 1U, joinHigh(xy01, turn01));
            storeBodies(to, slots + 2, mask >> 2U, joinLow(xy23, turn23));
            storeBodies(to, slots + 3, mask >> 3U, joinHigh(xy23, turn23));
        };
        if ((writes & allLanes) == allLanes) {
            storeAll(allLanes);
        } else {
            storeAll(writes);
        }
    }

private:
    static Quad loadQuad(const Motion& from) {
        Quad quad;
        std::memcpy(&quad, &from, sizeof quad);
        return quad;
    }
    static void storeQuad(Motion& to, Quad quad) {
        std::memcpy(static_cast<void*>(&to), &quad, sizeof quad);
    }

    // Eight lanes are two halves of four, and each half is transposed by itself.

    static Vector loadBodies(const Motion* from, const std::uint32_t* slots) {
        if constexpr (lanes == 4) {
            return loadQuad(from[slots[0]]);
        } else {
            return __builtin_shufflevector(loadQuad(from[slots[0]]), loadQuad(from[slots[4]]), 0, 1,
                                           2, 3, 4, 5, 6, 7);
        }
    }

    [[gnu::always_inline]] static void storeBodies(Motion* to, const std::uint32_t* slots,
                                                   std::uint32_t writes, Vector bodies) {
        if ((writes & 1U) != 0) {
            storeQuad(to[slots[0]], __builtin_shufflevector(bodies, bodies, 0, 1, 2, 3));
        }
        if constexpr (lanes == 8) {
            if ((writes & 16U) != 0) {
                storeQuad(to[slots[4]], __builtin_shufflevector(bodies, bodies, 4, 5, 6, 7));
            }
        }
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
    static Vector zipLow(Vector a, Vector b) { return pick<0, 4, 1, 5>(a, b); }
    static Vector zipHigh(Vector a, Vector b) { return pick<2, 6, 3, 7>(a, b); }
    static Vector joinLow(Vector a, Vector b) { return pick<0, 1, 4, 5>(a, b); }
    static Vector joinHigh(Vector a, Vector b) { return pick<2, 3, 6, 7>(a, b); }
};

} // namespace fulcrum::detail
