#pragma once

#include <chrono>
#include <future>
#include <stop_token>

namespace fulcrum::host {

/// Work on a thread of its own. Destroying it asks the work to stop, and waits for that.
template <class Result> class Task {
public:
    /// `work` takes a std::stop_token. Asked to stop, it returns what it has so far.
    template <class Work>
    explicit Task(Work work)
        : result_(std::async(std::launch::async, std::move(work), stop_.get_token())) {}
    ~Task() { stop_.request_stop(); }

    [[nodiscard]] bool done() const {
        return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// For work whose input is out of date. It first gets a moment, so that something shows
    /// while the input goes on changing.
    void supersede() {
        if (Clock::now() - began_ > std::chrono::milliseconds(120)) {
            stop_.request_stop();
        }
    }
    /// Asks it to stop, and waits for that.
    void stop() {
        stop_.request_stop();
        result_.wait();
    }
    /// Waits for it. Call it once.
    Result take() { return result_.get(); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point began_ = Clock::now();
    std::stop_source stop_;
    std::future<Result> result_;
};

} // namespace fulcrum::host
