// Counts what is taken from the C library's heap, which is the same for every engine.
#pragma once

#include <atomic>
#include <cstdint>

namespace fulcrum::bench {

struct HeapAccount {
    std::atomic<std::int64_t> bytes{0};
    std::atomic<std::int64_t> peak{0};
    std::atomic<std::int64_t> allocations{0};
};

/// While it lives, all that any thread allocates or frees goes to one account.
class ChargeTo {
public:
    explicit ChargeTo(HeapAccount& account);
    ChargeTo(const ChargeTo&) = delete;
    ChargeTo& operator=(const ChargeTo&) = delete;
    ~ChargeTo();
};

} // namespace fulcrum::bench
