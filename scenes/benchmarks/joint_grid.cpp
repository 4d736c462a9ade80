#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show jointGridShow{
    .title = "Joint grid",
    .place = 2,
    .hint = "A net of 10,000 beads and 19,800 pivots, hung from seven of them.",
    .make = workloads::jointGrid,
    .view = {{-10, -135}, {110, 5}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::jointGridShow>)
