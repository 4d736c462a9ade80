#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show washerShow{.title = "Washer",
                          .place = 7,
                          .hint = "8,100 small boxes in a kinematic drum with four paddles.",
                          .make = workloads::washer,
                          .view = {{-19, -9}, {19, 29}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::washerShow>)
