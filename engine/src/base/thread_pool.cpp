#include "base/thread_pool.hpp"

namespace fulcrum::detail {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool hasThreads = false;
#else
constexpr bool hasThreads = true;
#endif

/// Spins at first, then offers the core to others.
void idle(unsigned& spins) {
    if (++spins > 2000) {
        std::this_thread::yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

} // namespace

ThreadPool::~ThreadPool() { join(); }

void ThreadPool::rouse(unsigned threads) {
    if (threads < 2 || !hasThreads) {
        return;
    }
    if (helpers_.size() != threads - 1) {
        join();
        for (unsigned i = 1; i < threads; ++i) {
            helpers_.emplace_back([this, i] { serve(i % 2 == 1); });
        }
    }
    announce(Mode::Working);
}

void ThreadPool::announce(Mode mode) {
    {
        const std::scoped_lock lock(resting_);
        mode_.store(mode);
    }
    roused_.notify_all();
}

void ThreadPool::rest() { mode_.store(Mode::Resting); }

void ThreadPool::join() {
    announce(Mode::Ending);
    for (std::thread& helper : helpers_) {
        helper.join();
    }
    helpers_.clear();
    mode_.store(Mode::Resting);
}

void ThreadPool::share(std::uint32_t blocks) {
    done_.store(0, std::memory_order_relaxed);
    open_.store(blocks, std::memory_order_release);
    const std::uint32_t others = blocks - claimAll(false);
    for (unsigned spins = 0; done_.load(std::memory_order_acquire) != others;) {
        idle(spins);
    }
}

// Threads work from opposite ends, so each meets much the same bodies in every stage.
std::uint32_t ThreadPool::claimAll(bool fromBack) {
    std::uint32_t claimed = 0;
    std::uint64_t open = open_.load(std::memory_order_relaxed);
    while ((open >> 32U) < (open & 0xFFFFFFFFU)) {
        const std::uint64_t left = fromBack ? open - 1 : open + (std::uint64_t{1} << 32U);
        if (open_.compare_exchange_weak(open, left, std::memory_order_acquire)) {
            call_(context_, fromBack ? left & 0xFFFFFFFFU : open >> 32U);
            ++claimed;
            open = open_.load(std::memory_order_relaxed);
        }
    }
    return claimed;
}

void ThreadPool::serve(bool fromBack) {
    unsigned spins = 0;
    for (Mode mode = mode_.load(); mode != Mode::Ending; mode = mode_.load()) {
        if (const std::uint32_t claimed = claimAll(fromBack); claimed > 0) {
            done_.fetch_add(claimed, std::memory_order_release);
            spins = 0;
        } else if (mode == Mode::Resting && spins > 2000) {
            std::unique_lock lock(resting_);
            roused_.wait(lock, [this] { return mode_.load() != Mode::Resting; });
            spins = 0;
        } else {
            idle(spins);
        }
    }
}

} // namespace fulcrum::detail
