#include "solver/plan/contact_order.hpp"

namespace fulcrum::detail {

// A bucket sort on the older part. Changes of one pair stay in the order in which they were made.
void ContactOrder::sortChanges(std::span<const SolidPair> changes) {
    const auto [first, last] = std::ranges::minmax(changes, {}, &SolidPair::key);
    const auto shift = std::bit_width((last.key - first.key) / (2 * changes.size()));
    buckets_.clear();
    for (std::uint32_t i = 0; i < changes.size(); ++i) {
        buckets_.add(static_cast<std::uint32_t>((changes[i].key - first.key) >> shift), i);
    }
    buckets_.sort(2 * changes.size());
    const std::span<std::uint32_t> order = buckets_.all();
    const auto rankOf = [&](std::uint32_t i) { return std::pair(changes[i].key, i); };
    for (std::size_t at = 1; at < order.size(); ++at) {
        if (changes[order[at]].key < changes[order[at - 1]].key) {
            std::ranges::sort(buckets_[(changes[order[at]].key - first.key) >> shift], {}, rankOf);
        }
    }
}

void ContactOrder::update(State& state) {
    const std::span<const SolidPair> changes = state.solidChanges;
    if (changes.empty()) {
        return;
    }
    sortChanges(changes);
    const std::vector<SolidPair>& old = state.solidPairs;
    merged_.resize(old.size() + changes.size());
    SolidPair* out = merged_.data();
    auto kept = old.begin();
    for (const std::uint32_t i : buckets_.all()) {
        const SolidPair& change = changes[i];
        for (; kept != old.end() && kept->key <= change.key; ++kept) {
            *out++ = *kept;
        }
        out -= out != merged_.data() && out[-1].key == change.key ? 1 : 0;
        *out = change;
        out += change.edge.id != none ? 1 : 0;
    }
    merged_.resize(static_cast<std::size_t>(std::copy(kept, old.end(), out) - merged_.data()));
    state.solidPairs.swap(merged_);
    state.solidChanges.clear();
}

} // namespace fulcrum::detail
