// A program's own malloc takes the place of glibc's in every library, and operator new calls it.
#include "heap.hpp"

#include <cerrno>
#include <cstdlib>

#include <malloc.h>

namespace fulcrum::bench {
namespace {

std::atomic<HeapAccount*> charged{nullptr};

void* taken(void* block) {
    if (HeapAccount* account = charged; account != nullptr && block != nullptr) {
        ++account->allocations;
        const auto now = account->bytes += static_cast<std::int64_t>(malloc_usable_size(block));
        auto peak = account->peak.load();
        while (now > peak && !account->peak.compare_exchange_weak(peak, now)) {
        }
    }
    return block;
}

void* returned(void* block) {
    if (HeapAccount* account = charged) {
        account->bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
    }
    return block;
}

} // namespace

ChargeTo::ChargeTo(HeapAccount& account) { charged = &account; }
ChargeTo::~ChargeTo() { charged = nullptr; }

} // namespace fulcrum::bench

using fulcrum::bench::returned;
using fulcrum::bench::taken;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" {

void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void __libc_free(void*);

void* malloc(std::size_t size) noexcept { return taken(__libc_malloc(size)); }
void* calloc(std::size_t count, std::size_t size) noexcept {
    return taken(__libc_calloc(count, size));
}
void* realloc(void* block, std::size_t size) noexcept {
    return taken(__libc_realloc(returned(block), size));
}
void* memalign(std::size_t alignment, std::size_t size) noexcept {
    return taken(__libc_memalign(alignment, size));
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return memalign(alignment, size);
}
int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
    *block = memalign(alignment, size);
    return *block != nullptr ? 0 : ENOMEM;
}
void free(void* block) noexcept { __libc_free(returned(block)); }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
