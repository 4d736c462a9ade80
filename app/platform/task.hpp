// Work that goes on beside the window: on a thread of its own, or else in turns between frames,
// since a page from a plain file server can have no threads.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <vector>

namespace fulcrum::platform {

/// One call of a task's work. On a thread there is only one, and it has no end.
struct Turn {
    using Clock = std::chrono::steady_clock;

    const std::atomic<bool>* stop = nullptr;
    std::optional<Clock::time_point> end{};

    /// The work is to return what it has so far.
    [[nodiscard]] bool stopped() const { return stop != nullptr && *stop; }
    /// The work is to return nothing, and go on from there when it is called again.
    [[nodiscard]] bool over() const { return end && !stopped() && Clock::now() >= *end; }
};

/// While one exists, the tasks that its thread starts have no thread. It must outlive them.
class Turns {
public:
    using Work = std::function<void(Turn::Clock::time_point end)>;

    Turns();
    Turns(const Turns&) = delete;
    Turns& operator=(const Turns&) = delete;
    ~Turns();

    /// May be null.
    static Turns* current();
    /// Shares the time among the tasks that are not done.
    void give(Turn::Clock::duration time);

    void add(const Work& work) { waiting_.push_back(&work); }
    void remove(const Work& work) { std::erase(waiting_, &work); }

private:
    std::vector<const Work*> waiting_;
};

/// Destroying it asks the work to stop, and waits for that.
template <class Result> class Task {
public:
    /// `work` takes a Turn, and returns a Result or an optional one.
    template <class Work> explicit Task(Work work) {
        if (turns_ == nullptr) {
            result_ =
                std::async(std::launch::async, [call = std::move(work), stop = &stop_]() mutable {
                    return std::optional<Result>(call(Turn{stop})).value();
                });
            return;
        }
        work_ = [call = std::make_shared<Work>(std::move(work))](const Turn& turn) {
            return std::optional<Result>((*call)(turn));
        };
        result_ = promise_.get_future();
        turns_->add(turn_);
    }
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { stop(); }

    [[nodiscard]] bool done() const {
        return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// For work whose input is out of date. It first gets a moment, so that something shows
    /// while the input goes on changing.
    void supersede() {
        if (Turn::Clock::now() - began_ > std::chrono::milliseconds(120)) {
            stop_ = true;
        }
    }
    /// Asks it to stop, and waits for that.
    void stop() {
        stop_ = true;
        takeTurn({});
        if (result_.valid()) {
            result_.wait();
        }
    }
    /// Waits for it. Call it once.
    Result take() {
        takeTurn({});
        return result_.get();
    }

private:
    void takeTurn(std::optional<Turn::Clock::time_point> end) {
        if (!work_) {
            return;
        }
        try {
            std::optional<Result> result = work_({&stop_, end});
            if (!result) {
                return;
            }
            promise_.set_value(std::move(*result));
        } catch (...) {
            promise_.set_exception(std::current_exception());
        }
        work_ = nullptr;
        turns_->remove(turn_);
    }

    Turn::Clock::time_point began_ = Turn::Clock::now();
    std::atomic<bool> stop_ = false;
    std::future<Result> result_;

    // In place of a thread.
    Turns* turns_ = Turns::current();
    Turns::Work turn_ = [this](Turn::Clock::time_point end) { takeTurn(end); };
    std::function<std::optional<Result>(const Turn&)> work_;
    std::promise<Result> promise_;
};

/// The result of a task that has none.
struct Done {};

} // namespace fulcrum::platform
