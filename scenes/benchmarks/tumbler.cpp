#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show tumblerShow{
    .title = "Tumbler",
    .place = 3,
    .hint = "2,025 boxes in a drum that a motor turns, so contacts are always being made and lost.",
    .make = workloads::tumbler,
    .view = {{-15, -5}, {15, 25}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::tumblerShow>)
