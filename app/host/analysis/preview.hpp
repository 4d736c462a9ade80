// Where some bodies will go in the next seconds, found by running a copy of the world.
#pragma once

#include "host/run/timeline.hpp"
#include "platform/task.hpp"

namespace fulcrum::host {

struct Trail {
    struct Point {
        double time = 0;
        Vec2 centre{};
        Pose pose{};
    };

    BodyId body{};
    std::vector<Point> points{}; ///< the present first, and at most about 600
};

struct Forecast {
    struct Break {
        BreakEvent event{};
        Vec2 place{};
    };

    std::vector<Trail> trails{};
    std::vector<Break> breaks{}; ///< in order of time
};

/// It ends early if the plugin throws.
Forecast forecast(Playback future, std::span<const BodyId> bodies, double seconds);

/// Keeps a forecast up to date, off the caller's thread.
class Preview {
public:
    /// Call it each frame. It never waits. With no bodies there is no forecast.
    void update(const Timeline& timeline, const Simulation& simulation, std::vector<BodyId> bodies,
                double seconds);
    /// The last that was finished, which may be of a moment ago.
    [[nodiscard]] const Forecast& latest() const { return latest_; }
    [[nodiscard]] bool busy() const { return task_ != nullptr; }

private:
    struct Question {
        Timeline::Version version{};
        std::uint64_t step = 0;
        std::vector<BodyId> bodies{};
        double seconds = 0;
        friend bool operator==(const Question&, const Question&) = default;
    };

    Question asked_;
    Forecast latest_;
    std::unique_ptr<platform::Task<Forecast>> task_;
};

} // namespace fulcrum::host
