#include "host/analysis/measure.hpp"

#include <fulcrum/error.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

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
        sum += power == 1 ? sample.value : sample.value * sample.value;
    }
    return sum / static_cast<double>(trace.size());
}

double mean(Trace trace) { return meanPower(trace, 1); }
double rms(Trace trace) { return std::sqrt(meanPower(trace, 2)); }

double slope(Trace trace) {
    const double time = trace.back().time - trace.front().time;
    return time > 0 ? (last(trace) - trace.front().value) / time : none;
}

/// The top of the parabola through a sample and its neighbours, where that is near it.
double timeOfTurn(Trace trace, std::size_t at) {
    const double before = trace[at - 1].value - trace[at].value;
    const double after = trace[at + 1].value - trace[at].value;
    const double shift = before + after == 0 ? 0 : (before - after) / (2 * (before + after));
    return trace[at].time + shift * (trace[at + 1].time - trace[at - 1].time) / 2;
}

/// When it turns, at crests and troughs by turns. A turn counts if the trace comes to it, and
/// goes back from it, by more than `margin`.
std::vector<double> turnTimes(Trace trace, double margin) {
    std::vector<double> times;
    std::size_t high = 0;
    std::size_t low = 0;
    int heading = 0;
    for (std::size_t i = 1; i < trace.size(); ++i) {
        high = trace[i].value > trace[high].value ? i : high;
        low = trace[i].value < trace[low].value ? i : low;
        const bool falls = heading >= 0 && trace[i].value < trace[high].value - margin;
        const bool rises = heading <= 0 && trace[i].value > trace[low].value + margin;
        if (falls || rises) {
            if (heading != 0) {
                times.push_back(timeOfTurn(trace, falls ? high : low));
            }
            heading = falls ? -1 : 1;
            high = low = i;
        }
    }
    return times;
}

/// From each crest and trough to the next of its kind, which for a dying swing is exact whatever
/// its level. Most of them must agree to a tenth, and it is the mean of those.
double periodAbove(Trace trace, double margin) {
    const std::vector<double> turns = turnTimes(trace, margin);
    std::vector<double> cycles;
    for (std::size_t i = 2; i < turns.size(); ++i) {
        cycles.push_back(turns[i] - turns[i - 2]);
    }
    if (cycles.empty()) {
        return none;
    }
    std::ranges::sort(cycles);
    const double median = cycles[cycles.size() / 2];
    const std::size_t odd =
        std::erase_if(cycles, [&](double each) { return std::abs(each - median) > 0.1 * median; });
    return odd < cycles.size() ? std::accumulate(cycles.begin(), cycles.end(), 0.0) /
                                     static_cast<double>(cycles.size())
                               : none;
}

/// Of its large swings, so that a ripple on them does not count, or else of its small ones.
double period(Trace trace) {
    const double large = periodAbove(trace, 0.15 * range(trace));
    return std::isnan(large) ? periodAbove(trace, 0.01 * range(trace)) : large;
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

/// When it last comes within 2% of its range from its final value.
double settle(Trace trace) {
    const double band = 0.02 * range(trace);
    for (std::size_t i = trace.size() - 1; i-- > 0;) {
        const double away = trace[i].value - last(trace);
        if (std::abs(away) > band) {
            const double share =
                (away - std::copysign(band, away)) / (trace[i].value - trace[i + 1].value);
            return std::lerp(trace[i].time, trace[i + 1].time, share);
        }
    }
    return trace.front().time;
}

template <double (*Of)(Trace)> double unlessEmpty(Trace trace) {
    return trace.empty() ? none : Of(trace);
}

constexpr auto all = std::to_array<Measure>({
    {"min", unlessEmpty<min>},
    {"max", unlessEmpty<max>},
    {"mean", unlessEmpty<mean>},
    {"final", unlessEmpty<last>},
    {"peak", unlessEmpty<peak>},
    {"range", unlessEmpty<range>},
    {"rms", unlessEmpty<rms>},
    {"slope", unlessEmpty<slope>, Measure::Unit::PerSecond},
    {"period", unlessEmpty<period>, Measure::Unit::Seconds},
    {"overshoot", unlessEmpty<overshoot>, Measure::Unit::None},
    {"first", firstTime, Measure::Unit::Seconds},
    {"settle", unlessEmpty<settle>, Measure::Unit::Seconds},
});

} // namespace
} // namespace measures

std::string Measure::unitFor(const std::string& traced) const {
    if (unit != Unit::PerSecond) {
        return unit == Unit::Same ? traced : unit == Unit::Seconds ? "s" : "";
    }
    if (traced == "J") {
        return "W";
    }
    return traced.ends_with("/s") ? traced + "²" : (traced.empty() ? "1" : traced) + "/s";
}

std::vector<std::string> pathsOf(std::span<const Metric> metrics) {
    std::vector<std::string> paths;
    std::ranges::transform(metrics, std::back_inserter(paths), &Metric::path);
    return paths;
}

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
    for (const Measure& measure : measures::all) {
        if (measure.name == name) {
            return measure;
        }
    }
    throw Error(fmt::format("there is no measure \"{}\"; there are {}", name,
                            schema::joined(measures::all, std::mem_fn(&Measure::name))));
}

} // namespace fulcrum::host
