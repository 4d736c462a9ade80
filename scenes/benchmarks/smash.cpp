#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show smashShow{.title = "Smash",
                         .place = 4,
                         .hint = "A heavy block at 40 m/s wakes 9,600 sleeping boxes.",
                         .make = workloads::smash,
                         .view = {{-28, -45}, {135, 45}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::smashShow>)
