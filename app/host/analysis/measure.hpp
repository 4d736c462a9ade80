// One number from a trace.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace fulcrum::host {

struct Sample {
    double time = 0;
    double value = 0;
};

struct Measure {
    enum class Unit : std::uint8_t { Same, PerSecond, Seconds, None };

    std::string_view name{};
    /// NaN where the trace has no such thing, such as the period of a ramp.
    double (*of)(std::span<const Sample> trace) = nullptr;
    Unit unit = Unit::Same;

    /// Of its result, given the trace's.
    [[nodiscard]] std::string unitFor(const std::string& traced) const;
};

struct Metric {
    Measure measure{};
    std::string path{};

    [[nodiscard]] std::string text() const { return std::string(measure.name) + ':' + path; }
};

std::vector<std::string> pathsOf(std::span<const Metric> metrics);

/// Throws Error, with the names that there are, for any other. Samples that are NaN must be left
/// out of the trace.
Measure findMeasure(std::string_view name);
std::span<const Measure> allMeasures();

/// What is worth saying of a trace. Each is NaN where it would mean nothing.
struct Summary {
    Sample peak{};        ///< the one farthest from 0
    double period = 0;    ///< if it swings
    double overshoot = 0; ///< if it has settled at a new level, as a share of the way there
};

Summary summaryOf(std::span<const Sample> trace);

} // namespace fulcrum::host
