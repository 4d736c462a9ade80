#include "host/measure.hpp"

#include <fulcrum/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

namespace fulcrum::host {
namespace measures {
namespace {

using Trace = std::span<const Sample>;

constexpr double none = std::numeric_limits<double>::quiet_NaN();

double min(Trace trace) { return std::ranges::min(trace, {}, &Sample::value).value; }
double max(Trace trace) { return std::ranges::max(trace, {}, &Sample::value).value; }
double last(Trace trace) { return trace.back().value; }
double peak(Trace trace) { return std::max(max(trace), -min(trace)); }
double range(Trace trace) { return max(trace) - min(trace); }

double meanPower(Trace trace, int power) {
    double sum = 0;
    for (const Sample& sample : trace) {
        sum += std::pow(sample.value, power);
    }
    return sum / static_cast<double>(trace.size());
}

double mean(Trace trace) { return meanPower(trace, 1); }
double rms(Trace trace) { return std::sqrt(meanPower(trace, 2)); }

double slope(Trace trace) {
    const double time = trace.back().time - trace.front().time;
    return time > 0 ? (last(trace) - trace.front().value) / time : none;
}

/// The mean time between upward crossings of the mean, which a dying swing goes on crossing. A
/// crossing counts once the trace has been clearly below, so that noise at rest does not.
double period(Trace trace) {
    const double level = mean(trace);
    const double margin = 0.01 * range(trace);
    double first = 0;
    double latest = 0;
    int count = 0;
    bool armed = false;
    for (std::size_t i = 1; i < trace.size(); ++i) {
        const Sample& a = trace[i - 1];
        const Sample& b = trace[i];
        armed = armed || a.value < level - margin;
        if (armed && b.value >= level) {
            latest = std::lerp(a.time, b.time, (level - a.value) / (b.value - a.value));
            first = count++ == 0 ? latest : first;
            armed = false;
        }
    }
    return count > 1 ? (latest - first) / (count - 1) : none;
}

/// How far it went past its final value, as a share of the way there.
double overshoot(Trace trace) {
    const double way = last(trace) - trace.front().value;
    return way == 0 ? none : ((way > 0 ? max(trace) : min(trace)) - last(trace)) / way;
}

/// The time at which it is first other than 0.
double firstTime(Trace trace) {
    const auto found = std::ranges::find_if(trace, [](Sample each) { return each.value != 0; });
    return found == trace.end() ? none : found->time;
}

template <double (*Of)(Trace)> double unlessEmpty(Trace trace) {
    return trace.empty() ? none : Of(trace);
}

constexpr std::array<Measure, 11> all{{
    {"min", unlessEmpty<min>},
    {"max", unlessEmpty<max>},
    {"mean", unlessEmpty<mean>},
    {"final", unlessEmpty<last>},
    {"peak", unlessEmpty<peak>},
    {"range", unlessEmpty<range>},
    {"rms", unlessEmpty<rms>},
    {"slope", unlessEmpty<slope>},
    {"period", unlessEmpty<period>},
    {"overshoot", unlessEmpty<overshoot>},
    {"first", firstTime},
}};

} // namespace
} // namespace measures

std::span<const Measure> allMeasures() { return measures::all; }

Summary summaryOf(std::span<const Sample> trace) {
    using namespace measures;
    if (trace.empty()) {
        return {{none, none}, none, none};
    }
    const Sample top =
        std::ranges::max(trace, {}, [](Sample each) { return std::abs(each.value); });
    const double spread = range(trace);
    if (spread < 1e-9 + 1e-6 * std::abs(top.value)) {
        return {top, none, none}; // only rounding moves it
    }
    const double way = std::abs(last(trace) - trace.front().value);
    const bool settled = trace.size() >= 10 && way > 0.1 * spread &&
                         range(trace.last(trace.size() / 5)) < 0.05 * way;
    return {top, period(trace), settled ? overshoot(trace) : none};
}

Measure findMeasure(std::string_view name) {
    std::string names;
    for (const Measure& measure : measures::all) {
        if (measure.name == name) {
            return measure;
        }
        names += fmt::format("{}{}", names.empty() ? "" : ", ", measure.name);
    }
    throw Error(fmt::format("there is no measure \"{}\"; there are {}", name, names));
}

} // namespace fulcrum::host
