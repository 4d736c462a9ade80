#include "host/analysis/measure.hpp"

#include <fulcrum/math.hpp>

#include <catch2/catch.hpp>

namespace fulcrum::testing {

TEST_CASE("measures of a short trace", "[measure]") {
    const std::vector<host::Sample> trace{{0, 0}, {1, -4}, {2, 3}, {3, 2}};
    const auto [name, expected] = GENERATE(table<const char*, double>({{"min", -4},
                                                                       {"max", 3},
                                                                       {"mean", 0.25},
                                                                       {"final", 2},
                                                                       {"peak", 4},
                                                                       {"range", 7},
                                                                       {"rms", std::sqrt(29) / 2},
                                                                       {"slope", 2.0 / 3},
                                                                       {"overshoot", 0.5},
                                                                       {"first", 1}}));
    CAPTURE(name);
    CHECK(host::findMeasure(name).of(trace) == Approx(expected));
    CHECK(std::isnan(host::findMeasure(name).of({})));
}

TEST_CASE("the period of a dying swing, and of a ramp", "[measure]") {
    std::vector<host::Sample> swing;
    std::vector<host::Sample> ramp;
    for (int i = 0; i < 600; ++i) {
        const double time = i / 60.0;
        swing.push_back({time, 5 + std::exp(-0.5 * time) * std::cos(2 * pi * time / 0.8)});
        ramp.push_back({time, time});
    }
    CHECK(host::findMeasure("period").of(swing) == Approx(0.8).epsilon(0.005));
    CHECK(std::isnan(host::findMeasure("period").of(ramp)));
}

} // namespace fulcrum::testing
