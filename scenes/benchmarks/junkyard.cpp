#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show junkyardShow{
    .title = "Junkyard",
    .place = 8,
    .hint = "8,000 pentagons settle and fall asleep, while a blade ploughs through them.",
    .make = workloads::junkyard,
    .view = {{-82, -3}, {82, 52}},
    .script = workloads::junkyardScript};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::junkyardShow>)
