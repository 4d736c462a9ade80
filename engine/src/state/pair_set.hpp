// Pairs of parts, which may repeat. One flat array, so a snapshot copies it at once.
#pragma once

#include "base/prefetch.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace fulcrum::detail {

class PairSet {
public:
    /// Never 0, since a part does not pair with itself.
    static std::uint64_t key(std::uint32_t a, std::uint32_t b) {
        return (std::uint64_t{std::min(a, b)} << 32U) | std::max(a, b);
    }

    [[nodiscard]] bool contains(std::uint64_t key) const { return slots_[find(key)] == key; }
    void prefetch(std::uint64_t key) const { fetchLine(&slots_[home(key)]); }
    [[nodiscard]] std::size_t memoryUse() const { return slots_.size() * sizeof(std::uint64_t); }

    void insert(std::uint64_t key) {
        if (2 * ++count_ > slots_.size()) {
            std::vector<std::uint64_t> old(2 * slots_.size());
            old.swap(slots_);
            for (const std::uint64_t kept : old) {
                if (kept != 0) {
                    slots_[vacancy(kept)] = kept;
                }
            }
        }
        slots_[vacancy(key)] = key;
    }

    /// Keys further along the run move back into the hole, so searches need no tombstones.
    void erase(std::uint64_t key) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t hole = find(key);
        for (std::size_t at = (hole + 1) & mask; slots_[at] != 0; at = (at + 1) & mask) {
            if (((at - home(slots_[at])) & mask) >= ((at - hole) & mask)) {
                slots_[hole] = slots_[at];
                hole = at;
            }
        }
        slots_[hole] = 0;
        --count_;
    }

private:
    [[nodiscard]] std::size_t home(std::uint64_t key) const {
        const std::uint64_t mixed = (key ^ (key >> 29U)) * 0x9E3779B97F4A7C15ULL;
        return (mixed >> 32U) & (slots_.size() - 1);
    }

    /// Where the key is, or the empty slot where it would go.
    [[nodiscard]] std::size_t find(std::uint64_t key) const {
        std::size_t at = home(key);
        while (slots_[at] != 0 && slots_[at] != key) {
            at = (at + 1) & (slots_.size() - 1);
        }
        return at;
    }

    [[nodiscard]] std::size_t vacancy(std::uint64_t key) const {
        std::size_t at = home(key);
        while (slots_[at] != 0) {
            at = (at + 1) & (slots_.size() - 1);
        }
        return at;
    }

    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(16);
    std::size_t count_ = 0;
};

} // namespace fulcrum::detail
