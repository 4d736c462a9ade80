// The four bytes that end a pair's eighth group, as they arrive in a lane.
#pragma once

#include "kernels/wide.hpp"

namespace fulcrum::detail {

template <class Width> struct PairFlags {
    using W = Wide<Width>;
    using Mask = typename W::Mask;

    static_assert(std::endian::native == std::endian::little);
    static_assert(offsetof(Pair, pointCount) == 8 * 16 - 4 && offsetof(Pair, route) == 8 * 16 - 1);

    explicit PairFlags(const typename W::Group& status) : bits(W::bitsIn(status.second.y)) {}

    [[nodiscard]] Mask pointCount() const { return bits & 0xFF; }
    [[nodiscard]] Mask touching() const { return (bits & 0xFF00) != 0; }
    [[nodiscard]] Mask justHit() const { return (bits & 0xFF0000) != 0; }
    [[nodiscard]] Mask takes(Route route) const { return (bits >> 24) == static_cast<int>(route); }
    [[nodiscard]] typename W::Vector withPointCount(Mask count) const {
        return W::withBits((bits & ~0xFF) | count);
    }

    Mask bits;
};

} // namespace fulcrum::detail
