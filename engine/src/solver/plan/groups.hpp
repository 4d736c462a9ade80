// Values sorted into numbered groups, each in the order in which they came.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace fulcrum::detail {

class Groups {
public:
    void clear() { entries_.clear(); }
    void add(std::uint32_t group, std::uint32_t value) { entries_.push_back({group, value}); }

    void sort(std::size_t groupCount) {
        starts_.assign(groupCount + 2, 0);
        for (const Entry& entry : entries_) {
            ++starts_[entry.group + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        values_.resize(entries_.size());
        for (const Entry& entry : entries_) {
            values_[starts_[entry.group + 1]++] = entry.value;
        }
    }

    std::span<std::uint32_t> operator[](std::size_t group) {
        return {values_.data() + starts_[group], starts_[group + 1] - starts_[group]};
    }

    std::span<std::uint32_t> all() { return values_; }

private:
    struct Entry {
        std::uint32_t group = 0;
        std::uint32_t value = 0;
    };

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> values_;
};

} // namespace fulcrum::detail
