// Checks for records that are made from bytes which cannot be trusted.
#pragma once

#include <fulcrum/error.hpp>

#include <cstdint>
#include <vector>

namespace fulcrum::detail {

inline void requireSound(bool holds) {
    if (!holds) {
        throw Error("its records contradict each other");
    }
}

/// Indices below a count, each of which may be taken once.
class Claims {
public:
    explicit Claims(std::size_t count) : taken_(count) {}

    std::uint32_t take(std::uint32_t index) {
        requireSound(index < taken_.size() && !taken_[index]);
        taken_[index] = true;
        return index;
    }
    void takeAll(const std::vector<std::uint32_t>& indices) {
        for (const std::uint32_t index : indices) {
            take(index);
        }
    }

private:
    std::vector<bool> taken_;
};

} // namespace fulcrum::detail
