// Apart from case.cpp, which the benchmarks link without Catch2.
#include "case.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::acceptance {

void check(const Case& test, Execution execution) {
    INFO(test.name);
    checkTrace(test, traceOf(test, execution));
}

void checkTrace(const Case& test, const Trace& trace) {
    INFO(test.why);
    for (const Expectation& expectation : test.expectations) {
        INFO(expectation.measure << ' ' << expectation.path << " = " << measured(trace, expectation)
                                 << ", wanted " << expectation.low << " to " << expectation.high);
        CHECK(meets(trace, expectation));
    }
}

} // namespace fulcrum::acceptance
