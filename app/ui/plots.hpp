#pragma once

#include "host/session.hpp"

#include <deque>

namespace fulcrum::ui {

/// The recent history of some numbers, a sample for each step, in SI.
class Plots {
public:
    static constexpr std::size_t mostSeries = 4;
    static constexpr std::size_t mostSamples = 36'000;

    struct Series {
        Path path{};
        std::string name{};
        Field field{};
        std::deque<double> values{}; ///< one for each time; NaN before it was added
    };

    [[nodiscard]] std::span<const Series> series() const { return series_; }
    [[nodiscard]] const std::deque<double>& times() const { return times_; }
    [[nodiscard]] bool shows(const Path& path) const;

    /// Adds it, or removes it if it is there. The oldest makes way when they are too many.
    void toggle(const host::Session& session, const Path& path);
    /// Notes the present values. When time has gone back, what came later is dropped.
    void sample(const host::Session& session);
    /// In the form that `fulcrum run` prints.
    [[nodiscard]] std::string csv() const;

private:
    std::vector<Series> series_;
    std::deque<double> times_;
};

} // namespace fulcrum::ui
