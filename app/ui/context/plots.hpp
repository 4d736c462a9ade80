#pragma once

#include "host/analysis/traces.hpp"
#include "host/run/player.hpp"

namespace fulcrum::ui {

/// The numbers that the user has asked to see, over time or against each other.
class Plots {
public:
    static constexpr std::size_t mostPlots = 4;
    static constexpr std::size_t mostCurves = 6; ///< in one

    struct Series {
        Path path{};
        std::string name{};
        Field field{}; ///< the whole vector's, if the path is a component

        [[nodiscard]] Display display(Units units, const WorldDef& world) const;
    };

    [[nodiscard]] const std::vector<host::Plot>& all() const { return plots_; }
    /// The place among the series of a path that some plot has.
    [[nodiscard]] std::size_t indexOf(const Path& path) const;
    /// Each path that they have, once.
    [[nodiscard]] std::span<const Series> series() const { return series_; }
    /// One for each series.
    [[nodiscard]] const host::Traces& traces() const { return traces_; }
    [[nodiscard]] bool shows(const Path& path) const;
    /// Grows each time that a series is added.
    [[nodiscard]] std::uint64_t additions() const { return additions_; }

    /// Replaces them. The oldest make way when they are too many.
    void show(const host::Player& player, std::vector<host::Plot> plots);
    /// Gives it a plot of its own, or takes it out of those that it is in.
    void toggle(const host::Player& player, const Path& path);
    /// Notes the present values. Call it after each step.
    void sample(const host::Player& player);
    /// Call it each frame, for what is replayed on another thread.
    void update(const host::Player& player);
    /// Waits until the whole run is there.
    void finish(const host::Player& player);
    /// In the form that `fulcrum run` prints. A pinned run adds columns, with its own times.
    [[nodiscard]] std::string csv(const host::Traces* pinned = nullptr) const;

private:
    void followNames(const host::Player& player);

    std::vector<host::Plot> plots_;
    std::vector<Series> series_;
    host::Traces traces_;
    std::uint64_t additions_ = 0;
    std::uint64_t run_ = 0;
    std::uint64_t revision_ = 0;
};

/// The series' path in another world, in which its name may stand for another handle.
Path pathIn(const host::Simulation& simulation, const Plots::Series& series);

} // namespace fulcrum::ui
