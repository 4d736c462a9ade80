// Serial work on scattered records spends most of its time waiting for them, unless it asks early.
#pragma once

#include <cstddef>
#include <span>

namespace fulcrum::detail {

/// Asks for the cache line at a place.
inline void fetchLine(const void* place) {
    __builtin_prefetch(place);
    asm volatile(""); // or GCC drops each call of a function that only prefetches
}

/// Calls work(item) for each. Well before that it calls first(item), to prefetch records, and then
/// second(item), to prefetch what those point to.
template <class Item, class First, class Second, class Work>
void eachFetched(std::span<const Item> items, const First& first, const Second& second,
                 const Work& work) {
    constexpr std::size_t lead = 4;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i + 2 * lead < items.size()) {
            first(items[i + 2 * lead]);
        }
        if (i + lead < items.size()) {
            second(items[i + lead]);
        }
        work(items[i]);
    }
}

} // namespace fulcrum::detail
