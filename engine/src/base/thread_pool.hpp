// Threads that spin during a step and claim blocks of work. The caller can finish every stage
// alone, so a thread that loses its core holds up one block at most.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace fulcrum::detail {

class ThreadPool {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool(ThreadPool&&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ThreadPool& operator=(ThreadPool&&) = delete;
    ~ThreadPool();

    /// Rouses threads - 1 helpers until rest(), and starts them if need be.
    void rouse(unsigned threads);
    void rest();
    /// Whether there are helpers at work.
    [[nodiscard]] bool shared() const {
        return mode_.load(std::memory_order_relaxed) == Mode::Working;
    }

    /// Calls work(begin, end) on blocks of `grain` that cover 0 to count. It must not throw.
    template <class Work> void forBlocks(std::size_t count, std::size_t grain, const Work& work) {
        const std::size_t blocks = (count + grain - 1) / grain;
        const auto block = [&](std::size_t i) {
            work(i * grain, std::min(count, (i + 1) * grain));
        };
        if (blocks < 2 || !shared()) {
            for (std::size_t i = 0; i < blocks; ++i) {
                block(i);
            }
            return;
        }
        context_ = &block;
        call_ = [](const void* context, std::size_t i) {
            (*static_cast<decltype(&block)>(context))(i);
        };
        share(static_cast<std::uint32_t>(blocks));
    }

    template <class Work> void forEach(std::size_t count, std::size_t grain, const Work& work) {
        forBlocks(count, grain, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                work(i);
            }
        });
    }

    /// For two serial jobs that share nothing which either writes.
    template <class First, class Second> void both(const First& first, const Second& second) {
        forEach(2, 1, [&](std::size_t i) { i == 0 ? first() : second(); });
    }

private:
    enum class Mode : std::uint8_t { Resting, Working, Ending };

    void share(std::uint32_t blocks);
    std::uint32_t claimAll(bool fromBack);
    void serve(bool fromBack);
    void join();
    void announce(Mode mode);

    /// The first unclaimed block in the high half, and the end of them in the low.
    alignas(64) std::atomic<std::uint64_t> open_{0};
    const void* context_ = nullptr;
    void (*call_)(const void*, std::size_t) = nullptr;
    alignas(64) std::atomic<std::uint32_t> done_{0};
    alignas(64) std::atomic<Mode> mode_{Mode::Resting};
    /// For a resting helper to wait on. atomic::wait can miss its call under MinGW.
    std::mutex resting_;
    std::condition_variable roused_;
    std::vector<std::thread> helpers_;
};

} // namespace fulcrum::detail
