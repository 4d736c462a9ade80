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

} // namespace fulcrum::host
