#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show rainShow{
    .title = "Rain",
    .place = 9,
    .hint = "A thousand ragdolls are made, dropped on five floors and removed. Zoom in on one.",
    .make = workloads::rain,
    .view = {{-128, -4}, {128, 226}},
    .script = workloads::rainScript};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::rainShow>)
