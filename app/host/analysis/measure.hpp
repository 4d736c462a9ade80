// One number from a trace.
#pragma once

#include <span>
#include <string_view>

namespace fulcrum::host {

struct Sample {
    double time = 0;
    double value = 0;
};

struct Measure {
    std::string_view name{};
    /// NaN where the trace has no such thing, such as the period of a ramp.
    double (*of)(std::span<const Sample> trace) = nullptr;
};

/// min, max, mean, final, peak, range, rms, slope, period, overshoot or first. Throws Error for
/// another name. Samples that are NaN must be left out of the trace.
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
